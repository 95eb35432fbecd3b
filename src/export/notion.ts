import { clipped, slices } from '../model/text.ts';
import { languageOf } from './languages.ts';
import { jsonBytes, type Limit, pack } from './pack.ts';
import {
  type Item,
  type List,
  type Outline,
  type Piece,
  piecesOf,
  plainText,
  type Span,
  withoutPathLinks,
} from './pieces.ts';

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
  return pack(blocks, limitsAt(0));
}

/** A page's `properties`, and the body of each append that fills it. */
export function toNotionJson(outline: Outline): string {
  const properties = { title: { title: richText([{ text: clipped(outline.title, most.units) }]) } };
  const requests = batchesOf(toBlocks(piecesOf(outline))).map((children) => ({ children }));
  return `${JSON.stringify({ $format: 'threadpress-notion', version: 1, notionVersion, properties, requests })}\n`;
}

export function richText(spans: Span[]): RichText[] {
  return withoutPathLinks(spans).flatMap(({ text, href, bold, italic, strike, code }) => {
    const styles = Object.entries({ bold, italic, strikethrough: strike, code }).filter(([, isOn]) => isOn);

    return slices(text, most.units).map((content): RichText => ({
      type: 'text',
      text: href ? { content, link: { url: href } } : { content },
      ...(styles.length > 0 && { annotations: Object.fromEntries(styles) }),
    }));
  });
}

/** Whatever is too long for one block goes on in the next. */
export function toBlocks(pieces: Piece[], depth = 0): NotionBlock[] {
  return pieces.flatMap((piece) => {
    switch (piece.type) {
      case 'heading':
        return textBlocks(`heading_${piece.level}`, piece.spans);
      case 'paragraph':
        return plainText(piece.spans).trim() ? textBlocks('paragraph', piece.spans) : [];
      case 'code':
        return textBlocks('code', [{ text: piece.text }], { language: languageOf(piece.language).notion });
      case 'quote': {
        const [first, ...rest] = piece.children;
        const hasOpening = first?.type === 'paragraph';
        return parentBlocks(
          textBlocks('quote', hasOpening ? first.spans : []),
          hasOpening ? rest : piece.children,
          depth,
        );
      }
      case 'list':
        return piece.items.flatMap((item, index) => itemBlocks(item, piece, index, depth));
      case 'table':
        return tableBlocks(piece.rows, depth);
      case 'rule':
        return [block('divider', {})];
      case 'fold':
        return parentBlocks(textBlocks('toggle', [{ text: piece.title }]), piece.children, depth);
    }
  });
}

function textBlocks(type: string, spans: Span[], settings?: BlockContent): NotionBlock[] {
  const runs = pack(richText(spans), [
    [() => 1, most.items],
    [jsonBytes, most.textBytes],
  ]);
  return (runs.length > 0 ? runs : [[]]).map((rich_text) => block(type, { rich_text, ...settings }));
}

/** Puts the children below the last of the blocks, or after it where a request may nest no deeper. */
function parentBlocks(own: NotionBlock[], children: Piece[], depth: number): NotionBlock[] {
  const last = own.at(-1);
  const below = toBlocks(children, depth + 1);
  if (!last || below.length === 0) return own;
  if (depth >= most.depth) return [...own, ...below];

  const goesOn = { ...contentOf(last), rich_text: richText([{ text: '(continued)', italic: true }]) };
  const groups = pack(below, limitsAt(depth + 1));
  const parents = groups.map((children, index) =>
    block(last.type, { ...(index ? goesOn : contentOf(last)), children }),
  );
  return [...own.slice(0, -1), ...parents];
}

function itemBlocks({ checked, spans, children }: Item, { start }: List, index: number, depth: number): NotionBlock[] {
  // Notion numbers every list from 1, so any other numbers are written out.
  const number = start !== undefined && (start !== 1 || checked !== undefined) ? `${start + index}. ` : '';
  const line = [{ text: '↳ '.repeat(Math.max(0, depth - most.depth)) + number }, ...spans];

  const own =
    checked === undefined
      ? textBlocks(start === 1 ? 'numbered_list_item' : 'bulleted_list_item', line)
      : textBlocks('to_do', line, { checked });
  return parentBlocks(own, children, depth);
}

function tableBlocks(rows: Span[][][], depth: number): NotionBlock[] {
  const all = rows.map((row) => row.map(richText));
  const isTooBig = (cells: RichText[][]) =>
    cells.length > most.items || cells.some((cell) => cell.length > most.items) || jsonBytes(cells) > most.textBytes;

  if (all.some(isTooBig)) {
    const text = rows.map((row) => row.map(plainText).join(' | ')).join('\n');
    return toBlocks([{ type: 'code', text }], depth);
  }

  const [header = block('table_row', {}), ...body] = all.map((cells) => block('table_row', { cells }));
  const groups = body.length > 0 ? pack(body, limitsAt(depth + 1)) : [[]];
  const settings = { table_width: rows[0]?.length ?? 0, has_column_header: true };
  return groups.map((group) => block('table', { ...settings, children: [header, ...group] }));
}
