import { sessionPath } from '../../model/permalinks.ts';
import { pageOf } from '../list/paging.ts';
import { sessionRow } from '../list/rows.ts';
import { withIdPrefix } from '../list/select.ts';
import { html } from '../markup.ts';
import { part } from './elements.ts';
import { base, entriesFailure, loadEntries } from './entries.ts';
import { localiseTimes } from './times.ts';

const status = part(document, '.not-found [role=status]');
const addressOf = (id: string) => sessionPath(base, id) + location.search + location.hash;

async function resolve(prefix: string): Promise<void> {
  const candidates = withIdPrefix(await loadEntries(), prefix);
  const [first, second] = candidates;

  // A session's own address ends up here only while the host lacks its page, and going there again would never end.
  if (!first || location.pathname === sessionPath(base, first.id)) {
    status.textContent = `No session has the id ${prefix}. It may have been removed, or not be published yet.`;
  } else if (!second) {
    location.replace(addressOf(first.id));
  } else {
    part(document, '.not-found h1').textContent = 'Which session?';
    status.textContent = `${candidates.length.toLocaleString('en')} sessions have an id that starts with ${prefix}.`;

    const rows = part(document, '.not-found .rows');
    rows.innerHTML = html`${pageOf(candidates, 1).map((entry) => sessionRow(entry, addressOf(entry.id)))}`.markup;
    rows.hidden = false;
    localiseTimes(rows);
  }
}

const prefix = /^s\/([^/]+)/.exec(location.pathname.slice(base.length).replace(/%7e/i, '~'))?.[1];
if (prefix) resolve(prefix).catch(() => (status.textContent = entriesFailure));
