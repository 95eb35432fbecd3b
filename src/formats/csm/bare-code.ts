import { guessLanguage, languageCalled } from './languages.ts';
import { kindOf, type LineKind } from './lines.ts';

/** What ends a string, comment or here-document that a line leaves open. Sentences inside one are still code. */
function closerAfter(line: string): string | undefined {
  const quote = ['"""', "'''", '`'].find((mark) => line.split(mark).length % 2 === 0);
  if (quote) return quote;
  if (/^\s*\/\*/.test(line) && !line.includes('*/')) return '*/';
  return /<<[-~]? ?['"]?([A-Z]{2,20})\b/.exec(line)?.[1];
}

/** How far to look for the end of a string. One that runs on is more likely a stray mark. */
const maxStringLines = 200;

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

const listItem = /^\s*[-*] /;

/** The index after the last line of the code that starts at `start`. */
function endOfCode(lines: string[], kinds: LineKind[], start: number): number {
  const first = lines[start] ?? '';
  const isDiff = /^(?:@@ |--- |diff )/.test(first);
  let end = start + 1;

  for (let index = start; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const kind = kinds[index];
    const follows = index === end;
    const isNested = indentOf(line) > indentOf(first) || (isDiff && follows && /^[-+]/.test(line));

    // Only in settings does a list belong to the code above it.
    const isOwnList = listItem.test(line) && !(follows && /:$|^\s*- /.test(lines[index - 1] ?? ''));

    if (kind === 'blank') continue;
    if (!isNested && (kind === 'prose' || isOwnList)) break;
    if (index > end && kinds[index + 1] === 'code' && languageCalled(line.trim())) break;

    const closer = closerAfter(line);
    if (closer) index += 1 + lines.slice(index + 1, index + maxStringLines).findIndex((next) => next.includes(closer));
    if (kind === 'code' || isNested || follows || closer) end = index + 1;
  }

  return end;
}

/** Comments and the like directly above code belong to it. */
function startOfCode(lines: string[], kinds: LineKind[], first: number, floor: number): number {
  let start = first;
  while (start > floor && kinds[start - 1] === 'unclear' && !/^\s*- |^\* |^[^#/]*:$/.test(lines[start - 1] ?? ''))
    start--;
  return start;
}

function fenced(code: string[], hints: string): string {
  // Taking the marks off a fence can leave its label behind.
  const label = code.length > 1 ? languageCalled(code[0]?.trim() ?? '') : undefined;
  const lines = label ? code.slice(1) : code;
  return `\`\`\`${label ?? guessLanguage(lines, hints)}\n${lines.join('\n')}\n\`\`\``;
}

/**
 * CSM takes the fence marks out of a reply. This puts them back, and changes no line. Text that still has a fence
 * was never stripped, and stays as it is.
 */
export function fenceBareCode(text: string, prompt = ''): string {
  if (/^[ \t]{0,12}```/m.test(text)) return text;

  const lines = text.split('\n');
  const kinds = lines.map((line, index) => kindOf(line, lines[index + 1]));
  const parts: string[] = [];
  let taken = 0;

  for (let first = kinds.indexOf('code'); first !== -1; first = kinds.indexOf('code', taken)) {
    const start = startOfCode(lines, kinds, first, taken);
    const end = endOfCode(lines, kinds, first);
    const prose = lines.slice(taken, start).join('\n');

    if (start > taken) parts.push(prose);
    parts.push(fenced(lines.slice(start, end), `${prose.slice(-300)}\n${prompt.slice(0, 1000)}`));
    taken = end;
  }

  return parts.concat(lines.slice(taken)).join('\n');
}
