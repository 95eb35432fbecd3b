import type { ListEntry } from '../../list/entries.ts';
import { sessionRow } from '../../list/rows.ts';
import { withWords } from '../../list/select.ts';
import { html } from '../../markup.ts';
import { part } from '../elements.ts';
import { entriesFailure, loadEntries } from '../entries.ts';
import { followArrows } from '../menus.ts';
import { localiseTimes } from '../times.ts';

const maxChoices = 30;

export interface PickerSettings {
  /** The address of the comparison that choosing this session leads to. */
  addressOf(entry: ListEntry): string;
  /** The session on the other side. Those with its title come first. */
  other(): ListEntry | undefined;
}

/** Fills a menu with the sessions that match what is typed into it. */
export function offerSessions(menu: HTMLDetailsElement, { addressOf, other }: PickerSettings): void {
  const field = part<HTMLInputElement>(menu, 'input');
  const rows = part(menu, '.rows');
  const note = part(menu, '.picker-note');

  async function draw(): Promise<void> {
    const all = await loadEntries().catch(() => null);
    if (!all) return void (note.textContent = entriesFailure);

    const rival = other();
    const rank = ({ title, trivial }: ListEntry) => (trivial ? 2 : Number(title !== rival?.title));
    const found = withWords(all, field.value)
      .filter((entry) => entry !== rival)
      .sort((a, b) => rank(a) - rank(b));
    const hidden = found.length - maxChoices;

    rows.innerHTML = html`${found.slice(0, maxChoices).map((entry) => sessionRow(entry, addressOf(entry)))}`.markup;
    note.textContent = hidden > 0 ? `Type to find ${hidden.toLocaleString('en')} more.` : found[0] ? '' : 'None found.';
    localiseTimes(rows);
  }

  menu.addEventListener('toggle', () => {
    if (!menu.open) return;
    field.focus();
    void draw();
  });

  field.addEventListener('input', draw);
  field.addEventListener('keydown', ({ key, isComposing }) => {
    if (key === 'Enter' && !isComposing) rows.querySelector('a')?.click();
  });
  followArrows(menu);
}
