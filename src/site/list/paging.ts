import { counted } from '../../render/words.ts';
import { html, type Markup } from '../markup.ts';

const pageSize = 100;

/** A place in one of the two lists: that of conversations, or that of sessions which hold none. */
export interface ListPlace {
  trivial: boolean;
  page: number;
}

export const pageCount = (total: number) => Math.max(1, Math.ceil(total / pageSize));
export const pageOf = <Item>(items: Item[], page: number) => items.slice((page - 1) * pageSize, page * pageSize);

export function listPath({ trivial, page }: ListPlace): string {
  return `${trivial ? 'trivial/' : ''}${page > 1 ? `page/${page}/` : ''}`;
}

export function pager(page: number, total: number, addressOf: (page: number) => string): Markup {
  const last = pageCount(total);
  if (last === 1) return html``;

  const near = [1, page - 2, page - 1, page, page + 1, page + 2, last];
  const shown = [...new Set(near.filter((number) => number >= 1 && number <= last))];

  const link = (number: number, text: string | number, more?: Markup | false) =>
    html`<a class="button quiet" href="${addressOf(number)}" ${more}>${text}</a>`;

  return html`${[
    page > 1 && link(page - 1, 'Previous', html`rel="prev"`),
    shown.map((number, index) => [
      number - (shown[index - 1] ?? 0) > 1 && html`<span>…</span>`,
      link(number, number, number === page && html`aria-current="page"`),
    ]),
    page < last && link(page + 1, 'Next', html`rel="next"`),
  ]}`;
}

/** The way from one list to the other, which has `count` sessions to show. */
export function otherList(trivial: boolean, count: number, address: string): Markup {
  if (count === 0) return html``;
  return html`<a href="${address}">${counted(count, 'session')} with ${trivial ? 'a' : 'no'} conversation</a>`;
}
