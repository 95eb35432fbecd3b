import { type Filters, matchesFilters } from '../../model/filters.ts';
import { counted } from '../../render/words.ts';
import type { Entry } from '../list/entries.ts';
import { listPath, type ListPlace, otherList, pageCount, pageOf, pager } from '../list/paging.ts';
import { sessionRows } from '../list/rows.ts';
import { type Order, orderNamed, orders, withWords } from '../list/select.ts';
import { html } from '../markup.ts';
import { part } from './elements.ts';
import { base, entriesFailure, loadEntries } from './entries.ts';
import { filterControls } from './filter-controls.ts';
import { filtersFromQuery, queryWithFilters } from './filter-query.ts';
import { localiseTimes } from './times.ts';

interface View extends ListPlace {
  filters: Filters;
  words: string;
  order: Order;
}

const list = part(document, '.list');
const rows = part(list, '.rows');
const empty = part(list, '.empty');
const status = part(list, '[role=status]');
const pages = part(list, '.list-footer nav');
const wordsField = part<HTMLInputElement>(list, '.list-words input');
const orderField = part<HTMLSelectElement>(list, '.list-order');

const trivial = 'trivial' in list.dataset;
let view = viewOfAddress();

function viewOfAddress(): View {
  const query = new URLSearchParams(location.search);
  const page = Math.floor(
    Number(query.get('page') ?? /\/page\/(\d+)\//.exec(location.pathname.slice(base.length - 1))?.[1]),
  );

  return {
    trivial,
    page: page > 1 ? page : 1,
    filters: filtersFromQuery(query),
    words: query.get('q') ?? '',
    order: orderNamed(query.get('sort')),
  };
}

/** The whole list has pages of its own, which need no script. */
function addressOf({ filters, words, order, ...place }: View): string {
  const query = queryWithFilters(filters);
  if (words.trim()) query.set('q', words);
  if (order !== 'newest') query.set('sort', order);
  if (query.size === 0) return base + listPath(place);

  if (place.page > 1) query.set('page', String(place.page));
  return `${base}${listPath({ ...place, page: 1 })}?${query}`;
}

const sorted = new Map<Order, Entry[]>();

function draw(all: Entry[]): void {
  const { filters, words, order } = view;
  const ordered = sorted.get(order) ?? orders[order].sort(all);
  sorted.set(order, ordered);

  const matching = withWords(ordered, words).filter((entry) => matchesFilters(entry, filters));
  const found = matching.filter((entry) => entry.trivial === trivial);
  const total = all.reduce((sum, entry) => sum + Number(entry.trivial === trivial), 0);
  const page = Math.min(view.page, pageCount(found.length));

  rows.innerHTML = sessionRows(pageOf(found, page), base).markup;
  localiseTimes(rows);

  const otherAddress = addressOf({ ...view, trivial: !trivial, page: 1 });
  part(list, '.list-footer p').innerHTML = otherList(trivial, matching.length - found.length, otherAddress).markup;
  pages.innerHTML = pager(page, found.length, (page) => addressOf({ ...view, page })).markup;
  status.textContent =
    (found.length < total ? `${found.length.toLocaleString('en')} of ` : '') + counted(total, 'session');

  const search = `${base}search/?${queryWithFilters(filters, new URLSearchParams({ q: words }))}`;
  const advice = words.trim()
    ? html`This looks only at titles, outcomes and labels. <a href="${search}">Search the full text</a>`
    : 'Try fewer filters.';
  empty.innerHTML = html`<strong>No sessions match</strong> <span>${advice}</span>`.markup;
  empty.hidden = found.length > 0;
}

async function refresh(): Promise<void> {
  const all = await loadEntries().catch(() => null);

  if (all) draw(all);
  else {
    rows.innerHTML = pages.innerHTML = status.textContent = '';
    empty.textContent = entriesFailure;
    empty.hidden = false;
  }

  rows.ariaBusy = null;
}

function change(changes: Partial<View>): void {
  view = { ...view, page: 1, ...changes };
  history.replaceState(null, '', addressOf(view));
  void refresh();
}

const showFilters = filterControls(part(list, '.filters'), {
  onChange: (filters) => change({ filters }),
  sessions: async () => withWords(await loadEntries(), view.words).filter((entry) => entry.trivial === trivial),
});

function showControls(): void {
  showFilters(view.filters);
  wordsField.value = view.words;
  orderField.value = view.order;
}

wordsField.addEventListener('input', () => change({ words: wordsField.value }));
orderField.addEventListener('change', () => change({ order: orderNamed(orderField.value) }));

pages.addEventListener('click', async (event) => {
  const link = (event.target as Element).closest('a');
  if (!link?.search || event.ctrlKey || event.metaKey || event.shiftKey) return;

  event.preventDefault();
  history.pushState(null, '', link.href);
  view = viewOfAddress();
  await refresh();
  part(list, 'h1').focus({ preventScroll: true });
  scrollTo(0, 0);
});

addEventListener('popstate', () => {
  view = viewOfAddress();
  showControls();
  void refresh();
});

showControls();

if (location.search) {
  rows.ariaBusy = 'true';
  void refresh();
}
