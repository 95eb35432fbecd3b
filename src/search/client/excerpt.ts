import { matchRanges, type Range } from '../match.ts';

export interface Stretch {
  text: string;
  marked: boolean;
}

const lead = 48;
const length = 220;

/** The part of a line that has the most matched text, with an ellipsis where it is cut. */
export function excerptOf(line: string, query: string): Stretch[] {
  const ranges = matchRanges(line, query);
  const [start, end] = windowOn(line, densest(ranges));
  const stretches: Stretch[] = [];
  let reached = start;

  for (const [from, to] of ranges.filter(([from, to]) => to > start && from < end)) {
    stretches.push({ text: line.slice(reached, from), marked: false });
    reached = Math.min(to, end);
    stretches.push({ text: line.slice(Math.max(from, start), reached), marked: true });
  }

  return [
    { text: start > 0 ? '…' : '', marked: false },
    ...stretches,
    { text: line.slice(reached, end) + (end < line.length ? '…' : ''), marked: false },
  ].filter(({ text }) => text);
}

function densest(ranges: Range[]): number {
  let best = { start: 0, matched: 0 };

  for (const [index, [start]] of ranges.entries()) {
    const near = ranges.slice(index, index + 12).filter(([from]) => from < start + length / 2);
    const matched = near.reduce((sum, [from, to]) => sum + to - from, 0);
    if (matched > best.matched) best = { start, matched };
  }
  return best.start;
}

/** Cuts at spaces where one is near, and never cuts a surrogate pair. */
function windowOn(line: string, focus: number): Range {
  const whole = (index: number) => index + Number(/[\udc00-\udfff]/.test(line.charAt(index)));
  const earliest = Math.max(focus - lead, 0);
  const start = earliest === 0 ? 0 : whole(earliest + line.slice(earliest, focus - lead / 2).indexOf(' ') + 1);

  const latest = Math.min(start + length, line.length);
  const space = latest < line.length ? line.lastIndexOf(' ', latest) : latest;

  return [start, whole(space > latest - lead / 2 ? space : latest)];
}
