import type { Element } from 'hast';
import type { Code, Link, ListItem, PhrasingContent, Table } from 'mdast';
import { parseMarkdown } from '../../markdown/parse.ts';
import { blocksIn, labelOf, type MarkdownBlock, showsAddress, textOf } from '../../markdown/tree.ts';
import { relativePath } from '../../model/changes.ts';
import { renderListing } from '../code/frame.ts';
import { fenceListing } from '../code/listings.ts';
import type { Context } from '../context.ts';
import { h, joined, stack, type HtmlContent } from '../tree.ts';
import { resolveRawHtml } from './raw-html.ts';

/** What is gathered while one text is converted. */
interface ConversionState {
  context: Context;
  /** The depths of the headings that the next one may fall under. */
  headings: number[];
  codeBlocks: Element[];
  hasRawHtml: boolean;
}

export function renderMarkdown(source: string, context: Context): HtmlContent {
  return renderProse(parseMarkdown(source), context);
}

/** Converts mdast to hast. */
export function renderProse(blocks: MarkdownBlock[], context: Context): HtmlContent {
  const state: ConversionState = { context, headings: [], codeBlocks: [], hasRawHtml: false };
  const content = convertBlocks(blocks, state);
  return state.hasRawHtml ? resolveRawHtml(h('div', {}, content), state.codeBlocks) : content;
}

export function statusMark(status: string): Element {
  return h('span', { className: 'status', role: 'img', ariaLabel: status });
}

/** Unlike `stack`, this keeps together the several nodes that one block of HTML becomes. */
function convertBlocks(blocks: MarkdownBlock[], state: ConversionState): HtmlContent {
  return blocks.map((node, index) => [index > 0 && '\n', convertBlock(node, state)]);
}

function convertBlock(node: MarkdownBlock, state: ConversionState): HtmlContent {
  switch (node.type) {
    case 'paragraph': {
      const layout = node.data?.layout;
      if (layout === 'html') return inline(node.children, state);
      return h('p', { className: layout }, inline(node.children, state, layout !== undefined));
    }
    case 'heading':
      // Levels start below the turn's own heading and never skip one.
      state.headings = [...state.headings.filter((depth) => depth < node.depth), node.depth];
      return h(`h${Math.min(6, state.headings.length + 2)}`, {}, inline(node.children, state));
    case 'blockquote':
      return h('blockquote', {}, convertBlocks(blocksIn(node), state));
    case 'list': {
      const items = stack(node.children.map((item) => listItem(item, state)));
      return h(node.ordered ? 'ol' : 'ul', { start: node.start === 1 ? null : node.start }, items);
    }
    case 'table':
      return table(node, state);
    case 'thematicBreak':
      return h('hr');
    case 'code':
      return codeBlock(node, state);
  }
}

function codeBlock(node: Code, { context, codeBlocks }: ConversionState): Element {
  const { value: text, data } = node;
  const element = renderListing(
    data?.isUnparsed ? { kind: 'output', text, inProse: true } : fenceListing(text, labelOf(node)),
    context,
  );

  codeBlocks.push(element);
  return element;
}

function listItem(item: ListItem, state: ConversionState): HtmlContent {
  const task = typeof item.checked === 'boolean' && (item.checked ? 'done' : 'pending');
  const content = blocksIn(item).map((child, index) =>
    index === 0 && child.type === 'paragraph' && !child.data?.layout
      ? inline(child.children, state)
      : [index > 0 && '\n', convertBlock(child, state)],
  );

  return h('li', { className: task ? `task ${task}` : undefined }, task && statusMark(task), content);
}

function table({ children: rows, align }: Table, state: ConversionState): HtmlContent {
  const [header, ...others] = rows.map((row, index) => {
    const cells = row.children.map(({ children }, column) =>
      h(index === 0 && children.length > 0 ? 'th' : 'td', { align: align?.[column] }, inline(children, state)),
    );
    return h('tr', {}, joined(cells, ' '));
  });

  const body = others.length > 0 && h('tbody', {}, stack(others));
  return h('div', { className: 'table', tabIndex: 0 }, h('table', {}, stack(h('thead', {}, header), body)));
}

const tagNames = { strong: 'strong', emphasis: 'em', delete: 'del' };

/** With `keepsSpacing`, the style sheet breaks the lines. */
function inline(nodes: PhrasingContent[], state: ConversionState, keepsSpacing = false): HtmlContent {
  return nodes.map((node, index) => {
    switch (node.type) {
      case 'text':
        if (node.data?.linkDetail) return linkDetail(node.data.linkDetail, nodes[index - 1], state);
        if (keepsSpacing || !node.value.includes('\n')) return node.value;
        return node.value.split('\n').map((line, row) => [row > 0 && [h('br'), '\n'], line]);
      case 'inlineCode':
        return h('code', {}, node.value);
      case 'link':
        return link(node, state);
      case 'html':
        state.hasRawHtml = true;
        return { type: 'raw', value: node.value };
      case 'promptSyntax':
        return h('span', { className: `like-${node.look}` }, inline(node.children, state, keepsSpacing));
      case 'strong':
      case 'emphasis':
      case 'delete':
        return h(tagNames[node.type], {}, inline(node.children, state));
      default:
        return null;
    }
  });
}

function link(node: Link, state: ConversionState): HtmlContent {
  const properties = { href: node.url, rel: 'nofollow noreferrer', dataIcon: node.data?.isImage ? 'image' : undefined };

  return [
    h('a', properties, inline(node.children, state)),
    !showsAddress(node) && h('span', { className: 'target address' }, ` (${node.url})`),
  ];
}

/** A path is shown from the project's root, and not at all if the label before it says as much. */
function linkDetail(detail: string, label: PhrasingContent | undefined, { context }: ConversionState): HtmlContent {
  const shown = relativePath(detail, context.session);
  const isRepeated = shown !== detail && label && textOf([label]).includes(shown);
  return !isRepeated && [' ', h('span', { className: 'target', title: detail }, `(${shown})`)];
}
