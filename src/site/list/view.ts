import { type ListFilters, workKinds } from '../../model/work/filters.ts';
import { filtersFromQuery, queryWithFilters } from '../client/filter-query.ts';
import { listPath, type ListPlace } from './paging.ts';
import { type Order, orderNamed } from './select.ts';

/** All that decides what the list shows. Its address holds the whole of it. */
export interface View extends ListPlace {
  filters: ListFilters;
  words: string;
  order: Order;
}

const wholeList: View = { trivial: false, page: 1, filters: {}, words: '', order: 'newest' };

/** `path` is below the base. */
export function viewAt(path: string, query: URLSearchParams): View {
  const page = Math.floor(Number(query.get('page') ?? /page\/(\d+)/.exec(path)?.[1]));
  const filters: ListFilters = filtersFromQuery(query);

  for (const kind of workKinds) {
    const values = query.getAll(kind).filter(Boolean);
    if (values.length > 0) filters[kind] = values;
  }

  return {
    trivial: path.startsWith('trivial'),
    page: page > 1 ? page : 1,
    filters,
    words: query.get('q') ?? '',
    order: orderNamed(query.get('sort')),
  };
}

/** Below the base. The whole list has pages of its own, which need no script. */
export function viewAddress(view: Partial<View>): string {
  const { filters, words, order, trivial, page } = { ...wholeList, ...view };
  const query = queryWithFilters(filters);

  for (const kind of workKinds) for (const name of filters[kind] ?? []) query.append(kind, name);
  if (words.trim()) query.set('q', words);
  if (order !== 'newest') query.set('sort', order);
  if (query.size === 0) return listPath({ trivial, page });

  if (page > 1) query.set('page', String(page));
  return `${listPath({ trivial, page: 1 })}?${query}`;
}

/** The filters of one bar of a chart, within those that the chart was drawn under. */
export function narrowed(filters: ListFilters, more: ListFilters): ListFilters {
  const bounds = (name: 'since' | 'before') => [filters[name] ?? [], more[name] ?? []].flat().sort();
  return { ...filters, ...more, since: bounds('since').at(-1), before: bounds('before')[0] };
}
