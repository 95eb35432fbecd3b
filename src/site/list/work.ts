import type { Filters } from '../../model/filters.ts';
import type { Summary } from '../../model/summary.ts';

/** The list can be narrowed to the sessions that called a tool or changed a file, which is where insights lead. */
export const workKinds = ['tool', 'file'] as const;
export type WorkKind = (typeof workKinds)[number];
export type ListFilters = Filters & Partial<Record<WorkKind, string[]>>;

/** For each name, the positions of its sessions among all entries. */
export type WorkIndex = [name: string, positions: number[]][];

export const workFile = (kind: WorkKind) => `list-${kind}s.json`;

export function workIndex(summaries: Summary[], kind: WorkKind): WorkIndex {
  const index = new Map<string, number[]>();

  summaries.forEach((summary, position) => {
    for (const [name] of summary[`${kind}s`]) {
      if (!index.get(name)?.push(position)) index.set(name, [position]);
    }
  });

  return [...index];
}
