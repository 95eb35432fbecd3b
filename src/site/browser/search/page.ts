import { filtersFromQuery, replaceQuery } from '../filter-query.ts';
import { startPanel } from './panel.ts';

const address = () => new URLSearchParams(location.search);

export function startSearchPage(page: HTMLElement): void {
  const input = page.querySelector('input') as HTMLInputElement;
  input.value ||= address().get('q') ?? '';
  input.focus();

  const search = startPanel(page, {
    filters: () => filtersFromQuery(address()),
    onQuery(query) {
      const parameters = address();
      if (query) parameters.set('q', query);
      else parameters.delete('q');
      replaceQuery(parameters);
    },
  });

  input.form?.addEventListener('submit', (event) => {
    event.preventDefault();
    search();
  });
}
