import * as z from 'zod/mini';
import { digestOf } from '../../cache/store.ts';
import { block, contentOf, type NotionBlock, richText } from '../../export/writers/notion.ts';
import { parseJson } from '../../formats/json-lines.ts';
import { type Marker, markerFields, markerOpening } from '../marker.ts';
import type { Page } from '../service.ts';

/** One top-level block, by two digests: of what a listing of the page shows, and of all that the block holds. */
export interface BlockDigest {
  line: string;
  whole: string;
  /**
   * Being added or deleted. Blocks are added from the top and deleted from the bottom, and never both under one
   * marker, so those that exist are always the first few. That is how a killed push knows where it stopped.
   */
  pending?: boolean;
}

/** Notion has no hidden properties and no page versions, so a page's first toggle says what we wrote. */
export interface NotionMarker extends Marker {
  /** Digests of the titles that we may have given it. */
  titles: string[];
  /** A digest of each column as we last gave it, by its column's name. */
  columns: Record<string, string>;
  entries: BlockDigest[];
  /** Names the push that is under way. */
  writer?: string | undefined;
}

const schema = z.object({
  version: z.literal(1),
  ...markerFields,
  titles: z.array(z.string()),
  columns: z.record(z.string(), z.string()),
  blocks: z.string(),
  writer: z.optional(z.string()),
});

export function markerOf(page: Page<NotionBlock>, entries: BlockDigest[]): NotionMarker {
  const columns = Object.entries(page.columnValues).map(([name, value]) => [name, digestOf(value ?? '').slice(0, 6)]);
  return { ...page, titles: [titleDigest(page.title)], columns: Object.fromEntries(columns), entries };
}

export function markerContent({ key, turns, pages, selection, titles, columns, entries, writer }: NotionMarker) {
  const blocks = entries.map(({ line, whole, pending }) => `${line}.${whole}${pending ? '.?' : ''}`).join(' ');
  const text = JSON.stringify({ version: 1, key, turns, pages, selection, titles, columns, blocks, writer });
  return { rich_text: richText(text), language: 'json' };
}

export function readMarker(code: NotionBlock | undefined): NotionMarker | undefined {
  const { data } = schema.safeParse(code && parseJson(textOf(code)));
  if (!data) return undefined;

  const entries = (data.blocks.match(/\S+/g) ?? []).map((word) => {
    const [line = '', whole = '', pending] = word.split('.');
    return { line, whole, pending: Boolean(pending) };
  });
  return { ...data, entries };
}

const markerText = (key: string) => `${markerOpening} (${key})`;

export function markerBlock(marker: NotionMarker): NotionBlock {
  const children = [block('code', markerContent(marker))];
  return block('toggle', { rich_text: richText(markerText(marker.key)), color: 'gray', children });
}

export function isMarker(candidate: NotionBlock, key: string): boolean {
  return candidate.type === 'toggle' && textOf(candidate) === markerText(key);
}

/** The entries of the blocks that a page holds, if it holds `count` and nobody else has touched it. */
export function presentEntries({ entries }: NotionMarker, count: number): BlockDigest[] {
  let pendingPresent = count - entries.filter((entry) => !entry.pending).length;
  return entries.filter((entry) => !entry.pending || pendingPresent-- > 0).map(({ line, whole }) => ({ line, whole }));
}

export function textOf(block: NotionBlock): string {
  return (contentOf(block).rich_text ?? []).map((run) => run.text?.content).join('');
}

export function titleDigest(title: string): string {
  return digestOf(title.trim()).slice(0, 8);
}

/** Spacing and link targets are left out, so that the service tidying them does not look like an edit. */
export function lineDigest(block: NotionBlock, hasChildren: boolean): string {
  return digestOf(`${hasChildren} ${canonical(block, false).replace(/\s+/g, '')}`).slice(0, 6);
}

export function wholeDigest(block: NotionBlock): string {
  return digestOf([canonical(block, true), ...(contentOf(block).children ?? []).map(wholeDigest)].join('\0')).slice(
    0,
    10,
  );
}

export function blockDigest(block: NotionBlock): BlockDigest {
  return { line: lineDigest(block, Boolean(contentOf(block).children)), whole: wholeDigest(block) };
}

/** The same for a block as sent and as read back, when Notion has filled in defaults and joined or split runs. */
function canonical(block: NotionBlock, withLinks: boolean): string {
  const { rich_text = [], cells = [rich_text], checked = false, language = '', color = 'default' } = contentOf(block);

  const written = cells.map((runs) => {
    let previous = '';
    return runs.map(({ text, annotations = {} }) => {
      const styles = Object.entries<boolean | string>(annotations).filter(([, value]) => value && value !== 'default');
      const style = styles.sort().join() + (withLinks ? (text?.link?.url ?? '') : '');
      const change = style === previous ? '' : `\x01${style}\x01`;

      previous = style;
      return change + (text?.content ?? '\x02');
    });
  });

  return [block.type, checked, language, color, ...written.map((runs) => runs.join(''))].join('\0');
}
