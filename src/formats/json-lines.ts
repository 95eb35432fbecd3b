import type { Problem, SourceFile } from './format.ts';

export type JsonObject = Record<string, unknown>;

export interface JsonLine {
  record: JsonObject;
  line: number;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined where the text is not JSON. The parser's own message is dropped, since it quotes the text. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The lines that are not blank, trimmed. Trimming also takes the byte-order marks left by joining files. */
function* filledLines(text: string): Generator<{ content: string; line: number; isEnded: boolean }> {
  const lineEnd = text.includes('\n') ? '\n' : '\r';

  for (let start = 0, line = 1; start < text.length; line++) {
    const found = text.indexOf(lineEnd, start);
    const end = found === -1 ? text.length : found;
    const content = text.slice(start, end).trim();

    if (content) yield { content, line, isEnded: found !== -1 };
    start = end + 1;
  }
}

function causeOf(content: string, isEnded: boolean): string {
  if (/^(<{7}|={7}|>{7})/.test(content)) return 'this line is a merge conflict marker. Resolve the conflict.';
  if (!content.startsWith('{')) return 'this line is not a JSON object, so it was skipped. Remove it.';
  if (!isEnded) return 'the last line was cut off mid-write, so it was skipped. Run again once the agent has finished.';
  if (!content.endsWith('}')) return 'this line was cut off mid-write, so it was skipped. Mend or remove it.';
  return 'this line is not valid JSON, so it was skipped. Mend or remove it.';
}

// A file of nothing but broken lines would otherwise bury every other message.
const maxProblems = 20;

/** Each record of a JSONL file. A line that holds none is added to `problems`. */
export function* jsonLines({ path, text }: SourceFile, problems: Problem[]): Generator<JsonLine> {
  let broken = 0;

  for (const { content, line, isEnded } of filledLines(text)) {
    const record = content.startsWith('{') && content.endsWith('}') ? parseJson(content) : undefined;

    if (isObject(record)) yield { record, line };
    else if (++broken <= maxProblems) problems.push({ path, line, message: causeOf(content, isEnded) });
  }

  if (broken > maxProblems) {
    problems.push({ path, message: `${broken - maxProblems} more lines hold no JSON object, and were skipped.` });
  }
}

/**
 * The records among a file's opening lines, parsed only as they are asked for. A few lines of a note or of damage
 * may come first; after more than that, the file is not JSONL.
 */
export function* openingRecords(text: string, maxRecords = 50): Generator<JsonObject, undefined> {
  let records = 0;
  let others = 0;

  for (const { content } of filledLines(text)) {
    const record = content.startsWith('{') ? parseJson(content) : undefined;

    // A fence or a role header means a Markdown document that quotes records.
    if (!isObject(record)) {
      if (++others > 8 || /^(```|~~~|_\*\*)/.test(content)) return;
      continue;
    }

    yield record;
    if (++records >= maxRecords) return;
  }
}

/** Where a JSON document that is spread over lines starts, or -1. A short note may stand above it. */
function documentStart(text: string): number {
  const opening = /^(?:[^{`~\r\n]{0,200}[\r\n]){0,8}?[ \t]*(?=\{[ \t]*[\r\n])/.exec(text.slice(0, 2000));
  return opening ? opening[0].length : -1;
}

/** The first record of a JSONL file, or the whole of a JSON document. */
export function firstRecord(text: string): JsonObject | undefined {
  const start = documentStart(text);
  const [value] = start === -1 ? openingRecords(text, 1) : [parseJson(text.slice(start))];
  return isObject(value) ? value : undefined;
}

/** The records of a file that is either JSONL or one JSON document. */
export function recordsOf(file: SourceFile, problems: Problem[]): JsonObject[] {
  if (documentStart(file.text) === -1) return Array.from(jsonLines(file, problems), ({ record }) => record);

  const document = firstRecord(file.text);
  if (document) return [document];

  const message = /^<{7} /m.test(file.text)
    ? 'the file has a merge conflict. Resolve it.'
    : 'the file is cut off or is not valid JSON. Run again once the agent has finished, or save the file again.';
  problems.push({ path: file.path, message });
  return [];
}
