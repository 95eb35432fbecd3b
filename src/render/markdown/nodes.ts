import type { Element } from 'hast';
import type { Definition, Heading, ListItem, Nodes, Parents, Table } from 'mdast';
import { h, joined, stack, type Content } from '../tree.ts';
import { splitMarkup } from './markup.ts';

/** What the nodes of one piece of Markdown need to know of the whole. */
export interface Piece {
  source: string;
  /** Typed or pasted by a person, so that its spacing, backslashes and stray `*` are meant as they stand. */
  typed: boolean;
  honoured: Set<string>;
  definitions: Map<string, Definition>;
  /** Names such as `__init__`, which Markdown would make bold. */
  underscored: Set<string>;
  /** Without `~~`, tildes are home folders and rough figures. */
  strikes: boolean;
  /** The depths of the headings that the next one may fall under. */
  headings: number[];
  /** Characters of address that references may still repeat. */
  referenceBudget: number;
  shortPath(path: string): string;
  listing(text: string, label: string): Element;
}

const inner = (node: Parents, piece: Piece): Content[] => node.children.map((child) => convert(child, piece));
// Unlike `stack`, this keeps together the several nodes that one block of HTML becomes.
const blocks = (content: Content[]): Content => content.map((block, index) => [index > 0 && '\n', block]);
const lines = (text: string): Content => text.split('\n').map((line, index) => [index > 0 && [h('br'), '\n'], line]);
const sourceOf = ({ position }: Nodes, { source }: Piece) => source.slice(position?.start.offset, position?.end.offset);

export function plainText(node: Nodes): string {
  return 'value' in node ? node.value : 'children' in node ? node.children.map(plainText).join('') : '';
}

/** Only web and mail addresses become links. Any other target is shown, since it leads nowhere from here. */
function link(node: Nodes, target: Pick<Definition, 'url' | 'title'>, piece: Piece): Content {
  const { url, title } = target;
  const image = 'alt' in node;
  const label = image ? node.alt || 'Image' : 'children' in node && node.children.length ? inner(node, piece) : url;

  if (/^(https?:\/\/|mailto:)/i.test(url)) {
    const properties = { href: url, title, rel: 'nofollow noreferrer', dataIcon: image ? 'image' : undefined };
    const isSpelledOut = label === url || [url, url.replace(/^\w+:\/*/, '')].includes(plainText(node));
    return [h('a', properties, label), !isSpelledOut && h('span', { className: 'target address' }, ` (${url})`)];
  }

  const shown = piece.shortPath(url);
  if (!title && (label === url || plainText(node).includes(shown))) return h('span', { title: url }, label);
  return [label, ' ', h('span', { className: 'target', title: url }, `(${shown}${title ? ` ${title}` : ''})`)];
}

/** Levels start below the turn's own heading and never skip one. */
function heading(node: Heading, piece: Piece): Content {
  if (node.children.length === 0) return h('p', {}, '#'.repeat(node.depth));

  piece.headings = [...piece.headings.filter((depth) => depth < node.depth), node.depth];
  return h(`h${Math.min(6, piece.headings.length + 2)}`, {}, inner(node, piece));
}

function listItem(node: ListItem, piece: Piece): Content {
  const [first, ...others] = node.children;
  const task = typeof node.checked === 'boolean' && (node.checked ? 'done' : 'pending');

  // A person who answers questions 2 and 5 means those numbers.
  const value = piece.typed ? /^\s*(\d+)/.exec(sourceOf(node, piece).slice(0, 20))?.[1] : undefined;
  const lead = first?.type === 'paragraph' ? inner(first, piece) : first && convert(first, piece);
  const rest = others.map((child) => ['\n', convert(child, piece)]);

  return h('li', { className: task ? `task ${task}` : undefined, value }, task && statusMark(task), lead, rest);
}

export function statusMark(status: string): Element {
  return h('span', { className: 'status', role: 'img', ariaLabel: status });
}

/** Rows keep the cells that they have: none is dropped for lying beyond the header, and none is added. */
function table({ children, align }: Table, piece: Piece): Content {
  const rows = children.map((row, index) => {
    const cells = row.children.map((cell, column) =>
      h(index === 0 && cell.children.length > 0 ? 'th' : 'td', { align: align?.[column] }, inner(cell, piece)),
    );
    return h('tr', {}, joined(cells, ' '));
  });

  const body = rows.length > 1 && h('tbody', {}, stack(rows.slice(1)));
  return h('div', { className: 'table', tabIndex: 0 }, h('table', {}, stack(h('thead', {}, rows[0]), body)));
}

export function convert(node: Nodes, piece: Piece): Content {
  switch (node.type) {
    case 'root':
      return blocks(node.children.map((child) => convertBlock(child, piece)));
    case 'text':
      return lines(node.value);
    case 'paragraph':
      return h('p', {}, inner(node, piece));
    case 'heading':
      return heading(node, piece);
    case 'blockquote':
      return h('blockquote', {}, blocks(inner(node, piece)));
    case 'list':
      return h(node.ordered ? 'ol' : 'ul', { start: node.start === 1 ? null : node.start }, stack(inner(node, piece)));
    case 'listItem':
      return listItem(node, piece);
    case 'table':
      return table(node, piece);
    case 'code':
      return piece.listing(node.value, [node.lang, node.meta].filter(Boolean).join(' '));
    case 'inlineCode':
      return h('code', {}, node.value);
    case 'emphasis':
      return h('em', {}, inner(node, piece));
    case 'strong':
      return piece.underscored.has(plainText(node)) ? `__${plainText(node)}__` : h('strong', {}, inner(node, piece));
    case 'delete':
      return piece.strikes ? h('del', {}, inner(node, piece)) : ['~', inner(node, piece), '~'];
    case 'break':
      return lines('\n');
    case 'thematicBreak':
      return h('hr');
    case 'html':
      return piece.honoured.size > 0 ? splitMarkup(node.value, piece.honoured) : lines(node.value);
    case 'link':
    case 'image':
      return link(node, node, piece);
    case 'linkReference':
    case 'imageReference': {
      const definition = piece.definitions.get(node.identifier);
      piece.referenceBudget -= (definition?.url.length ?? 0) + (definition?.title?.length ?? 0);
      return link(node, definition && piece.referenceBudget > 0 ? definition : { url: node.identifier }, piece);
    }
    case 'definition':
      return h('p', { className: 'target' }, `[${node.label}]: ${node.url} ${node.title ?? ''}`.trim());
    case 'footnoteReference':
      return h('sup', {}, `[${node.label}]`);
    case 'footnoteDefinition':
      return h('div', { className: 'footnote' }, blocks([h('sup', {}, `[${node.label}]`), ...inner(node, piece)]));
    default:
      return plainText(node);
  }
}

/** A block at the top, where the source holds no marks of a list or a quote and can be shown as it stands. */
function convertBlock(node: Nodes, piece: Piece): Content {
  if (node.type === 'html') {
    const content = splitMarkup(node.value, piece.honoured);
    const isText = Array.isArray(content) && content.flat().length === 1;
    return isText ? h('p', { className: 'verbatim' }, node.value) : content;
  }

  if (node.type !== 'paragraph' || !piece.typed) return convert(node, piece);

  const verbatim = (child: Nodes) => ['text', 'html', 'emphasis', 'break'].includes(child.type) && child.position;
  const content = node.children.map((child) => (verbatim(child) ? sourceOf(child, piece) : convert(child, piece)));
  return h('p', { className: 'verbatim' }, content);
}
