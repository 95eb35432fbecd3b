import { structuredPatch } from 'diff';
import type { Session } from '../model/session.ts';
import { safeLine, safeText } from './terminal.ts';

// The search takes the square of this. Replies that differ in more lines are shown as wholly replaced.
const maxEditLength = 3000;

function repliesOf({ turns }: Session): string {
  const replies = turns.flatMap(({ blocks }) => blocks.flatMap((block) => (block.type === 'text' ? block.text : [])));
  return replies.map((reply) => `${safeText(reply).trimEnd()}\n`).join('\n');
}

function replacement(before: string, after: string) {
  const signed = (sign: string, text: string) => text.match(/.*\n/g)?.map((line) => sign + line.slice(0, -1)) ?? [];
  const [removed, added] = [signed('-', before), signed('+', after)];
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: removed.concat(added) };
}

/** The lines of a unified diff, safe for a terminal. None if the replies are the same. */
export function diffReplies(a: Session, b: Session): string[] {
  const [before, after] = [repliesOf(a), repliesOf(b)];
  if (before === after) return [];

  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength });
  const label = ({ id, models }: Session) => [id, safeLine(models.join(', '))].filter(Boolean).join('\t');
  const range = (start: number, length: number) => `${length === 0 ? start - 1 : start},${length}`;

  const hunks = (patch?.hunks ?? [replacement(before, after)]).flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  return [`--- ${label(a)}`, `+++ ${label(b)}`, ...hunks];
}
