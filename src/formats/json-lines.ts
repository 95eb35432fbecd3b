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
export function* openingRecords(text: string, maxRecords = 50): Generator<JsonObject> {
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
