import type { List, ListItem, PhrasingContent, Table } from 'mdast';
import { blocksIn, type MarkdownBlock, showsAddress, text, textOf } from '../../markdown/tree.ts';
import { clipped, slices } from '../../model/text.ts';
import { inBatches, jsonBytes, type Limit } from '../batches.ts';
import { bodyOf, type DocumentBlock, type ExportDocument, italic } from '../document/nodes.ts';
import { languageOf } from './languages.ts';

export const notionVersion = '2026-03-11';

export interface RichText {
  type: 'text';
  text: { content: string; link?: { url: string } };
  annotations?: Partial<Record<'bold' | 'italic' | 'strikethrough' | 'code', boolean>>;
}

export interface BlockContent {
  rich_text?: RichText[];
  cells?: RichText[][];
  children?: NotionBlock[];
  language?: string;
  checked?: boolean;
  color?: string;
  title?: string;
  table_width?: number;
  has_column_header?: boolean;
}

/** The content stands under the name of the type. */
export type NotionBlock = { type: string } & Record<string, string | BlockContent>;

export function block(type: string, content: BlockContent): NotionBlock {
  return { type, [type]: content };
}

export function contentOf(block: NotionBlock): BlockContent {
  const content = block[block.type];
  return typeof content === 'object' ? content : {};
}

export function countBlocks(block: NotionBlock): number {
  return (contentOf(block).children ?? []).reduce((sum, child) => sum + countBlocks(child), 1);
}

const most = { units: 2000, items: 100, textBytes: 100_000, depth: 2 };

// A level leaves room for the text of each level above it, so that every top-level block fits one request by itself.
const limitsAt = (depth: number): Limit<NotionBlock>[] => [
  [() => 1, most.items - Math.min(depth, 1)],
  [countBlocks, 990 - 10 * depth],
  [jsonBytes, 450_000 - 110_000 * depth],
];

/** The `children` of one request after another. */
export function batchesOf(blocks: NotionBlock[]): NotionBlock[][] {
  return inBatches(blocks, limitsAt(0));
}

/** A page's `properties`, and the body of each append that fills it. */
export function toNotionJson(document: ExportDocument): string {
  const properties = { title: { title: richText(clipped(document.title, most.units)) } };
  const requests = batchesOf(toBlocks(bodyOf(document))).map((children) => ({ children }));
  return `${JSON.stringify({ $format: 'threadpress-notion', version: 1, notionVersion, properties, requests })}\n`;
}

const annotationNames = { strong: 'bold', emphasis: 'italic', delete: 'strikethrough' };

/** Notion's styles do not nest, so each run of text carries those of all the nodes around it. */
export function richText(
  nodes: PhrasingContent[] | string,
  styles?: RichText['annotations'],
  url?: string,
): RichText[] {
  if (typeof nodes === 'string') {
    return slices(nodes, most.units).map((content) => ({
      type: 'text',
      text: url ? { content, link: { url } } : { content },
      ...(styles && { annotations: styles }),
    }));
  }

  return nodes.flatMap((node) => {
    switch (node.type) {
      case 'strong':
      case 'emphasis':
      case 'delete':
        return richText(node.children, { ...styles, [annotationNames[node.type]]: true }, url);
      case 'inlineCode':
        return richText(node.value, { ...styles, code: true }, url);
      case 'link':
        // Notion cannot follow a path on our site, so it gets the path as text.
        if (!node.url.startsWith('/')) return richText(node.children, styles, node.url);
        return richText([...node.children, text(showsAddress(node) ? '' : ` (${node.url})`)], styles);
      default:
        return richText(textOf([node]), styles, url);
    }
  });
}

/** Whatever is too long for one block goes on in the next. */
export function toBlocks(nodes: DocumentBlock[], depth = 0): NotionBlock[] {
  return nodes.flatMap((node) => {
    switch (node.type) {
      case 'heading':
        return textBlocks(`heading_${node.depth}`, node.children);
      case 'paragraph':
        return textOf(node.children).trim() ? textBlocks('paragraph', node.children) : [];
      case 'code':
        return textBlocks('code', node.value, { language: languageOf(node.lang).notion });
      case 'blockquote': {
        const [opening, rest] = splitOpening(blocksIn(node));
        return parentBlocks(textBlocks('quote', opening), rest, depth);
      }
      case 'list':
        return node.children.flatMap((item, index) => itemBlocks(item, node, index, depth));
      case 'table':
        return tableBlocks(node, depth);
      case 'thematicBreak':
        return [block('divider', {})];
      case 'fold':
        return parentBlocks(textBlocks('toggle', node.title), node.children, depth);
    }
  });
}

/** A quote or a list item holds its first paragraph as its own text. */
function splitOpening(blocks: MarkdownBlock[]): [PhrasingContent[], MarkdownBlock[]] {
  return blocks[0]?.type === 'paragraph' ? [blocks[0].children, blocks.slice(1)] : [[], blocks];
}

function textBlocks(type: string, words: PhrasingContent[] | string, settings?: BlockContent): NotionBlock[] {
  const runs = inBatches(richText(words), [
    [() => 1, most.items],
    [jsonBytes, most.textBytes],
  ]);
  return (runs.length > 0 ? runs : [[]]).map((rich_text) => block(type, { rich_text, ...settings }));
}

/** Puts the children below the last of the blocks, or after it where a request may nest no deeper. */
function parentBlocks(own: NotionBlock[], children: MarkdownBlock[], depth: number): NotionBlock[] {
  const last = own.at(-1);
  const below = toBlocks(children, depth + 1);
  if (!last || below.length === 0) return own;
  if (depth >= most.depth) return [...own, ...below];

  const goesOn = { ...contentOf(last), rich_text: richText([italic('(continued)')]) };
  const groups = inBatches(below, limitsAt(depth + 1));
  const parents = groups.map((children, index) =>
    block(last.type, { ...(index ? goesOn : contentOf(last)), children }),
  );
  return [...own.slice(0, -1), ...parents];
}

function itemBlocks(item: ListItem, { start }: List, index: number, depth: number): NotionBlock[] {
  const [opening, children] = splitOpening(blocksIn(item));
  const checked = item.checked ?? undefined;

  // Notion numbers every list from 1, so any other numbers are written out.
  const number = typeof start === 'number' && (start !== 1 || checked !== undefined) ? `${start + index}. ` : '';
  const line = [text('↳ '.repeat(Math.max(0, depth - most.depth)) + number), ...opening];

  const own =
    checked === undefined
      ? textBlocks(start === 1 ? 'numbered_list_item' : 'bulleted_list_item', line)
      : textBlocks('to_do', line, { checked });
  return parentBlocks(own, children, depth);
}

function tableBlocks(table: Table, depth: number): NotionBlock[] {
  const rows = table.children.map((row) => row.children.map((cell) => cell.children));
  const all = rows.map((row) => row.map((cell) => richText(cell)));
  const isTooBig = (cells: RichText[][]) =>
    cells.length > most.items || cells.some((cell) => cell.length > most.items) || jsonBytes(cells) > most.textBytes;

  if (all.some(isTooBig)) {
    const value = rows.map((row) => row.map((cell) => textOf(cell)).join(' | ')).join('\n');
    return toBlocks([{ type: 'code', value }], depth);
  }

  const [header = block('table_row', {}), ...body] = all.map((cells) => block('table_row', { cells }));
  const groups = body.length > 0 ? inBatches(body, limitsAt(depth + 1)) : [[]];
  const settings = { table_width: rows[0]?.length ?? 0, has_column_header: true };
  return groups.map((group) => block('table', { ...settings, children: [header, ...group] }));
}
