import { providerOf } from '../../../model/providers.ts';
import { clipped } from '../../../model/text.ts';
import type { Entry } from '../../list/entries.ts';
import { agentOf } from '../../list/rows.ts';
import { html, type Markup } from '../../markup.ts';
import { part } from '../elements.ts';
import { type Exchange, linesOf } from './replies.ts';

export interface Side {
  entry: Entry;
  /** Absent once this session has ended. */
  exchange: Exchange | undefined;
}

const promptLength = 400;

function promptOf({ exchange }: Side): Markup {
  if (!exchange) return html`<p class="muted">No more replies</p>`;

  const { address, number, prompt } = exchange;
  return html`<p><a href="${address}">Turn ${number}</a> <span>${clipped(prompt, promptLength)}</span></p>`;
}

/** One exchange of each session: their prompts, and below those their replies or how these differ. */
export async function turnPair(sides: [Side, Side], asDiff: boolean): Promise<HTMLElement> {
  const [a, b] = sides;
  const section = Object.assign(document.createElement('section'), { className: 'box turn-pair' });
  const header = html`<header>${sides.map(promptOf)}</header>`;

  if (asDiff) {
    const { diffMarkup } = await import('./diff-view.ts');
    section.innerHTML = html`${header}${diffMarkup(linesOf(a.exchange), linesOf(b.exchange))}`.markup;
    return section;
  }

  const columns = sides.map(({ entry }, index) => {
    const label = `${index === 0 ? 'A' : 'B'} · ${agentOf(entry)}`;
    return html`<div data-provider="${providerOf(entry.provider).key}"><h2>${label}</h2></div>`;
  });

  section.innerHTML = html`${header}
    <div class="reply-columns">${columns}</div>`.markup;
  for (const [index, column] of [...part(section, '.reply-columns').children].entries()) {
    for (const reply of sides[index]?.exchange?.replies ?? []) column.append(reply);
  }

  return section;
}
