import { type Facet, facets, facetValues, type Filterable, type Filters, matchesFilters } from '../../model/filters.ts';

/** Those that any session has a value for. */
export function facetsInUse(sessions: Filterable[]): Facet[] {
  return facets.filter((facet) => sessions.some((session) => facetValues(session, facet).length > 0));
}

/** How many sessions have each value, most first. */
export function tally(sessions: Filterable[], facet: Facet): [value: string, count: number][] {
  const counts = new Map<string, number>();

  for (const session of sessions) {
    for (const value of facetValues(session, facet)) counts.set(value, (counts.get(value) ?? 0) + 1);
  }

  return [...counts].sort(([a, first], [b, second]) => second - first || (a < b ? -1 : 1));
}

/** What each value of a facet would show under the other filters. A chosen value is listed even where that is none. */
export function facetCounts(sessions: Filterable[], filters: Filters, facet: Facet): [value: string, count: number][] {
  const others = { ...filters, [facet]: [] };
  const counts = tally(
    sessions.filter((session) => matchesFilters(session, others)),
    facet,
  );

  const found = new Set(counts.map(([value]) => value));
  return counts.concat(filters[facet]?.filter((value) => !found.has(value)).map((value) => [value, 0]) ?? []);
}
