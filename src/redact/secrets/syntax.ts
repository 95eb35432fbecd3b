import { endOf, matchAt } from '../patterns.ts';

/** What a tool puts before each line that it passes on: a CI's time, a Compose service, grep's file and line, blame. */
const linePrefix =
  /\d{4}-\d\d-\d\dT[\d:.]{8,18}Z|\[\d\d:\d\d:\d\d\]|[\w.-]{1,40}[-_]\d {1,20}\||#\d{1,3} \d{1,4}\.\d{1,3}|(?:[\w./-]{1,80}[:-])?\d{1,6}[:-](?!\d)|[\da-f]{7,12} \([^\n)]{10,80}\)/;

/** That, a listing's line number, a diff's sign and the indent: all that stands before a line's own text. */
export const margin = new RegExp(String.raw`(?:[ \t]{0,8}\d{1,6}(?:\t|→| ?\|)|${linePrefix.source})?\+?[ \t]{0,80}`);

/** A line break and the margin after it. */
export const nextLine = new RegExp(`[ \\t]{0,8}\\n${margin.source}`);

const lineStart = new RegExp(
  `(?<=(?:^|\\n)(?:[\\w./-]{1,80}:)?${margin.source}(?:[-#>$] {0,40}){0,2}(?:export |ENV |set )?)`,
  'y',
);
const lineEnd = /["'`]?(?:[ \t]{0,80}(?:$|\n|\\[nr])|[ \t]{1,80}#)/y;

/** Only a margin, the file name that grep prints, a list's dash or a word such as `export` stands before it. */
export const startsLine = (text: string, position: number) => matchAt(lineStart, text, position) !== null;

/** Only a comment follows, or the end of the string that the line is in. */
export const endsLine = (text: string, position: number) => matchAt(lineEnd, text, position) !== null;

export interface Literal {
  start: number;
  value: string;
  /** The quote that opens it, or `''`. */
  quote: string;
}

const opening = /(?:[bfru@$])?(?:"""|'''|["'`“‘])/y;

// A value is read a part at a time, as the engine's stack would overflow on megabytes.
const parts: Record<string, RegExp> = {
  '"': /(?:[^"\\\n]|\\.){1,300}/y,
  "'": /(?:[^'\\\n]|\\.|''(?=\w)){1,300}/y,
  // It ends at a space, a closing quote or a tag, also where those are escaped.
  '': /(?:(?!&(?:quot|apos|amp|lt|gt|#\w{1,6});|<\/|<br)[^\s"'`\\，。；、（）]|\\(?![\\nrt"'u\s])|["'`](?=\w)){1,300}/y,
};
const otherPart = /[^`”’\n]{1,300}/y;

function read(text: string, position: number, mostParts: number): Literal | undefined {
  const opened = matchAt(opening, text, position)?.[0] ?? '';
  const quote = opened.slice(-1);
  const start = position + opened.length;
  const pattern = parts[quote] ?? otherPart;

  let end = start;
  for (let part, count = 0; count < mostParts && (part = matchAt(pattern, text, end)); count++) end = endOf(part);

  return end > position ? { start, value: text.slice(start, end), quote } : undefined;
}

/** The string or shell word that starts at a position. One whose closing quote was cut off runs to the line's end. */
export const literalAt = (text: string, position: number) => read(text, position, Infinity);

/** Its first 300 characters, which are enough to judge it and keep a line of countless names quick. */
export const literalHeadAt = (text: string, position: number) => read(text, position, 1);

const listStart = new RegExp(`\\[(?:${nextLine.source}| )?|(?:^|${nextLine.source})- `, 'y');
const nextInBrackets = new RegExp(`["']?,(?:${nextLine.source}| )?`, 'y');
const nextDashed = new RegExp(`["']?${nextLine.source}- `, 'y');
const itemEnd = /["'](?: ?[,\]]|\n|$)/y;
const bareItem = /[\w+/=.~-]{1,2000}(?=[,\]])/y;

function itemAt(text: string, position: number, inBrackets: boolean): Literal | undefined {
  if (inBrackets && !/["']/.test(text.charAt(position))) {
    const value = matchAt(bareItem, text, position)?.[0];
    return value === undefined ? undefined : { start: position, value, quote: '' };
  }

  const item = literalAt(text, position);
  if (!item) return undefined;

  const end = item.start + item.value.length;
  const isWhole = inBrackets ? matchAt(itemEnd, text, end) : endsLine(text, end) && !/:$|^[\w-]+=\w/.test(item.value);
  return isWhole ? item : undefined;
}

/** The strings of a list in brackets or under dashes, up to its first item of another sort. */
export function itemsAt(text: string, position: number): Literal[] {
  const items: Literal[] = [];
  let before = matchAt(listStart, text, position);
  const inBrackets = text[position] === '[';

  for (let item; before && (item = itemAt(text, endOf(before), inBrackets));) {
    items.push(item);
    before = matchAt(inBrackets ? nextInBrackets : nextDashed, text, item.start + item.value.length);
  }

  return items;
}

const blockStart = new RegExp(`[|>][-+]?(?=\\n(${margin.source})\\S)`, 'y');
const row = new RegExp(`\\n(${margin.source})([^\\n]*)`, 'y');

/** The lines of a YAML block, as after `password: |`. */
export function rowsAt(text: string, position: number, nameColumn: number): Literal[] {
  const rows: Literal[] = [];
  let match = matchAt(blockStart, text, position);

  while (match && (match = matchAt(row, text, endOf(match)))) {
    const [, indent = '', value = ''] = match;
    if (indent.length <= nameColumn && rows.length > 0) break;
    if (value) rows.push({ start: endOf(match) - value.length, value, quote: '' });
  }

  return rows;
}
