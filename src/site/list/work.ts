import type { Summary } from '../../model/summary.ts';
import { type WorkKind, workOf, workTest } from '../../model/work/filters.ts';

/** For each file, commit, pull request or tool: its sessions' positions among all entries, and its count in each. */
export type WorkIndex = [name: string, positions: number[], counts: number[]][];

export const workFile = (kind: WorkKind) => `list-${kind}s.json`;

export function workIndex(summaries: Summary[], kind: WorkKind): WorkIndex {
  const index = new Map<string, WorkIndex[number]>();

  summaries.forEach((summary, position) => {
    for (const [name, count] of workOf(summary, kind)) {
      const item = index.get(name) ?? [name, [], []];
      item[1].push(position);
      item[2].push(count);
      index.set(name, item);
    }
  });

  return [...index.values()];
}

/** The positions of the sessions that match one of the values that a person typed. */
export function positionsWith(index: WorkIndex, kind: WorkKind, typed: string[]): number[] {
  const isWanted = workTest(kind, typed);
  return index.flatMap(([name, positions]) => (isWanted(name) ? positions : []));
}
