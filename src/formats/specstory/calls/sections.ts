import type { ToolKind } from '../../../model/session.ts';
import { endOfLine, matchesAt } from '../../scanning.ts';

export type CallSide = 'input' | 'output';

/** A call's body is a run of lines and fences. A label such as `Result:` turns it from input to output. */
export type Section =
  | { type: 'line'; text: string; side: CallSide }
  | { type: 'label'; name: string; side: CallSide }
  /** Pi's name for the argument, or the detail of the result, that the next fence holds. */
  | { type: 'field'; name: string; side: CallSide }
  | { type: 'fence'; language: string; text: string; side: CallSide };

const inputLabels = 'Input|Input \\(truncated\\)|Parameters';
const outputLabels = 'Result|Output|Error(?=:[* \\t]{0,20}\\n)|(?<=^\\n?|\\n\\n|\\*\\*)Error|Answer|Additional data';
const label = `\\*{0,2}(?:(${inputLabels})|(${outputLabels}))(?::\\*{0,2}|\\*:)`;
const labelPattern = new RegExp(`${label} ?`, 'y');

const fenceOpener = /(`{3,})([^`\n]{0,200})(?:\n|$)/y;
const nextSection = new RegExp(
  `\\s{0,40}(?:$|\`\`\`|${label}|Status: |User decision: |Exit code: |[A-Z][\\w ()]{0,30}: \`|\\*\\*(?:Chunk|Add|Update|Modify|Delete)|- \\w+:)`,
  'y',
);
const fenceAhead = /\s{0,40}```/y;
const resultSection = /\s{0,40}(?:```(?:text)?[ \t]*\n|\*{0,2}(?:Result|Output|Error):)/y;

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
function closingOf(
  body: string,
  backticks: string,
  from: number,
  holds: CallSide | 'file' | 'no-fence',
): Closing | undefined {
  let last: Closing | undefined;
  let beforeResult: Closing | undefined;

  for (const closing of closingsFrom(body, backticks, from)) {
    if (backticks.length > 3 || holds === 'no-fence') return closing;
    if (holds === 'input' && matchesAt(nextSection, body, closing.end)) return closing;
    if (holds === 'file' && matchesAt(resultSection, body, closing.end)) beforeResult = closing;
    last = closing;
  }

  return beforeResult ?? last;
}

/** A fence that no label announces is output, unless it is the command, the arguments or the change itself. */
function isInput(language: string, kind: ToolKind, isFirst: boolean): boolean {
  if (language === 'diff') return kind === 'edit' || kind === 'write';
  if (kind === 'shell') return isFirst && /^(bash|sh|shell|json)$/.test(language);
  return isFirst && (kind === 'write' || (language === 'json' && kind !== 'read'));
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

const field = /\*\*([A-Za-z][\w ()]{0,40}):\*\*\n(?=```)/y;
const opensWithField = /^\s*\*\*(?:(?!Result|Output|Input|Error)[A-Za-z][\w ()]{0,40}:\*\*\n```|Error:\*\*\n\n```)/;
const argumentLine = /^(?:\s*|(?:[A-Z][\w ()]{0,30}|-\w): `.*`|Read file .*)$/;

/** With `hasBareResults`, the main argument is in the summary, and a result may follow with no label or fence. */
export function* sectionsOf(body: string, kind: ToolKind, hasBareResults: boolean): Generator<Section> {
  // Pi names each argument, and makes every fence longer than any within it.
  const hasFields = opensWithField.test(body);
  let side: CallSide = 'input';
  let isLabelled = false;
  let isAnnounced = false;
  let hasFence = false;
  let position = 0;

  while (position < body.length) {
    labelPattern.lastIndex = fenceOpener.lastIndex = field.lastIndex = position;
    const [, input, output] = labelPattern.exec(body) ?? [];
    const [, backticks, info = ''] = fenceOpener.exec(body) ?? [];
    const fieldName = hasFields ? field.exec(body)?.[1] : undefined;
    const name = input ?? output;

    // Among results with no fence, a line like a label is one more result.
    if (name && (side === 'input' || ((output || hasFields) && matchesAt(fenceAhead, body, labelPattern.lastIndex)))) {
      side = output ? 'output' : 'input';
      isLabelled = isAnnounced = true;
      position = labelPattern.lastIndex;
      yield { type: 'label', name, side };
    } else if (fieldName) {
      isAnnounced = true;
      position = field.lastIndex;
      yield { type: 'field', name: fieldName, side };
    } else if (backticks) {
      const language = info.trim();
      const start = fenceOpener.lastIndex;
      const isFile = kind === 'write' && !hasFence && !isLabelled;
      if (!isAnnounced && (hasFields || isLabelled || !isInput(language, kind, !hasFence))) side = 'output';

      const holds = hasFields ? 'no-fence' : isFile ? 'file' : language === 'json' && isLabelled ? 'input' : side;
      const closing = closingOf(body, backticks, start - 1, holds);
      yield { type: 'fence', language, text: body.slice(start, closing?.start), side };

      isAnnounced = false;
      hasFence = true;
      position = closing?.end ?? body.length;
    } else {
      const end = endOfSection(body, position, side === 'input' && (isLabelled || (kind === 'shell' && !hasFence)));
      const text = body.slice(position, end);
      if (hasBareResults && !isLabelled && !argumentLine.test(text)) side = 'output';
      if (text.trim()) isAnnounced = isLabelled && /^- [\w.-]+:\s*$/.test(text);

      yield { type: 'line', text, side };
      position = end + 1;
    }
  }
}
