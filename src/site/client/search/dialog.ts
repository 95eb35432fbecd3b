import { part } from '../elements.ts';
import { startPanel } from './panel.ts';

export function startDialog(dialog: HTMLDialogElement): void {
  const pageLink = part<HTMLAnchorElement>(dialog, '.search-foot a');

  startPanel(dialog, {
    filters: () => ({}),
    onQuery(query) {
      pageLink.search = query && String(new URLSearchParams({ q: query }));
    },
  });

  // A hit on this very page loads no new one. A click on the dialog itself is one on its backdrop.
  dialog.addEventListener('click', ({ target, ctrlKey, metaKey }) => {
    if (target === dialog || (!ctrlKey && !metaKey && (target as Element).closest('a'))) dialog.close();
  });

  // In a search field, the first Escape would only clear the text.
  dialog.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || event.isComposing) return;
    event.preventDefault();
    dialog.close();
  });
}
