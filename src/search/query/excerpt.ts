import type { Line } from '../exact/reader.ts';
import { tierOf } from '../layout.ts';
import type { TextRange } from '../letters.ts';
import { matchRanges } from './parse.ts';
import type { Term } from './terms.ts';

export interface ExcerptPart {
  text: string;
  isMatch: boolean;
}

const lead = 48;
const length = 220;

/** The part of a line that has most of the terms, with an ellipsis where it is cut. */
export function excerptOf({ text, role }: Pick<Line, 'text' | 'role'>, terms: Term[]): ExcerptPart[] {
  // A query may ask for the very escapes that are otherwise taken out.
  const tidy = (tierOf[role] === 'tool' ? withoutEscapes(text) : text).replace(/\s+/g, ' ').trim();
  const tidyRanges = matchRanges(tidy, terms);
  const [line, ranges] = tidyRanges.length > 0 ? [tidy, tidyRanges] : [text, matchRanges(text, terms)];

  const [start, end] = windowOn(line, densest(line, ranges));
  const parts: ExcerptPart[] = [];
  let reached = start;

  for (const [from, to] of ranges.filter(([from, to]) => to > start && from < end)) {
    parts.push({ text: line.slice(reached, from), isMatch: false });
    reached = Math.min(to, end);
    parts.push({ text: line.slice(Math.max(from, start), reached), isMatch: true });
  }

  return [
    { text: start > 0 ? '…' : '', isMatch: false },
    ...parts,
    { text: line.slice(reached, end) + (end < line.length ? '…' : ''), isMatch: false },
  ].filter((part) => part.text);
}

/** Tool output is often a JSON string, or a file with a number before each line. A Windows path has no escapes. */
function withoutEscapes(text: string): string {
  return text
    .replace(/\b[A-Za-z]:\\\S*|\\+(u00[23][\da-f]|["nrt])/g, (match, code?: string) => {
      if (code === undefined) return match;
      if (code.length > 1) return String.fromCharCode(parseInt(code.slice(1), 16));
      return { n: '\n', t: '\t', '"': '"' }[code] ?? ' ';
    })
    .replace(/^ *\d+\t|\b\d+→/gm, '');
}

/** Where the most different matched text starts. */
function densest(line: string, ranges: TextRange[]): number {
  let best = { start: 0, matched: 0 };

  for (const [index, [start]] of ranges.entries()) {
    const near = ranges.slice(index, index + 12).filter(([from]) => from < start + length * 0.6);
    const matched = [...new Set(near.map((range) => line.slice(...range).toLowerCase()))].join('').length;
    if (matched > best.matched) best = { start, matched };
  }
  return best.start;
}

/** Cuts at spaces where one is near, and never cuts a surrogate pair. */
function windowOn(line: string, focus: number): TextRange {
  const whole = (index: number) => index + Number(/[\udc00-\udfff]/.test(line.charAt(index)));
  const earliest = line.length <= length ? 0 : Math.max(focus - lead, 0);
  const start = earliest === 0 ? 0 : whole(earliest + line.slice(earliest, focus - lead / 2).indexOf(' ') + 1);

  const latest = Math.min(start + length, line.length);
  const space = latest < line.length ? line.lastIndexOf(' ', latest) : latest;

  return [start, whole(space > latest - lead / 2 ? space : latest)];
}
