import type { Element } from 'hast';
import { firstSlice, slices } from '../../model/text.ts';
import type { Chunk, Context } from '../context.ts';
import type { StyledRange } from '../ranges.ts';
import { h, stack, wrapRanges, type HtmlContent } from '../tree.ts';
import { counted } from '../words.ts';

/** Preformatted text of any kind, and how to show it. */
export interface Listing {
  text: string;
  kind: 'source' | 'command' | 'output' | 'diff';
  inProse?: boolean;
  caption?: string | undefined;
  language?: string | undefined;
  /** Each layer is wrapped inside those before it. */
  layers?: StyledRange[][];
  /** The gutter's text for a line, counted from 0. */
  numberOf?: ((line: number) => string) | undefined;
}

const limits = { head: 6000, proseBody: 30_000, chunk: 200_000, rangesInLayer: 20_000 };

function chunkTexts(text: string, limit: number): string[] {
  // A link to the last few lines would be more trouble than the lines.
  if (text.length <= limit * 1.25) return [text];

  const head = firstSlice(text, Math.min(limit, limits.head));
  return [head, ...slices(text.slice(head.length), limits.chunk)];
}

function countBreaks(text: string): number {
  let breaks = 0;
  for (let index = -1; (index = text.indexOf('\n', index + 1)) !== -1;) breaks++;
  return breaks;
}

export function countLines(text: string): number {
  return text ? countBreaks(text) + Number(!text.endsWith('\n')) : 0;
}

export function frame(className: string, code: Element, caption?: HtmlContent, more?: HtmlContent): Element {
  const heading = caption && h('div', { className: 'caption' }, caption);
  return h('div', { className }, stack(heading, h('pre', { tabIndex: 0 }, code), more));
}

export function moreLink(href: string, { label }: Chunk): Element {
  return h('a', { className: 'more', href }, label);
}

/** The listing in a frame, or its head and a link to the rest. */
export function renderListing(listing: Listing, { surface, pendingCode, anchor }: Context): Element {
  const { kind, language, numberOf, inProse, layers = [] } = listing;
  const className = `code ${kind}`;
  const { longBodies } = surface;
  const limit = Math.max(longBodies?.limit ?? Infinity, inProse ? limits.proseBody : 0);
  let [line, linesLeft] = [0, countLines(listing.text)];

  const chunks = chunkTexts(listing.text, limit).map((text, index): Chunk => {
    // The gutter is one attribute, which costs no nodes and is left out of what a reader copies.
    const numbers = numberOf && Array.from({ length: countLines(text) }, (_, row) => numberOf(line + row));
    const code = h('code', { dataLines: numbers?.join('\n') }, text);
    const label = linesLeft > 1 ? `Show ${counted(linesLeft, 'more line')}` : 'Show the rest';
    const role = index > 0 ? 'rest' : inProse ? 'prose' : 'tool';
    const breaks = countBreaks(text);

    if (language && text.trim()) pendingCode.push({ code, text, language, diff: kind === 'diff', role });
    line += breaks;
    linesLeft -= breaks;
    return { code, className, label, characters: text.length };
  });

  const codes = chunks.map(({ code }) => code);
  for (const layer of layers) wrapRanges(codes, layer.slice(0, limits.rangesInLayer));

  const rest = chunks.slice(1);
  const more = rest[0] && longBodies && moreLink(longBodies.keepRest(rest, anchor), rest[0]);
  return frame(className, codes[0] ?? h('code'), listing.caption, more);
}
