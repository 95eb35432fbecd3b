import { matchesFilters } from '../../model/filters.ts';
import { counted } from '../../render/words.ts';
import type { Entry } from '../list/entries.ts';
import { otherList, pageCount, pageOf, pager } from '../list/paging.ts';
import { sessionRows } from '../list/rows.ts';
import { type Order, orderNamed, orders, withWords } from '../list/select.ts';
import { type View, viewAddress, viewAt } from '../list/view.ts';
import { workKinds } from '../list/work.ts';
import { html } from '../markup.ts';
import { part } from './elements.ts';
import { base, entriesFailure, entriesWith, loadEntries } from './entries.ts';
import { filterControls } from './filter-controls.ts';
import { queryWithFilters } from './filter-query.ts';
import { localiseTimes } from './times.ts';

const list = part(document, '.list');
const rows = part(list, '.rows');
const empty = part(list, '.empty');
const status = part(list, '[role=status]');
const pages = part(list, '.list-footer nav');
const wordsField = part<HTMLInputElement>(list, '.list-words input');
const orderField = part<HTMLSelectElement>(list, '.list-order select');

const viewOfPage = () => viewAt(location.pathname.slice(base.length), new URLSearchParams(location.search));
const addressWith = (changes: Partial<View>) => base + viewAddress({ ...view, ...changes });
const isListed = (entry: Entry) => entry.trivial === view.trivial;
const sorted = new Map<Order, Entry[]>();
let view = viewOfPage();

/** In order, and narrowed by all but the filter menus, which count these. */
async function candidatesOf({ order, words, filters }: View): Promise<Entry[]> {
  const work = workKinds.flatMap((kind) => (filters[kind]?.length ? entriesWith(kind, filters[kind]) : []));
  const [all, ...sets] = await Promise.all([loadEntries(), ...work]);
  const ordered = sorted.get(order) ?? orders[order].sort(all);

  sorted.set(order, ordered);
  return withWords(ordered, words).filter((entry) => sets.every((set) => set.has(entry)));
}

function draw(all: Entry[], candidates: Entry[]): void {
  const { filters, words, trivial } = view;
  const matching = candidates.filter((entry) => matchesFilters(entry, filters));
  const found = matching.filter(isListed);
  const total = all.filter(isListed).length;
  const page = Math.min(view.page, pageCount(found.length));

  rows.innerHTML = sessionRows(pageOf(found, page), base).markup;
  localiseTimes(rows);

  const other = otherList(trivial, matching.length - found.length, addressWith({ trivial: !trivial, page: 1 }));
  const share = found.length < total ? `${found.length.toLocaleString('en')} of ` : '';
  part(list, '.list-footer p').innerHTML = other.markup;
  pages.innerHTML = pager(page, found.length, (page) => addressWith({ page })).markup;
  status.textContent = share + counted(total, 'session');

  const search = `${base}search/?${queryWithFilters(filters, new URLSearchParams({ q: words }))}`;
  const advice = words.trim()
    ? html`This looks only at titles, outcomes and labels. <a href="${search}">Search the full text</a>`
    : 'Try fewer filters.';
  empty.innerHTML = html`<strong>No sessions match</strong> <span>${advice}</span>`.markup;
  empty.hidden = found.length > 0;
}

async function refresh(): Promise<void> {
  const wanted = view;
  const loaded = await Promise.all([loadEntries(), candidatesOf(wanted)]).catch(() => null);
  if (wanted !== view) return;

  if (loaded) draw(...loaded);
  else {
    rows.innerHTML = pages.innerHTML = status.textContent = '';
    empty.textContent = entriesFailure;
    empty.hidden = false;
  }

  rows.ariaBusy = null;
}

function change(changes: Partial<View>): void {
  view = { ...view, page: 1, ...changes };
  history.replaceState(null, '', addressWith({}));
  void refresh();
}

const showFilters = filterControls(part(list, '.filters'), {
  onChange: (filters) => change({ filters }),
  sessions: async () => (await candidatesOf(view)).filter(isListed),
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
  view = viewOfPage();
  await refresh();
  part(list, 'h1').focus({ preventScroll: true });
  scrollTo(0, 0);
});

addEventListener('popstate', () => {
  view = viewOfPage();
  showControls();
  void refresh();
});

showControls();

if (location.search) {
  rows.ariaBusy = 'true';
  void refresh();
}
