import { filterTest } from '../../model/filters.ts';
import { counted } from '../../render/words.ts';
import type { ListEntry } from '../list/entries.ts';
import { otherList, pageCount, pageOf, pager } from '../list/paging.ts';
import { groupedRows, rowGroup } from '../list/rows.ts';
import { listRows, type Order, orderNamed, orders, pinnedHeading, withWords } from '../list/select.ts';
import { type View, viewAddress, viewAt } from '../list/view.ts';
import { html } from '../markup.ts';
import { part } from './elements.ts';
import { base, entriesFailure, loadEntries, workFilter } from './entries.ts';
import { filterControls } from './filter-controls.ts';
import { queryWithFilters } from './filter-query.ts';
import { localiseTimes } from './times.ts';

const list = part(document, '.list');
const days = part(list, '.days');
const empty = part(list, '.empty');
const status = part(list, '[role=status]');
const pages = part(list, '.list-footer nav');
const wordsField = part<HTMLInputElement>(list, '.list-words input');
const orderField = part<HTMLSelectElement>(list, '.list-order select');

const viewOfPage = () => viewAt(location.pathname.slice(base.length), new URLSearchParams(location.search));
const addressWith = (changes: Partial<View>) => base + viewAddress({ ...view, ...changes });
const isListed = (entry: ListEntry) => Boolean(entry.trivial) === view.trivial;
const sorted = new Map<Order, ListEntry[]>();
let view = viewOfPage();
let isTyping = false;

/** In order, and narrowed by all but the filter menus, which count these. */
async function candidatesOf({ order, words, filters }: View): Promise<ListEntry[]> {
  const [all, didWork] = await Promise.all([loadEntries(), workFilter(filters)]);
  const ordered = sorted.get(order) ?? orders[order].sort(all);

  sorted.set(order, ordered);
  return withWords(ordered, words).filter(didWork);
}

function draw(all: ListEntry[], candidates: ListEntry[]): void {
  const { filters, words, trivial, order } = view;
  const matching = candidates.filter(filterTest(filters));
  const found = matching.filter(isListed);
  const rows = listRows(found, order);
  const total = all.filter(isListed).length;
  const page = Math.min(view.page, pageCount(rows.length));

  days.innerHTML = groupedRows(pageOf(rows, page), base).markup;
  localiseTimes(days);

  const other = otherList(trivial, matching.length - found.length, addressWith({ trivial: !trivial, page: 1 }));
  const share = found.length < total ? `${found.length.toLocaleString('en')} of ` : '';
  part(list, '.list-footer p').innerHTML = other.markup;
  pages.innerHTML = pager(page, rows.length, (page) => addressWith({ page })).markup;
  status.textContent = share + counted(total, 'session');

  const search = `${base}search/?${queryWithFilters(filters, new URLSearchParams({ q: words }))}`;
  const advice = words.trim()
    ? html`This looks only at titles, outcomes and labels. <a href="${search}">Search the full text</a>`
    : 'Try fewer filters.';
  empty.innerHTML = html`<strong>No sessions match</strong> <span>${advice}</span>`.markup;
  empty.hidden = found.length > 0;
}

/** The published page has days in UTC. This moves each row under the day that it shows the reader. */
function regroupByLocalDay(): void {
  localiseTimes(days);

  const published = (row: Element) => row.parentElement?.previousElementSibling?.textContent ?? '';
  const shown = (row: Element) => {
    const date = row.querySelector(':scope > .row-labels > time')?.textContent;
    return date && published(row) !== pinnedHeading ? date : published(row);
  };

  const rows = [...days.querySelectorAll('.rows > li')];
  if (rows.every((row) => shown(row) === published(row))) return;

  const groups = [...Map.groupBy(rows, shown)];
  days.innerHTML = html`${groups.map(([heading]) => rowGroup(heading))}`.markup;
  days.querySelectorAll('.rows').forEach((group, index) => group.append(...(groups[index]?.[1] ?? [])));
}

async function refresh(): Promise<void> {
  const wanted = view;
  const loaded = await Promise.all([loadEntries(), candidatesOf(wanted)]).catch(() => null);
  if (wanted !== view) return;

  if (loaded) draw(...loaded);
  else {
    days.innerHTML = pages.innerHTML = status.textContent = '';
    empty.textContent = entriesFailure;
    empty.hidden = false;
  }

  days.ariaBusy = null;
}

/** Each change is a step that Back undoes. The letters of one phrase are one step. */
function change(changes: Partial<View>): void {
  const isSameStep = isTyping && 'words' in changes;
  isTyping = 'words' in changes;

  view = { ...view, page: 1, ...changes };
  history[isSameStep ? 'replaceState' : 'pushState'](null, '', addressWith({}));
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
  isTyping = false;
  await refresh();
  part(list, 'h1').focus({ preventScroll: true });
  scrollTo(0, 0);
});

addEventListener('popstate', () => {
  view = viewOfPage();
  isTyping = false;
  showControls();
  void refresh();
});

showControls();

if (location.search) {
  days.ariaBusy = 'true';
  void refresh();
} else regroupByLocalDay();
