import { part } from '../elements.ts';
import { filterControls } from '../filter-controls.ts';
import { filtersFromQuery, queryWithFilters, replaceQuery } from '../filter-query.ts';
import { startPanel } from './panel.ts';

/** A new address keeps the browser busy, so the first hits go ahead of it. */
const addressDelay = 200;

const page = part(document, '.search-page');
const input = part<HTMLInputElement>(page, 'input');
const address = new URLSearchParams(location.search);
let filters = filtersFromQuery(address);
let addressTimer: ReturnType<typeof setTimeout> | undefined;

input.value ||= address.get('q') ?? '';
input.focus();

const search = startPanel(page, {
  filters: () => filters,
  onQuery(q) {
    clearTimeout(addressTimer);
    addressTimer = setTimeout(
      replaceQuery,
      addressDelay,
      queryWithFilters(filters, new URLSearchParams(q ? { q } : {})),
    );
  },
});

const showFilters = filterControls(part(page, '.filters'), {
  onChange(changed) {
    filters = changed;
    search();
  },
});
showFilters(filters);

part(page, 'form').addEventListener('submit', (event) => {
  event.preventDefault();
  search();
});
