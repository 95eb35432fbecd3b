import type { Token } from 'markdown-it/browser';
import type { AlignType, Heading, List, ListItem, PhrasingContent, Table, TableCell, TableRow } from 'mdast';
import { type HtmlReader, readInline } from './inline.ts';
import { fencedCode, type MarkdownBlock, markdownLimits, paragraph, text, textOf, unparsed } from './tree.ts';
import { htmlReaderOf } from './html-tags.ts';
import { children, markdownTokens } from './tokens.ts';

interface Reader {
  tokens: Iterator<Token>;
  readHtml: HtmlReader;
  sourceOf(token: Token): string;
  isDiff(list: Token): boolean;
}

const isTooDeep = (token: Token): boolean =>
  token.level > markdownLimits.depth || (token.children ?? []).some(isTooDeep);

/** Reads what an agent wrote. Unlike CommonMark, it drops no text, and keeps code that was written without backticks. */
export function parseMarkdown(markdown: string): MarkdownBlock[] {
  if (markdown.length > markdownLimits.characters) return [unparsed(markdown)];

  const tokens = markdownTokens(markdown);
  if (tokens.some(isTooDeep)) return [unparsed(markdown)];

  let lines: string[] | undefined;
  const pluses = tokens.filter(({ type, markup }) => type === 'bullet_list_open' && markup === '+');
  const plusEdges = new Set(pluses.flatMap(({ map }) => map ?? []));

  return readBlocks({
    tokens: tokens.values(),
    readHtml: htmlReaderOf(tokens),
    sourceOf: ({ map }) =>
      (lines ??= markdown.split(/\r\n?|\n/))
        .slice(...(map ?? []))
        .join('\n')
        .trimEnd(),
    isDiff: ({ markup, map }) =>
      markup === '+' || (markup === '-' && Boolean(map?.some((line) => plusEdges.has(line)))),
  });
}

const verbatim = (source: string) => paragraph([text(source)], 'verbatim');

function readBlocks(reader: Reader): MarkdownBlock[] {
  return Array.from(children(reader.tokens), (token) => readBlock(token, reader)).flat();
}

function readBlock(token: Token, reader: Reader): MarkdownBlock | MarkdownBlock[] {
  switch (token.type) {
    case 'paragraph_open':
      return paragraph(readContent(reader));
    case 'heading_open': {
      const content = readContent(reader);
      if (content.length === 0) return verbatim(token.markup);
      return { type: 'heading', depth: Number(token.tag.slice(1)) as Heading['depth'], children: content };
    }
    case 'blockquote_open': {
      const content = readBlocks(reader);
      const source = token.level === 0 ? reader.sourceOf(token) : '';
      return source.startsWith('>>>') ? verbatim(source) : { type: 'blockquote', children: content };
    }
    case 'bullet_list_open':
    case 'ordered_list_open':
      return readLists(token, reader);
    case 'table_open':
      return readTable(reader);
    case 'hr':
      return { type: 'thematicBreak' };
    case 'reference_definition':
      return verbatim(reader.sourceOf(token));
    case 'html_block':
      return htmlBlock(reader.readHtml(token));
    default:
      return fencedCode(token.content.replace(/\n$/, ''), token.info);
  }
}

/** Reads the one token that a paragraph, heading or cell holds, and the token that closes it. */
function readContent({ tokens, readHtml }: Reader): PhrasingContent[] {
  const inline: Token = tokens.next().value;
  tokens.next();
  return readInline(inline.children ?? [], readHtml);
}

function htmlBlock(nodes: PhrasingContent[]): MarkdownBlock | MarkdownBlock[] {
  if (nodes.some(({ type }) => type === 'html')) return paragraph(nodes, 'html');

  const source = textOf(nodes).trimEnd();
  return source ? verbatim(source) : [];
}

/** Numbers that skip start a new list, so that they stay as written. The signs of a diff stay too. */
function readLists(opening: Token, reader: Reader): MarkdownBlock[] {
  const entries = Array.from(children(reader.tokens), ({ info }) => ({ info, blocks: readBlocks(reader) }));
  if (reader.isDiff(opening)) return entries.flatMap(({ blocks }) => signed(opening.markup, blocks));

  const countsItself = entries.every(({ info }) => info === entries[0]?.info);
  const lists: List[] = [];

  for (const { info, blocks } of entries) {
    const list = lists.at(-1);
    const item = itemOf(blocks);

    if (list && (countsItself || Number(info) === (list.start ?? 0) + list.children.length)) list.children.push(item);
    else lists.push({ type: 'list', ordered: info !== '', start: info ? Number(info) : null, children: [item] });
  }

  return lists;
}

function signed(sign: string, blocks: MarkdownBlock[]): MarkdownBlock[] {
  const [first, ...rest] = blocks;
  if (first?.type !== 'paragraph') return [verbatim(sign), ...blocks];
  return [{ ...first, children: [text(`${sign} `), ...first.children] }, ...rest];
}

function itemOf(blocks: MarkdownBlock[]): ListItem {
  const [first, ...rest] = blocks;
  const [lead, ...others] = first?.type === 'paragraph' ? first.children : [];
  if (lead?.type !== 'text' || !/^\[[ xX]\] /.test(lead.value)) return { type: 'listItem', children: blocks };

  const words = paragraph([text(lead.value.slice(4)), ...others]);
  return { type: 'listItem', checked: lead.value[1] !== ' ', children: [words, ...rest] };
}

/** The first row is the header, and all rows are as wide. */
function readTable(reader: Reader): Table {
  const align: AlignType[] = [];

  const readCell = (cell: Token): TableCell => {
    if (cell.tag === 'th') align.push((cell.attrGet('style')?.toString().split(':')[1] ?? null) as AlignType);
    return { type: 'tableCell', children: readContent(reader) };
  };
  const readRow = (): TableRow => ({ type: 'tableRow', children: Array.from(children(reader.tokens), readCell) });

  const sections = Array.from(children(reader.tokens), () => Array.from(children(reader.tokens), readRow));
  return { type: 'table', align, children: sections.flat() };
}
