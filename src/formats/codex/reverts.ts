import { jsonOf } from '../native/values.ts';
import type { RolloutRecord, Rollout } from './rollout.ts';

/** The oldest file first, and of copies the most complete. */
function inWritingOrder(first: Rollout, second: Rollout): number {
  const start = ({ lines }: Rollout) => Date.parse(lines[0]?.at ?? '') || 0;
  const isRevert = ({ meta }: Rollout) => Number(Boolean(meta.history_base));
  return start(first) - start(second) || isRevert(first) - isRevert(second) || second.lines.length - first.lines.length;
}

function identityOf({ at, data }: RolloutRecord): string {
  return jsonOf([at, data]);
}

/** Joins the files of one thread: copies, compressed or not, and the further file that each revert starts. */
export function joinRollouts(parts: Rollout[]): Rollout[] {
  const [first, ...others] = parts.toSorted(inWritingOrder);
  if (!first || others.length === 0) return parts;

  const known = new Set(first.lines.map(identityOf));

  const later = others.flatMap(({ lines }): RolloutRecord[] => {
    const start = lines.find((line) => line.type !== 'session_meta' && !known.has(identityOf(line)));
    if (!start) return [];

    const added = lines.slice(lines.indexOf(start));
    for (const line of added) known.add(identityOf(line));
    return [{ side: 'shown', type: 'thread_rolled_back', data: {}, at: start.at }, ...added];
  });

  return [{ ...first, paths: [first, ...others].flatMap(({ paths }) => paths), lines: [...first.lines, ...later] }];
}
