import type { Element, ElementContent, Root } from 'hast';
import { sanitize, type Schema } from 'hast-util-sanitize';
import rehypeRaw from 'rehype-raw';
import { h } from '../tree.ts';
import { allowedTagNames } from '../../markdown/html-tags.ts';

const cell = ['align', 'colSpan', 'rowSpan'];

const schema: Schema = {
  tagNames: [...allowedTagNames, ...'a blockquote br del div h3 h4 h5 h6 hr li ol p pre span ul'.split(' ')],
  attributes: {
    '*': ['className', 'title'],
    a: ['href', 'rel', 'dataIcon'],
    details: ['open'],
    div: ['tabIndex'],
    ol: ['start'],
    pre: ['dataListing'],
    span: ['role', 'ariaLabel'],
    td: cell,
    th: cell,
  },
  protocols: { href: ['http', 'https'] },
};

/** Parses the raw nodes into elements, and keeps only what the allow-list names. */
export function resolveRawHtml({ children }: Element, listings: Element[]): ElementContent[] {
  // Parsing copies the tree, but highlighting needs a listing's own nodes, so a placeholder stands for each meanwhile.
  const places = new Map(listings.map((listing, index) => [listing, index]));
  const setAside = (node: ElementContent): ElementContent => {
    if (node.type !== 'element') return node;
    return places.has(node)
      ? h('pre', { dataListing: places.get(node) })
      : { ...node, children: node.children.map(setAside) };
  };

  const parse = rehypeRaw() as (tree: Root) => Root;
  const clean = sanitize(parse({ type: 'root', children: children.map(setAside) }), schema) as Root;

  const restore = (nodes: Root['children']): ElementContent[] =>
    nodes.flatMap((node): ElementContent[] => {
      if (node.type !== 'element') return node.type === 'text' ? [node] : [];
      return [listings[Number(node.properties.dataListing)] ?? { ...node, children: restore(node.children) }];
    });

  return restore(clean.children);
}
