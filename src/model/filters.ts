import { modelName } from './families.ts';
import type { Summary } from './summary.ts';

export const facets = ['project', 'author', 'provider', 'model', 'branch', 'tag'] as const;
export type Facet = (typeof facets)[number];

export type Filterable = Pick<Summary, 'project' | 'author' | 'provider' | 'models' | 'branch' | 'tags' | 'startedAt'>;

/** A session must have one of the values of each facet given, and start in `[since, before)`, as ISO times in UTC. */
export type Filters = Partial<Record<Facet, string[]>> & { since?: string; before?: string };

/** As shown, and as written in a query string: a model by its display name, a tag as `key:value`. */
export function facetValues(session: Filterable, facet: Facet): string[] {
  if (facet === 'model') return [...new Set(session.models.map(modelName))];
  if (facet === 'tag') return Object.entries(session.tags).map(([key, value]) => (value ? `${key}:${value}` : key));

  const value = session[facet];
  return value === null ? [] : [value];
}

export function startsWithin({ startedAt }: Pick<Filterable, 'startedAt'>, { since, before }: Filters): boolean {
  if (!since && !before) return true;
  return startedAt !== null && (!since || startedAt >= since) && (!before || startedAt < before);
}

export function matchesFilters(session: Filterable, filters: Filters): boolean {
  const hasOneOf = (facet: Facet, wanted: string[] = []) =>
    wanted.length === 0 || facetValues(session, facet).some((value) => wanted.includes(value));

  return startsWithin(session, filters) && facets.every((facet) => hasOneOf(facet, filters[facet]));
}
