import { facets, type Filters } from '../../model/filters.ts';

const bounds = ['since', 'before'] as const;

/** A bound is a day, taken in UTC, or a full time. One that is neither is ignored. */
export function filtersFromQuery(query: URLSearchParams): Filters {
  const filters: Filters = {};

  for (const facet of facets) {
    const values = [...new Set(query.getAll(facet))].filter(Boolean);
    if (values.length > 0) filters[facet] = values;
  }

  for (const bound of bounds) {
    const text = query.get(bound) ?? '';
    const time = new Date(text);
    if (/^\d{4}-\d\d-\d\d/.test(text) && !Number.isNaN(time.getTime())) filters[bound] = time.toISOString();
  }

  return filters;
}

/** A copy of `others` with its filters replaced by these. */
export function queryWithFilters(filters: Filters, others = new URLSearchParams()): URLSearchParams {
  const query = new URLSearchParams(others);

  for (const facet of facets) {
    query.delete(facet);
    for (const value of filters[facet] ?? []) query.append(facet, value);
  }

  for (const bound of bounds) {
    const time = filters[bound];
    query.delete(bound);
    if (time) query.set(bound, time.replace('T00:00:00.000Z', '').replace(':00.000Z', 'Z'));
  }

  return query;
}

/** Shows the page's state in its address, without adding to the history. */
export function replaceQuery(query: URLSearchParams): void {
  history.replaceState(history.state, '', query.size > 0 ? `?${query}` : location.pathname);
}
