import { type Exchange, replyLines } from '../../../model/compare.ts';
import { sessionPath } from '../../../model/permalinks.ts';
import { providerOf } from '../../../model/providers.ts';
import { clipped } from '../../../model/text.ts';
import { turnAnchor } from '../../../model/walk.ts';
import type { ListEntry } from '../../list/entries.ts';
import { agentOf } from '../../list/rows.ts';
import { html, type Markup } from '../../markup.ts';
import { part } from '../elements.ts';
import { base } from '../entries.ts';
import { diffMarkup } from './diff-view.ts';
import type { PublishedSession } from './replies.ts';

export interface ComparedSide extends Pick<PublishedSession, 'drawnReply'> {
  entry: ListEntry;
  /** Absent where only the other session has this prompt. */
  exchange: Exchange | undefined;
}

const promptLength = 400;

function promptOf({ entry, exchange }: ComparedSide): Markup {
  if (!exchange) return html`<p class="muted">No such turn in this session</p>`;

  const link = html`<a href="${sessionPath(base, entry.id, turnAnchor(exchange))}">Turn ${exchange.number}</a>`;
  return html`<p>${link} <span>${clipped(exchange.prompt, promptLength)}</span></p>`;
}

/** One exchange of each session: their prompts, and below those their replies or how these differ. */
export async function turnPair(sides: [ComparedSide, ComparedSide], asDiff: boolean): Promise<HTMLElement> {
  const [a, b] = sides;
  const section = Object.assign(document.createElement('section'), { className: 'box turn-pair' });
  const header = html`<header>${sides.map(promptOf)}</header>`;

  if (asDiff) {
    section.innerHTML = html`${header}${diffMarkup(replyLines(a.exchange), replyLines(b.exchange))}`.markup;
    return section;
  }

  const columns = sides.map(({ entry, exchange }, index) => {
    const label = `${index === 0 ? 'A' : 'B'} · ${agentOf(entry)}`;
    const note = exchange?.replies.length === 0 && html`<p class="muted">No reply</p>`;
    return html`<div data-provider="${providerOf(entry.provider).key}">
      <h2>${label}</h2>
      ${note}
    </div>`;
  });

  section.innerHTML = html`${header}
    <div class="reply-columns">${columns}</div>`.markup;

  for (const [index, { exchange, drawnReply }] of sides.entries()) {
    const column = part(section, '.reply-columns').children[index];
    for (const { anchor, text } of exchange?.replies ?? []) column?.append((await drawnReply(anchor)) ?? text);
  }

  return section;
}
