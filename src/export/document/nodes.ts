import type { BlockContent, Code, Heading, List, ListItem, Paragraph, Parent, PhrasingContent } from 'mdast';
import { blocksIn, type MarkdownBlock, paragraph, text } from '../../markdown/tree.ts';

declare module 'mdast' {
  interface RootContentMap {
    fold: Fold;
  }
}

/** Content that is hidden below its title until it is opened. Folds never nest. */
export interface Fold extends Parent {
  type: 'fold';
  title: string;
  children: MarkdownBlock[];
}

export type DocumentBlock = MarkdownBlock | Fold;

/**
 * A session as mdast, which each writer turns into its own format. It holds no HTML, and no character that XML or a
 * terminal would refuse. A link leads to the web, or to a path on our own site while the site's address is unknown.
 * A code block's `lang` may be a file's path.
 */
export interface ExportDocument {
  title: string;
  head: DocumentBlock[];
  turns: DocumentBlock[][];
  closing: DocumentBlock[];
}

export function bodyOf({ head, turns, closing }: ExportDocument): DocumentBlock[] {
  return [...head, ...turns.flat(), ...closing];
}

type Words = PhrasingContent | string;

const phrasing = (words: Words[]) =>
  words.filter(Boolean).map((node) => (typeof node === 'string' ? text(node) : node));

export const line = (...words: Words[]): Paragraph => paragraph(phrasing(words));
export const bold = (...words: Words[]): PhrasingContent => ({ type: 'strong', children: phrasing(words) });
export const italic = (...words: Words[]): PhrasingContent => ({ type: 'emphasis', children: phrasing(words) });
export const inlineCode = (value: string): Words => value && { type: 'inlineCode', value };
export const link = (url: string, label: Words = url): PhrasingContent => ({
  type: 'link',
  url,
  children: phrasing([label]),
});
export const heading = (depth: Heading['depth'], title: string): Heading => ({
  type: 'heading',
  depth,
  children: [text(title)],
});

export function listItem(children: BlockContent[], checked: ListItem['checked'] = null): ListItem {
  return { type: 'listItem', checked, children };
}

export function bullets(lines: Paragraph[]): List[] {
  return lines.length === 0 ? [] : [{ type: 'list', children: lines.map((one) => listItem([one])) }];
}

/** Quotes the running text. Code and tables stay outside, where every format shows them best. */
export function quoted(blocks: MarkdownBlock[]): MarkdownBlock[] {
  const result: MarkdownBlock[] = [];

  for (const block of blocks) {
    const last = result.at(-1);
    if (block.type === 'code' || block.type === 'table') result.push(block);
    else if (last?.type === 'blockquote') for (const child of nestable(block)) last.children.push(child);
    else result.push({ type: 'blockquote', children: nestable(block) });
  }

  return result;
}

/** The same words, in blocks that may stand inside a list item or a quote. Confluence Cloud's editor allows no others. */
export function nestable(block: MarkdownBlock): (Paragraph | Code | List)[] {
  switch (block.type) {
    case 'heading':
      return [line(bold(...block.children.flatMap((node) => (node.type === 'strong' ? node.children : node))))];
    case 'blockquote':
      return blocksIn(block).flatMap(nestable);
    case 'table':
      return bullets(
        block.children.map((row) =>
          paragraph(row.children.flatMap((cell) => [text(' | '), ...cell.children]).slice(1)),
        ),
      );
    case 'thematicBreak':
      return [line('———')];
    default:
      return [block];
  }
}
