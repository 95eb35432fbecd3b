import { listChanges, pairExchanges, replyLines } from '../model/compare.ts';
import type { Session } from '../model/session.ts';
import { safeLine } from './terminal.ts';

const contextLines = 3;

/** Every line of both sessions' replies, each after its sign. */
function signedLines(a: Session, b: Session): string[] {
  const hasBegun = [false, false];

  return pairExchanges(a, b).flatMap((pair) => {
    const [before = [], after = []] = pair.map((exchange, side) => {
      const lines = replyLines(exchange);
      const gap = hasBegun[side] && lines.length > 0 ? [''] : [];
      hasBegun[side] ||= lines.length > 0;
      return gap.concat(lines);
    });

    return listChanges(before, after).flatMap(({ value, added, removed }) =>
      value.map((line) => (added ? '+' : removed ? '-' : ' ') + line),
    );
  });
}

/** The lines of a unified diff of two sessions' replies. None if the replies are the same. */
export function unifiedDiff(a: Session, b: Session): string[] {
  const lines = signedLines(a, b);
  const ranges: { start: number; end: number }[] = [];

  for (const [index, line] of lines.entries()) {
    if (line.startsWith(' ')) continue;
    const range = { start: Math.max(0, index - contextLines), end: index + contextLines + 1 };
    const last = ranges.at(-1);
    if (last && range.start <= last.end) last.end = range.end;
    else ranges.push(range);
  }

  let addedSoFar = 0;
  let removedSoFar = 0;

  const hunks = ranges.flatMap(({ start, end }) => {
    const own = lines.slice(start, end);
    const [added = 0, removed = 0] = ['+', '-'].map((sign) => own.filter((line) => line.startsWith(sign)).length);
    const range = (before: number, length: number) => `${length === 0 ? before : before + 1},${length}`;
    const header = `@@ -${range(start - addedSoFar, own.length - added)} +${range(start - removedSoFar, own.length - removed)} @@`;

    addedSoFar += added;
    removedSoFar += removed;
    return [header, ...own];
  });

  const label = ({ id, models }: Session) => [id, safeLine(models.join(', '))].filter(Boolean).join('\t');
  return hunks.length > 0 ? [`--- ${label(a)}`, `+++ ${label(b)}`, ...hunks] : [];
}
