import { digestOf } from '../../cache/store.ts';
import type { Image } from '../../model/session.ts';
import { frame, moreLink } from '../code/frame.ts';
import type { Chunk } from '../context.ts';
import { imageExtensions } from '../images.ts';
import { h, stack, type HtmlContent } from '../tree.ts';

/** Hosts cap the number of files, so many bodies share a page. In characters. */
const overflowPageSize = 800_000;

export interface KeptChunk {
  id: string;
  chunk: Chunk;
  /** Of the block that it continues. */
  anchor: string;
  origin: string;
  next?: { href: string; chunk: Chunk } | undefined;
}

/** Below the session's folder. The name follows from the content, so that an embed can point at the same file. */
export function imagePath({ data, mediaType }: Image & { data: string }): string {
  return `parts/${digestOf(data)}.${imageExtensions.get(mediaType)}`;
}

/** Packs the parts of long bodies that a page leaves out into overflow pages. */
export function overflowPacker(pageAddress: (index: number) => string) {
  const pages: KeptChunk[][] = [];
  let size = Infinity;
  let count = 0;

  /** Returns the address of the first chunk; each chunk links to the next. `origin` is the block's address. */
  function keep(chunks: Chunk[], anchor: string, origin: string): string {
    const kept = chunks.map((chunk) => {
      if (size + chunk.characters > overflowPageSize) {
        pages.push([]);
        size = 0;
      }
      size += chunk.characters;

      const entry: KeptChunk = { id: `r${++count}`, chunk, anchor, origin };
      pages.at(-1)?.push(entry);
      return { entry, href: `${pageAddress(pages.length - 1)}#${entry.id}`, chunk };
    });

    for (const [index, { entry }] of kept.entries()) entry.next = kept[index + 1];
    return kept[0]?.href ?? origin;
  }

  return { pages, keep };
}

export function renderOverflow(kept: KeptChunk[]): HtmlContent {
  const sections = kept.map(({ id, chunk, anchor, origin, next }) => {
    const [turn, ...block] = anchor.slice(1).split('-');
    const place = block.length > 0 ? `turn ${turn}, block ${block.join('.')}` : `turn ${turn}`;
    const title = h('h2', {}, 'Continued from ', h('a', { href: origin }, place));

    const listing = frame(chunk.className, chunk.code, null, next && moreLink(next.href, next.chunk));
    return h('section', { id, className: 'rest' }, stack(title, listing));
  });

  return stack(sections);
}
