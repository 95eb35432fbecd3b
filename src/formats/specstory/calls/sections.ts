import type { ToolKind } from '../../../model/session.ts';
import { endOfLine, matchesAt } from '../../scanning.ts';

export type Side = 'input' | 'output';

/** A call's body is a run of lines and fences. A label such as `Result:` turns it from input to output. */
export type Section =
  | { type: 'line'; text: string; side: Side }
  | { type: 'label'; name: string; side: Side }
  | { type: 'fence'; language: string; text: string; side: Side };

const inputLabels = 'Input|Input \\(truncated\\)|Parameters';
const outputLabels = 'Result|Output|Error(?=:[* \\t]{0,20}\\n)|Answer|Additional data';
const label = `\\*{0,2}(?:(${inputLabels})|(${outputLabels}))(?::\\*{0,2}|\\*:)`;
const labelPattern = new RegExp(`${label} ?`, 'y');

const fenceOpener = /(`{3,})([^`\n]{0,200})(?:\n|$)/y;
const nextSection = new RegExp(
  `\\s{0,40}(?:$|\`\`\`|${label}|Status: |User decision: |\\*\\*(?:Chunk|Add|Update|Modify|Delete)|- \\w+:)`,
  'y',
);
const fenceAhead = /\s{0,40}```/y;
const resultSection = /\s{0,40}(?:```(?:text)?[ \t]*\n|(?:Result|Output|Error):)/y;

interface Closing {
  start: number;
  end: number;
}

function* closingsFrom(body: string, backticks: string, from: number): Generator<Closing> {
  const rest = /`*[ \t]*(?=\n|$)/y;

  for (let start = body.indexOf('\n```', from); start !== -1; start = body.indexOf('\n```', start + 1)) {
    rest.lastIndex = start + 1 + backticks.length;
    if (body.startsWith(backticks, start + 1) && rest.test(body)) yield { start, end: rest.lastIndex };
  }
}

/**
 * Most fences are three backticks whatever they hold. So output runs to the last fence line, a file's content to the
 * last one before the result, and other input to the first that a new section follows.
 */
function closingOf(body: string, backticks: string, from: number, holds: Side | 'file'): Closing | undefined {
  let last: Closing | undefined;
  let beforeResult: Closing | undefined;

  for (const closing of closingsFrom(body, backticks, from)) {
    if (backticks.length > 3 || (holds === 'input' && matchesAt(nextSection, body, closing.end))) return closing;
    if (holds === 'file' && matchesAt(resultSection, body, closing.end)) beforeResult = closing;
    last = closing;
  }

  return beforeResult ?? last;
}

function isInput(language: string, kind: ToolKind): boolean {
  if (kind === 'shell') return /^(bash|sh|shell|json)$/.test(language);
  return language === 'diff' || (language === 'json' && kind !== 'read');
}

const spanOpener = / ?(?:- [\w.-]{1,100}: )?`(?!`)/y;
const spanCloser = new RegExp(`[^\`]\`(?=[ \\t]{0,20}(?:$|\\n${nextSection.source}))`, 'g');

/** Where the line at `start` ends. An argument in a code span may run over several, and hold anything. */
function endOfSection(body: string, start: number, mayBeSpan: boolean): number {
  const end = endOfLine(body, start);
  if (!mayBeSpan || !matchesAt(spanOpener, body, start) || body.slice(start, end).trimEnd().endsWith('`')) return end;

  spanCloser.lastIndex = end;
  return spanCloser.test(body) ? spanCloser.lastIndex : body.length;
}

export function* sectionsOf(body: string, kind: ToolKind): Generator<Section> {
  let side: Side = 'input';
  let isLabelled = false;
  let hasFence = false;
  let position = 0;

  while (position < body.length) {
    labelPattern.lastIndex = fenceOpener.lastIndex = position;
    const [, input, output] = labelPattern.exec(body) ?? [];
    const [, backticks, info = ''] = fenceOpener.exec(body) ?? [];
    const name = input ?? output;

    // Among results with no fence, a line like a label is one more result.
    if (name && (side === 'input' || (output && matchesAt(fenceAhead, body, labelPattern.lastIndex)))) {
      side = output ? 'output' : 'input';
      isLabelled = true;
      position = labelPattern.lastIndex;
      yield { type: 'label', name, side };
    } else if (backticks) {
      const language = info.trim();
      const start = fenceOpener.lastIndex;
      const isFile = kind === 'write' && !hasFence && !isLabelled;
      if (!isFile && !isLabelled && !isInput(language, kind)) side = 'output';

      const holds = isFile ? 'file' : language === 'json' && isLabelled ? 'input' : side;
      const closing = closingOf(body, backticks, start - 1, holds);
      yield { type: 'fence', language, text: body.slice(start, closing?.start), side };

      // Codex labels its input but not the output after it.
      isLabelled &&= side === 'output' || body[position - 1] === '\n';
      hasFence = true;
      position = closing?.end ?? body.length;
    } else {
      const end = endOfSection(body, position, side === 'input' && (isLabelled || (kind === 'shell' && !hasFence)));
      yield { type: 'line', text: body.slice(position, end), side };
      position = end + 1;
    }
  }
}
