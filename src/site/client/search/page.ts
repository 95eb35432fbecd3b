import { part } from '../elements.ts';
import { loadEntries } from '../entries.ts';
import { filterControls } from '../filter-controls.ts';
import { filtersFromQuery, queryWithFilters, replaceQuery } from '../filter-query.ts';
import { startPanel } from './panel.ts';

/** What the history entry remembers, so that Back leads to the same hits at the same place. */
interface SearchPosition {
  extent: number[];
  scrollY: number;
  /** The position of the hit that has the focus, or -1. */
  focused: number;
}

/** A new address keeps the browser busy, so the first hits go ahead of it. */
const savingDelay = 200;

const page = part(document, '.search-page');
const input = part<HTMLInputElement>(page, '[role=search] input');
const address = new URLSearchParams(location.search);
const hits = () => [...page.querySelectorAll<HTMLElement>('a[data-search-result]')];

let filters = filtersFromQuery(address);
let query = address.get('q') ?? '';
let returningTo: SearchPosition | undefined = history.state?.search?.extent?.length ? history.state.search : undefined;
let savingTimer: ReturnType<typeof setTimeout> | undefined;

function save() {
  clearTimeout(savingTimer);
  const focused = hits().indexOf(document.activeElement as HTMLElement);
  const place: SearchPosition = returningTo ?? { extent: panel.extent(), scrollY, focused };

  history.replaceState({ search: place }, '');
  replaceQuery(queryWithFilters(filters, new URLSearchParams(query ? { q: query } : {})));
}

function saveSoon() {
  clearTimeout(savingTimer);
  savingTimer = setTimeout(save, savingDelay);
}

input.value ||= query;
if (!returningTo) input.focus();

const panel = startPanel(page, {
  filters: () => filters,
  extent: returningTo?.extent,

  onQuery(typed) {
    if (typed !== query) returningTo = undefined;
    query = typed;
    saveSoon();
  },

  onShown() {
    if (returningTo) {
      (hits()[returningTo.focused] ?? input).focus({ preventScroll: true });
      scrollTo({ top: returningTo.scrollY, behavior: 'instant' });
    }
    returningTo = undefined;
    saveSoon();
  },
});

const showFilters = filterControls(part(page, '.filters'), {
  sessions: async () => (await panel.matching())?.filter(({ isWriteUp }) => !isWriteUp) ?? loadEntries(),
  onChange(changed) {
    filters = changed;
    panel.searchAgain();
  },
});
showFilters(filters);

part(page, 'form').addEventListener('submit', (event) => {
  event.preventDefault();
  panel.searchAgain();
});

part(page, '.search-results').addEventListener('click', save);
addEventListener('scroll', saveSoon, { passive: true });
