import type { Token } from 'markdown-it/browser';
import { type HtmlReader, readInline } from './inline.ts';
import { type Inline, type Item, type List, type Prose, proseLimits, type Table, text, textOf } from './prose.ts';
import { htmlReaderOf } from './tags.ts';
import { children, markdownTokens } from './tokens.ts';

interface Reader {
  tokens: Iterator<Token>;
  readHtml: HtmlReader;
  sourceOf(token: Token): string;
  isDiff(list: Token): boolean;
}

const isTooDeep = (token: Token): boolean => token.level > proseLimits.depth || (token.children ?? []).some(isTooDeep);

/** What an agent wrote. */
export function parseMarkdown(markdown: string): Prose[] {
  const plain: Prose[] = [{ type: 'plain', text: markdown }];
  if (markdown.length > proseLimits.characters) return plain;

  const tokens = markdownTokens(markdown);
  if (tokens.some(isTooDeep)) return plain;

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

const verbatim = (source: string): Prose => ({ type: 'paragraph', spacing: 'verbatim', children: [text(source)] });

function readBlocks(reader: Reader): Prose[] {
  const blocks: Prose[] = [];

  for (const token of children(reader.tokens)) {
    const read = readBlock(token, reader);
    for (const block of Array.isArray(read) ? read : [read]) blocks.push(block);
  }

  return blocks;
}

function readBlock(token: Token, reader: Reader): Prose | Prose[] {
  switch (token.type) {
    case 'paragraph_open':
      return { type: 'paragraph', children: readContent(reader) };
    case 'heading_open': {
      const content = readContent(reader);
      if (content.length === 0) return verbatim(token.markup);
      return { type: 'heading', depth: Number(token.tag.slice(1)), children: content };
    }
    case 'blockquote_open': {
      const quote: Prose = { type: 'quote', children: readBlocks(reader) };
      const source = token.level === 0 ? reader.sourceOf(token) : '';
      return source.startsWith('>>>') ? verbatim(source) : quote;
    }
    case 'bullet_list_open':
    case 'ordered_list_open':
      return readLists(token, reader);
    case 'table_open':
      return readTable(reader);
    case 'hr':
      return { type: 'rule' };
    case 'reference_definition':
      return verbatim(reader.sourceOf(token));
    case 'html_block':
      return htmlBlock(reader.readHtml(token));
    default:
      return { type: 'listing', text: token.content.replace(/\n$/, ''), label: token.info.trim() };
  }
}

/** Reads the one token that a paragraph, heading or cell holds, and the token that closes it. */
function readContent({ tokens, readHtml }: Reader): Inline[] {
  const inline: Token = tokens.next().value;
  tokens.next();
  return readInline(inline.children ?? [], readHtml);
}

function htmlBlock(nodes: Inline[]): Prose | Prose[] {
  if (nodes.some(({ type }) => type === 'tag')) return { type: 'html', children: nodes };

  const source = textOf(nodes).trimEnd();
  return source ? verbatim(source) : [];
}

/** Numbers that skip start a new list, so that they stay as written. The signs of a diff stay too. */
function readLists(opening: Token, reader: Reader): Prose[] {
  const entries = Array.from(children(reader.tokens), ({ info }) => ({ info, blocks: readBlocks(reader) }));
  if (reader.isDiff(opening)) return entries.flatMap(({ blocks }) => signed(opening.markup, blocks));

  const countsItself = entries.every(({ info }) => info === entries[0]?.info);
  const lists: List[] = [];

  for (const { info, blocks } of entries) {
    const list = lists.at(-1);
    if (list && (countsItself || Number(info) === (list.start ?? 0) + list.items.length))
      list.items.push(itemOf(blocks));
    else lists.push({ type: 'list', start: info ? Number(info) : undefined, items: [itemOf(blocks)] });
  }

  return lists;
}

function signed(sign: string, blocks: Prose[]): Prose[] {
  const [first, ...rest] = blocks;
  if (first?.type !== 'paragraph') return [verbatim(sign), ...blocks];
  return [{ ...first, children: [text(`${sign} `), ...first.children] }, ...rest];
}

function itemOf(blocks: Prose[]): Item {
  const [first, ...rest] = blocks;
  const [lead, ...others] = first?.type === 'paragraph' ? first.children : [];
  if (lead?.type !== 'text' || !/^\[[ xX]\] /.test(lead.text)) return { children: blocks };

  const words: Prose = { type: 'paragraph', children: [text(lead.text.slice(4)), ...others] };
  return { checked: lead.text[1] !== ' ', children: [words, ...rest] };
}

function readTable(reader: Reader): Table {
  const align: Table['align'] = [];
  const readCell = (cell: Token) => {
    if (cell.tag === 'th') align.push(cell.attrGet('style')?.toString().split(':')[1]);
    return readContent(reader);
  };

  const readRow = () => Array.from(children(reader.tokens), readCell);
  const rows = Array.from(children(reader.tokens), () => Array.from(children(reader.tokens), readRow)).flat();
  return { type: 'table', align, rows };
}
