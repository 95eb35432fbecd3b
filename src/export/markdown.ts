import MarkdownIt from 'markdown-it/browser';
import { languageOf } from './languages.ts';
import {
  type Item,
  type List,
  type Outline,
  paragraph,
  type Piece,
  piecesOf,
  plainText,
  quoted,
  type Span,
} from './pieces.ts';

// As other programs will read what we write, without the allowances that replies get.
const reader = new MarkdownIt({ linkify: true });

/** Plain CommonMark with tables and no HTML, since Notion and Confluence drop or show HTML that is pasted. */
export function toMarkdown(outline: Outline): string {
  const title: Piece = { type: 'heading', level: 1, spans: [{ text: outline.title }] };
  return `${spellAll([title, ...piecesOf(outline)])}\n`;
}

function spellAll(pieces: Piece[]): string {
  return pieces.map(spell).filter(Boolean).join('\n\n');
}

function spell(piece: Piece): string {
  switch (piece.type) {
    case 'heading':
      return `${'#'.repeat(piece.level)} ${spellLine(piece.spans).replace(/(?<=\s|^)#+$/, '\\$&')}`;
    case 'paragraph':
      return spellLines(piece.spans);
    case 'code': {
      const fence = backticksAround(piece.text, 3);
      return `${fence}${languageOf(piece.language).markdown}\n${piece.text}\n${fence}`;
    }
    case 'quote':
      return `> ${spellAll(piece.children).replaceAll('\n', '\n> ')}`.replace(/(?<=^|\n)> (?=\n|$)/g, '>');
    case 'list':
      return piece.items.map((item, index) => spellItem(item, piece, index)).join('\n');
    case 'table': {
      const [header = [], ...rows] = piece.rows.map((row) => row.map((cell) => spellLine(cell).replaceAll('|', '\\|')));
      return [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
    }
    case 'rule':
      return '---';
    case 'fold': {
      // A quote shows where the fold ends, unless a closing fence does.
      const body = piece.children.at(-1)?.type === 'code' ? piece.children : quoted(piece.children);
      return spellAll([paragraph({ text: `▸ ${piece.title}`, bold: true }), ...body]);
    }
  }
}

function spellItem({ checked, spans, children }: Item, { start }: List, index: number): string {
  const marker = start === undefined ? '- ' : `${Math.min(start + index, 999_999_999)}. `;
  const box = checked === undefined ? '' : `[${checked ? 'x' : ' '}] `;
  const text = box + spellLines(spans);

  // Only a list that starts with 1 or a bullet, and with words, may follow text without a blank line.
  const rest = spellAll(children);
  const gap = !text || /^(-|1\.) \S/.test(rest) ? '\n' : '\n\n';
  const body = rest ? text + gap + rest : text;
  return marker + body.replace(/\n(?!\n)/g, `\n${' '.repeat(marker.length)}`);
}

function backticksAround(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

function spellLine(spans: Span[]): string {
  return spellSpans(spans.map((span) => ({ ...span, text: span.text.replaceAll('\n', ' ') }))).trim();
}

/** Whatever would start a block at the start of a line is escaped. */
function spellLines(spans: Span[]): string {
  const lines = spellSpans(spans)
    .split('\n')
    .map((line) => line.trimEnd().replace(/^[ \t]+/, ''));
  return lines
    .filter(Boolean)
    .map((line) =>
      line.replace(/^(?:[>#+=|:-]|(\d+)([.)])(?=\s|$))/, (mark, digits = '', dot = mark) => `${digits}\\${dot}`),
    )
    .join('  \n');
}

/** Markdown cannot spell every emphasis, such as one that ends in a comma inside a word. The words come first. */
function spellSpans(all: Span[]): string {
  const spans = all.filter((span) => span.text);
  const styled = wrap(spans, ['href', 'strike', 'bold', 'italic']);
  if (!spans.some((span) => span.bold || span.italic || span.strike)) return styled;

  const bare = wrap(spans, ['href']);
  const letters = (markdown: string) =>
    (reader.parseInline(markdown, {})[0]?.children ?? [])
      .map(({ content }) => content)
      .join('')
      .replace(/\s+/g, '');

  // Parsers disagree on four asterisks in a row.
  const isSound = !styled.includes('****') && letters(styled) === letters(bare);
  return isSound ? styled : bare;
}

const delimiters = { strike: '~~', bold: '**', italic: '*' };
type Style = keyof typeof delimiters | 'href' | 'code';

/** Spells neighbours that share the first style together, with the other styles inside. */
function wrap(spans: Span[], [style = 'code', ...inner]: Style[]): string {
  const runs: Span[][] = [];
  for (const span of spans) {
    const run = runs.at(-1);
    if (run && (run[0]?.[style] || false) === (span[style] || false)) run.push(span);
    else runs.push([span]);
  }

  const spellRun = (run: Span[]) => {
    const value = run[0]?.[style];
    if (style === 'code') return value ? inlineCode(plainText(run)) : escaped(plainText(run), Boolean(run[0]?.href));

    const text = wrap(run, inner);
    const core = text.trim();
    if (!value || !core) return text;

    const marked = style === 'href' ? link(core, String(value)) : delimiters[style] + core + delimiters[style];
    return text.slice(0, text.length - text.trimStart().length) + marked + text.slice(text.trimEnd().length);
  };

  // An exclamation mark before a link would make it an image.
  const guard = (text: string, index: number) =>
    style === 'href' && runs[index + 1] ? text.replace(/!$/, '\\!') : text;
  return runs.map(spellRun).map(guard).join('');
}

function link(text: string, href: string): string {
  return `[${text}](${href.replace(/[\\()]|&(?=#?\w+;)/g, '\\$&').replaceAll('|', '%7C')})`;
}

function inlineCode(text: string): string {
  const ticks = backticksAround(text, 1);
  const padding = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return ticks + padding + text.replaceAll('\n', ' ') + padding + ticks;
}

// An underscore inside a word means nothing. Notion makes an equation of what stands between dollar signs.
const meaningful = /[\\`*[\]<~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w+;)/gu;

function escaped(text: string, isLink: boolean): string {
  const safe = text.replace(meaningful, '\\$&');
  if (isLink || !/:\/\/|www\./i.test(text)) return safe;

  // A bare address swallows any backslash in it and any mark that follows, so there it must not look like one.
  return safe.replace(/\S+/g, (word, start: number) =>
    word.includes('\\') || start + word.length === safe.length ? word.replace(/:(?=\/\/)|(?<=www)\./gi, '\\$&') : word,
  );
}
