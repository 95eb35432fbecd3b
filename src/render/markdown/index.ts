import type { Element } from 'hast';
import { relativePath } from '../../model/changes.ts';
import { renderListing } from '../code/frame.ts';
import { fenceListing } from '../code/listings.ts';
import type { Context } from '../context.ts';
import { h, type Content } from '../tree.ts';
import { honouredTags, placeholder, resolveMarkup } from './markup.ts';
import { convert, type Piece } from './nodes.ts';
import { descendants, parseMarkdown } from './parse.ts';

/** With `typed`, the text is a person's prompt: HTML in it is always text, and its paragraphs stand as they were. */
export function renderMarkdown(source: string, context: Context, { typed = false } = {}): Content {
  const root = parseMarkdown(source, { position: typed });
  if (!root) return renderListing({ kind: 'output', text: source, inProse: true }, context);

  const nodes = descendants(root);
  const html = typed ? [] : nodes.filter((node) => node.type === 'html');
  const honoured = honouredTags(html.map(({ value }) => value).join('\n'));
  const definitions = nodes.filter((node) => node.type === 'definition').reverse();
  const listings: Element[] = [];

  const piece: Piece = {
    source,
    typed,
    honoured,
    definitions: new Map(definitions.map((definition) => [definition.identifier, definition])),
    underscored: new Set(source.match(/\b__\w{1,60}__\b/g)?.map((name) => name.slice(2, -2))),
    strikes: source.includes('~~'),
    headings: [],
    referenceBudget: source.length * 20,
    shortPath: (path) => relativePath(path, context.session),
    listing(text, label) {
      const listing = renderListing(fenceListing(text, label), context);
      return honoured.size > 0 ? placeholder(listings.push(listing) - 1) : listing;
    },
  };

  const content = convert(root, piece);
  return honoured.size > 0 ? resolveMarkup(h('div', {}, content), listings) : content;
}
