import type { Element } from 'hast';
import { h, joined, stack, type Content } from '../tree.ts';
import { type Inline, type Item, type Prose, type Table, textOf } from './prose.ts';

/** What the nodes of one piece of prose need to know of the whole. */
export interface Piece {
  /** The depths of the headings that the next one may fall under. */
  headings: number[];
  shortPath(path: string): string;
  listing(block: Extract<Prose, { text: string }>): Element;
  tag(source: string): Content;
}

const tagNames = { bold: 'strong', italic: 'em', strike: 'del' };
const lines = (text: string): Content => text.split('\n').map((line, index) => [index > 0 && [h('br'), '\n'], line]);

/** With `keepsSpacing`, the style sheet breaks the lines. */
function inline(nodes: Inline[], piece: Piece, keepsSpacing = false): Content {
  return nodes.map((node, index) => {
    switch (node.type) {
      case 'text':
        return keepsSpacing || !node.text.includes('\n') ? node.text : lines(node.text);
      case 'code':
        return h('code', {}, node.text);
      case 'link':
        return link(node, piece);
      case 'aside': {
        const shown = piece.shortPath(node.text);
        const isSaid = shown !== node.text && textOf(nodes.slice(Math.max(0, index - 1), index)).includes(shown);
        return !isSaid && [' ', h('span', { className: 'target', title: node.text }, `(${shown})`)];
      }
      case 'tag':
        return piece.tag(node.source);
      case 'typed':
        return h('span', { className: `like-${node.look}` }, inline(node.children, piece, keepsSpacing));
      default:
        return h(tagNames[node.type], {}, inline(node.children, piece));
    }
  });
}

function link({ href, isImage, children }: Extract<Inline, { type: 'link' }>, piece: Piece): Content {
  const properties = { href, rel: 'nofollow noreferrer', dataIcon: isImage ? 'image' : undefined };
  const isSpelledOut = [href, href.replace(/^\w+:\/*/, '')].includes(textOf(children));

  return [
    h('a', properties, inline(children, piece)),
    !isSpelledOut && h('span', { className: 'target address' }, ` (${href})`),
  ];
}

function listItem({ checked, children }: Item, piece: Piece): Content {
  const task = checked !== undefined && (checked ? 'done' : 'pending');
  const content = children.map((child, index) =>
    index === 0 && child.type === 'paragraph' && !child.spacing
      ? inline(child.children, piece)
      : [index > 0 && '\n', block(child, piece)],
  );

  return h('li', { className: task ? `task ${task}` : undefined }, task && statusMark(task), content);
}

export function statusMark(status: string): Element {
  return h('span', { className: 'status', role: 'img', ariaLabel: status });
}

function table({ rows, align }: Table, piece: Piece): Content {
  const [header, ...others] = rows.map((row, index) => {
    const cells = row.map((cell, column) =>
      h(index === 0 && cell.length > 0 ? 'th' : 'td', { align: align[column] }, inline(cell, piece)),
    );
    return h('tr', {}, joined(cells, ' '));
  });

  const body = others.length > 0 && h('tbody', {}, stack(others));
  return h('div', { className: 'table', tabIndex: 0 }, h('table', {}, stack(h('thead', {}, header), body)));
}

function block(node: Prose, piece: Piece): Content {
  switch (node.type) {
    case 'paragraph':
      return h('p', { className: node.spacing }, inline(node.children, piece, node.spacing !== undefined));
    case 'heading':
      // Levels start below the turn's own heading and never skip one.
      piece.headings = [...piece.headings.filter((depth) => depth < node.depth), node.depth];
      return h(`h${Math.min(6, piece.headings.length + 2)}`, {}, inline(node.children, piece));
    case 'quote':
      return h('blockquote', {}, convert(node.children, piece));
    case 'list': {
      const items = stack(node.items.map((item) => listItem(item, piece)));
      return h(node.start === undefined ? 'ul' : 'ol', { start: node.start === 1 ? null : node.start }, items);
    }
    case 'table':
      return table(node, piece);
    case 'rule':
      return h('hr');
    case 'html':
      return inline(node.children, piece);
    case 'listing':
    case 'plain':
      return piece.listing(node);
  }
}

/** Unlike `stack`, this keeps together the several nodes that one block of HTML becomes. */
export function convert(blocks: Prose[], piece: Piece): Content {
  return blocks.map((node, index) => [index > 0 && '\n', block(node, piece)]);
}
