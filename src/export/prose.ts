import MarkdownIt, { type Token } from 'markdown-it/browser';
import { printable } from '../model/text.ts';
import { type Flow, type Item, nestable, paragraph, type Span } from './pieces.ts';

const bounds = { characters: 500_000, depth: 40, tableCells: 100_000 };

// Raw HTML and link definitions stay text. `spansOf` decides which links are kept.
const parser = new MarkdownIt({ html: false, linkify: true }).disable('reference');
parser.validateLink = () => true;
parser.normalizeLink = parser.normalizeLinkText = (url) => url;

/** Markdown as pieces. Past a bound, it is one piece of plain text. */
export function parseProse(markdown: string): Flow[] {
  const text = printable(markdown);
  const lines = text.split('\n');
  const plain: Flow[] = [{ type: 'code', text }];
  if (text.length > bounds.characters || mostTableCells(lines) > bounds.tableCells) return plain;

  const tokens = parser.parse(text, {});
  return tokens.some((token) => token.level > bounds.depth) ? plain : readBlocks(tokens.values(), lines);
}

export function parseSpans(markdown: string): Span[] {
  return spansOf(parser.parseInline(markdown, {})[0]);
}

/** Short rows are padded, so a wide header over many lines makes far more cells than the text has characters. */
function mostTableCells(lines: string[]): number {
  let cells = 0;
  let width = 0;

  for (const line of lines) {
    if (!line.trim()) width = 0;
    else if (/^[\s>|:-]+$/.test(line)) width = Math.max(width, line.split('|').length);
    cells += width;
  }

  return cells;
}

/** The tokens that open each child of the current container. The caller reads a child to its end before the next. */
function* children(tokens: Iterator<Token>): Generator<Token> {
  for (let next = tokens.next(); !next.done && next.value.nesting !== -1; next = tokens.next()) yield next.value;
}

function readBlocks(tokens: Iterator<Token>, lines: string[]): Flow[] {
  return Array.from(children(tokens), (token): Flow | Flow[] => {
    switch (token.type) {
      case 'paragraph_open':
        return { type: 'paragraph', spans: readSpans(tokens) };
      case 'heading_open':
        // Levels 1 and 2 are the title and the turns.
        return { type: 'heading', level: token.tag <= 'h2' ? 3 : 4, spans: readSpans(tokens) };
      case 'blockquote_open':
        return { type: 'quote', children: readBlocks(tokens, lines).flatMap(nestable) };
      case 'bullet_list_open':
      case 'ordered_list_open': {
        const start = token.tag === 'ol' ? Number(token.attrGet('start') ?? 1) : undefined;
        return { type: 'list', start, items: Array.from(children(tokens), () => itemOf(readBlocks(tokens, lines))) };
      }
      case 'table_open':
        return readTable(tokens, lines.slice(...(token.map ?? [])));
      case 'hr':
        return { type: 'rule' };
      default:
        return codeOf(token);
    }
  }).flat();
}

/** A label that says more than a language, such as a path, becomes a caption. */
function codeOf({ content, info }: Token): Flow[] {
  const label = info.trim();
  const caption = /^[\w+#-]*$/.test(label) ? [] : [paragraph({ text: label, code: true })];
  return [...caption, { type: 'code', text: content.replace(/\n$/, ''), language: label }];
}

function itemOf(pieces: Flow[]): Item {
  const all = pieces.flatMap(nestable);
  const [first, ...rest] = all;
  if (first?.type !== 'paragraph') return { spans: [], children: all };

  const [lead, ...others] = first.spans;
  const box = lead && !lead.code ? /^\[([ xX])\] /.exec(lead.text) : null;
  if (!lead || !box) return { spans: first.spans, children: rest };

  return { checked: box[1] !== ' ', spans: [{ ...lead, text: lead.text.slice(4) }, ...others], children: rest };
}

function readTable(tokens: Iterator<Token>, source: string[]): Flow {
  const readRow = () => Array.from(children(tokens), () => readSpans(tokens).map(withLineBreaks));
  const rows = Array.from(children(tokens), () => Array.from(children(tokens), readRow)).flat();

  // Markdown drops the cells that a row has beyond its header's.
  const cellsIn = (line: string) => line.replace(/^[\s>]*\|?/, '').split(/(?<!\\)\|(?!\s*$)/).length;
  const losesCells = source.slice(2).some((line) => cellsIn(line) > (rows[0]?.length ?? 0));
  return losesCells ? { type: 'code', text: source.join('\n') } : { type: 'table', rows };
}

function withLineBreaks(span: Span): Span {
  return span.code ? span : { ...span, text: span.text.replace(/<br ?\/?>/gi, '\n') };
}

function readSpans(tokens: Iterator<Token>): Span[] {
  return [...children(tokens)].flatMap(spansOf);
}

const marks = new Map<string, 'bold' | 'italic' | 'strike'>([
  ['strong', 'bold'],
  ['em', 'italic'],
  ['s', 'strike'],
]);

function spansOf(inline: Token | undefined): Span[] {
  const spans: Span[] = [];
  const depths = { bold: 0, italic: 0, strike: 0 };
  let link: Token | undefined;
  let style: Omit<Span, 'text'> = {};

  // Character references can spell what `printable` took out.
  const add = (text: string, more?: Partial<Span>) => {
    const last = spans.at(-1);
    if (text === '\n' && last && !last.code && !last.href) last.text += text;
    else if (text) spans.push({ text: printable(text), ...style, ...more });
  };

  for (const token of inline?.children ?? []) {
    const mark = marks.get(token.tag);

    if (mark) {
      depths[mark] += token.nesting;
      style = { ...style, [mark]: depths[mark] > 0 };
    } else if (token.type === 'link_open') {
      link = token;
      style = { ...style, href: webAddress(token) };
    } else if (token.type === 'link_close') {
      style = { ...style, href: undefined };
      if (link && link.info !== 'auto') add(asideOf(link));
    } else if (token.type === 'image') {
      add(`Image: ${token.content}`.replace(/: $/, ''), { href: webAddress(token) ?? style.href });
      add(asideOf(token));
    } else if (token.type === 'code_inline') add(token.content, { code: true });
    else add(token.tag === 'br' ? '\n' : token.content);
  }

  return spans;
}

const targetOf = (link: Token) => String(link.attrGet('href') ?? link.attrGet('src'));

/** One relative, malformed or very long link would fail a whole write to Notion. */
function webAddress(link: Token): string | undefined {
  const target = targetOf(link);
  const href = /^https?:\/\//i.test(target) && URL.canParse(target) ? new URL(target).href : undefined;
  return href && href.length <= 2000 ? href : undefined;
}

/** What a link says that is not kept as a link. */
function asideOf(link: Token): string {
  const aside = [webAddress(link) ? '' : targetOf(link), link.attrGet('title')].filter(Boolean).join(', ');
  return aside && ` (${aside})`;
}
