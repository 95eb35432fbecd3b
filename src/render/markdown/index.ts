import type { Element } from 'hast';
import { relativePath } from '../../model/changes.ts';
import { renderListing } from '../code/frame.ts';
import { fenceListing } from '../code/listings.ts';
import type { Context } from '../context.ts';
import { h, type Content } from '../tree.ts';
import { resolveMarkup } from './markup.ts';
import { convert } from './nodes.ts';
import { parseMarkdown } from './parse.ts';
import type { Prose } from './prose.ts';

export function renderMarkdown(source: string, context: Context): Content {
  return renderProse(parseMarkdown(source), context);
}

export function renderProse(blocks: Prose[], context: Context): Content {
  const listings: Element[] = [];
  let hasTags = false;

  const content = convert(blocks, {
    headings: [],
    shortPath: (path) => relativePath(path, context.session),
    listing(block) {
      const { text } = block;
      const listing = renderListing(
        block.type === 'plain' ? { kind: 'output', text, inProse: true } : fenceListing(text, block.label),
        context,
      );
      listings.push(listing);
      return listing;
    },
    tag(value) {
      hasTags = true;
      return { type: 'raw', value };
    },
  });

  return hasTags ? resolveMarkup(h('div', {}, content), listings) : content;
}
