import { part } from '../elements.ts';
import { filterControls } from '../filter-controls.ts';
import { filtersFromQuery, queryWithFilters, replaceQuery } from '../filter-query.ts';
import { startPanel } from './panel.ts';

const page = part(document, '.search-page');
const input = part<HTMLInputElement>(page, 'input');
const address = new URLSearchParams(location.search);
let filters = filtersFromQuery(address);

input.value ||= address.get('q') ?? '';
input.focus();

const search = startPanel(page, {
  filters: () => filters,
  onQuery: (q) => replaceQuery(queryWithFilters(filters, new URLSearchParams(q ? { q } : {}))),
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
