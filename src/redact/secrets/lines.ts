import { matchAt } from '../patterns.ts';

/** What a diff, a numbered listing or an indent puts before a line's own text. */
export const margin = /(?:[ \t]{0,8}\d{1,6}(?:\t|→| ?\|))?\+?[ \t]{0,80}/;

/** A line break and the margin after it. */
export const nextLine = new RegExp(`[ \\t]{0,8}\\n${margin.source}`);

const lineStart = new RegExp(
  `(?<=(?:^|\\n)(?:[\\w./-]{1,80}:(?:\\d{1,6}:)?)?${margin.source}(?:[-#>$] {0,40}){0,2}(?:export |ENV |set )?)`,
  'y',
);
const lineEnd = /["'`]?(?:[ \t]{0,80}(?:$|\n|\\[nr])|[ \t]{1,80}#)/y;

/** Only a margin, the file name that grep prints, a list's dash or a word such as `export` stands before it. */
export const startsLine = (text: string, position: number) => matchAt(lineStart, text, position) !== null;

/** Only a comment follows, or the end of the string that the line is in. */
export const endsLine = (text: string, position: number) => matchAt(lineEnd, text, position) !== null;
