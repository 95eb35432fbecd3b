import { type Facet, facets, facetValues, type Filterable, type Filters, filterTest } from '../../model/filters.ts';
import type { WorkKind } from '../../model/work/filters.ts';

/** Those that any session has a value for. */
export function facetsInUse(sessions: Filterable[]): Facet[] {
  return facets.filter((facet) => sessions.some((session) => facetValues(session, facet).length > 0));
}

/** How many sessions have each value, most first. As in a filter, letter case does not tell values apart. */
export function tally(sessions: Filterable[], facet: Facet): [value: string, count: number][] {
  const counts = new Map<string, [string, number]>();

  for (const session of sessions) {
    for (const value of facetValues(session, facet)) {
      const count = counts.get(value.toLowerCase()) ?? [value, 0];
      count[1]++;
      counts.set(value.toLowerCase(), count);
    }
  }

  return [...counts.values()].sort(([a, first], [b, second]) => second - first || (a < b ? -1 : 1));
}

/** What each value of a facet would show under the other filters. A chosen value is listed even where that is none. */
export function facetCounts(sessions: Filterable[], filters: Filters, facet: Facet): [value: string, count: number][] {
  const others = sessions.filter(filterTest({ ...filters, [facet]: [] }));
  const counts = tally(others, facet);

  const found = new Set(counts.map(([value]) => value));
  const countOf = (value: string) => others.filter(filterTest({ [facet]: [value] })).length;
  return counts.concat(
    filters[facet]?.filter((value) => !found.has(value)).map((value) => [value, countOf(value)]) ?? [],
  );
}

export const filterLabels: Record<Facet | WorkKind, string> = {
  project: 'Project',
  author: 'Author',
  provider: 'Provider',
  model: 'Model',
  branch: 'Branch',
  tag: 'Tag',
  tool: 'Called',
  file: 'Changed',
  commit: 'Commit',
  pr: 'Pull request',
};
