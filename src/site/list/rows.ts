import { facetValues, type Filterable } from '../../model/filters.ts';
import { sessionPath } from '../../model/permalinks.ts';
import { providerOf } from '../../model/providers.ts';
import { formatTime, publishedTime } from '../../model/times.ts';
import { withThousands } from '../../model/usage.ts';
import { counted } from '../../render/words.ts';
import { html, type Markup } from '../markup.ts';
import type { ListEntry } from './entries.ts';
import { type ListRow, pinnedHeading } from './select.ts';

/** Who answered, such as `Claude Code · Opus 4.7`. */
export function agentOf(session: Filterable): string {
  const [model] = facetValues(session, 'model');
  return [...new Set([session.provider, model])].filter(Boolean).join(' · ') || 'Agent';
}

export function dateOf({ startedAt, zoneUnknown }: ListEntry): Markup | null {
  if (!startedAt) return null;
  return html`<time datetime="${startedAt}" data-style="date">${publishedTime(startedAt, 'date', zoneUnknown)}</time>`;
}

const cell = (name: string, content: Markup | string | false | null) =>
  content && html`<span class="${name}">${content}</span> `;

function sizeOfChange({ files, edits = 0, lines }: ListEntry): Markup | null {
  if (!files) return null;
  if (!lines) return html`${counted(files, 'file')} <span class="row-edits">· ${counted(edits, 'edit')}</span>`;

  const count = (name: string, sign: string, lines: number) =>
    lines > 0 && html` <span class="${name}">${sign + withThousands(lines)}</span>`;
  return html`${counted(files, 'file')}${count('added', '+', lines.added)}${count('removed', '−', lines.removed)}`;
}

/** A session in a line or two, wherever sessions are listed. */
export function sessionRow(entry: ListEntry, href: string, below?: Markup | false): Markup {
  const { title, outcome, provider, project, author, prompts, toolCalls, commits = 0 } = entry;
  const size = [prompts > 0 && counted(prompts, 'prompt'), toolCalls > 0 && counted(toolCalls, 'call')];

  const labels = [
    cell('row-provider', provider),
    cell('row-model', facetValues(entry, 'model').join(', ')),
    cell('row-project', project),
    cell('row-author', author),
    cell('row-change', sizeOfChange(entry)),
    cell('row-commits', commits > 0 && counted(commits, 'commit')),
    dateOf(entry),
    ' ',
    cell('row-size', size.filter(Boolean).join(' · ')),
  ];

  // prettier-ignore
  return html`<li data-provider="${providerOf(provider).key}"><a href="${href}">${title}</a> ${
    cell('row-outcome', outcome)
  }<span class="row-labels">${labels}</span>${below}</li>`;
}

/** The other sessions of a chain, folded below the one that stands for it. */
function chainFold(others: ListEntry[], base: string): Markup {
  const items = others.map(
    (entry) => html`<li><a href="${sessionPath(base, entry.id)}">${entry.title}</a> ${dateOf(entry)}</li>`,
  );
  // prettier-ignore
  return html`<details class="row-chain"><summary>${counted(others.length, 'more session')} in this chain</summary><ol>${items}</ol></details>`;
}

/** With no `timeZone`, the days are the reader's own. */
function headingOf({ entry, group }: ListRow, timeZone?: 'UTC'): string {
  if (group !== 'day') return group === 'pinned' ? pinnedHeading : '';
  return entry.startedAt ? formatTime(entry.startedAt, 'date', entry.zoneUnknown ? 'UTC' : timeZone) : 'No date';
}

export function rowGroup(heading: string, rows?: Markup[]): Markup {
  return html`${heading && html`<h2>${heading}</h2>`}
    <ul class="rows">
      ${rows}
    </ul>`;
}

/** A page of the list, under a heading for the pinned sessions and one for each day. */
export function groupedRows(rows: ListRow[], base: string, timeZone?: 'UTC'): Markup {
  const draw = ({ entry, others }: ListRow) =>
    sessionRow(entry, sessionPath(base, entry.id), others.length > 0 && chainFold(others, base));
  const groups = Map.groupBy(rows, (row) => headingOf(row, timeZone));

  return html`${[...groups].map(([heading, own]) => rowGroup(heading, own.map(draw)))}`;
}
