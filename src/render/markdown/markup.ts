import type { Element, ElementContent, Root } from 'hast';
import { sanitize, type Schema } from 'hast-util-sanitize';
import rehypeRaw from 'rehype-raw';
import { h, type Content } from '../tree.ts';
import { markdownLimits } from './parse.ts';

// A tag with any other attribute is code that someone is talking about, and stays text.
const tag = /<(\/?)([a-z]+)(?: (?:open|(?:align|colspan|rowspan)="\w{1,7}")){0,3} ?\/?>/g;
const anyOpening = /<([a-z]+)[\s>]/g;

const inline = ['b', 'strong', 'i', 'em', 'code', 'sub', 'sup'];

/** The tags that are honoured by themselves, each with those that are honoured only along with it. */
const families = {
  br: [],
  kbd: [],
  details: ['summary', ...inline],
  table: ['thead', 'tbody', 'tfoot', 'tr', 'th', 'td', ...inline],
};

/** The tags to honour in a piece with this HTML. One that is never closed, as in "use <details>", is only named. */
export function honouredTags(html: string): Set<string> {
  const open = new Map<string, number>();
  const broken = new Set<string>();
  const plainOpenings = new Set<number>();

  for (const { 1: closing, 2: name = '', index } of html.matchAll(tag)) {
    const depth = (open.get(name) ?? 0) + (name === 'br' ? 0 : closing ? -1 : 1);
    if (depth < 0 || depth > markdownLimits.depth / 4) broken.add(name);
    open.set(name, depth);
    plainOpenings.add(index);
  }

  for (const { 1: name = '', index } of html.matchAll(anyOpening)) if (!plainOpenings.has(index)) broken.add(name);

  const usable = (name: string) => open.get(name) === 0 && !broken.has(name);
  const names = Object.entries(families).flatMap(([name, others]) => (usable(name) ? [name, ...others] : []));
  return new Set(names.filter(usable));
}

/** Honoured tags become raw nodes for `resolveMarkup`, and all else text. */
export function splitMarkup(html: string, honoured: Set<string>): Content {
  const content: Content[] = [];
  let position = 0;

  for (const { 0: value, 2: name = '', index } of html.matchAll(tag)) {
    if (!honoured.has(name)) continue;
    content.push(html.slice(position, index), { type: 'raw', value });
    position = index + value.length;
  }

  return [content, html.slice(position)];
}

const cell = ['align', 'colSpan', 'rowSpan'];

const schema: Schema = {
  tagNames: [
    ...Object.entries(families).flat(2),
    ...'a blockquote del div h3 h4 h5 h6 hr li ol p pre span ul'.split(' '),
  ],
  attributes: {
    '*': ['className', 'title'],
    a: ['href', 'rel', 'dataIcon'],
    details: ['open'],
    div: ['tabIndex'],
    li: ['value'],
    ol: ['start'],
    pre: ['dataListing'],
    span: ['role', 'ariaLabel'],
    td: cell,
    th: cell,
  },
  protocols: { href: ['http', 'https', 'mailto'] },
};

/** Stands for a listing while `resolveMarkup` copies the tree, since highlighting needs the listing's own nodes. */
export function placeholder(index: number): Element {
  return h('pre', { dataListing: index });
}

/** Parses the raw nodes into elements, and keeps only what the allow-list names. */
export function resolveMarkup({ children }: Element, listings: Element[]): ElementContent[] {
  const parse = rehypeRaw() as (tree: Root) => Root;
  const clean = sanitize(parse({ type: 'root', children }), schema) as Root;

  const restore = (nodes: Root['children']): ElementContent[] =>
    nodes.flatMap((node): ElementContent[] => {
      if (node.type !== 'element') return node.type === 'text' ? [node] : [];
      return [listings[Number(node.properties.dataListing)] ?? { ...node, children: restore(node.children) }];
    });

  return restore(clean.children);
}
