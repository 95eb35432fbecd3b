import { facetValues, type Filterable } from '../../model/filters.ts';
import { sessionPath } from '../../model/permalinks.ts';
import { providerOf } from '../../model/providers.ts';
import { publishedTime } from '../../model/times.ts';
import { counted } from '../../render/words.ts';
import { html, type Markup } from '../markup.ts';
import type { Entry } from './entries.ts';

/** Who answered, such as `Claude Code · Opus 4.7`. */
export function agentOf(session: Filterable): string {
  const [model] = facetValues(session, 'model');
  return [...new Set([session.provider, model])].filter(Boolean).join(' · ') || 'Agent';
}

export function dateOf({ startedAt, zoneUnknown }: Entry): Markup | null {
  if (!startedAt) return null;
  return html`<time datetime="${startedAt}" data-style="date">${publishedTime(startedAt, 'date', zoneUnknown)}</time>`;
}

const cell = (name: string, text: string | null) => text && html`<span class="${name}">${text}</span> `;

/** A session in a line or two, wherever sessions are listed. */
export function sessionRow(entry: Entry, href: string): Markup {
  const { title, outcome, provider, project, author, prompts, toolCalls } = entry;
  const size = [prompts > 0 && counted(prompts, 'prompt'), toolCalls > 0 && counted(toolCalls, 'call')];

  const labels = [
    cell('row-provider', provider),
    cell('row-model', facetValues(entry, 'model').join(', ')),
    cell('row-project', project),
    cell('row-author', author),
    dateOf(entry),
    ' ',
    cell('row-size', size.filter(Boolean).join(' · ')),
  ];

  // prettier-ignore
  return html`<li data-provider="${providerOf(provider).key}"><a href="${href}">${title}</a> ${
    cell('row-outcome', outcome)
  }<span class="row-labels">${labels}</span></li>`;
}

export function sessionRows(entries: Entry[], base: string): Markup {
  return html`${entries.map((entry) => sessionRow(entry, sessionPath(base, entry.id)))}`;
}
