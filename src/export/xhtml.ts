import { escapeXml } from '../model/text.ts';
import { type Code, type Item, type Piece, type Span, withoutPathLinks } from './pieces.ts';

/** The two pieces that differ between Confluence's storage format and HTML for the clipboard. */
export interface Dialect {
  code(code: Code): string;
  /** The title is plain text, and the body is spelled already. */
  fold(title: string, body: string): string;
}

export function toXhtml(pieces: Piece[], dialect: Dialect): string {
  return pieces.map((piece) => spell(piece, dialect)).join('\n');
}

const element = (tag: string, content: string) => `<${tag}>${content}</${tag}>`;

function spell(piece: Piece, dialect: Dialect): string {
  switch (piece.type) {
    case 'heading':
      return element(`h${piece.level}`, spellSpans(piece.spans));
    case 'paragraph':
      return element('p', spellSpans(piece.spans));
    case 'code':
      return dialect.code(piece);
    case 'quote':
      return element('blockquote', toXhtml(piece.children, dialect));
    case 'list': {
      const items = piece.items.map((item) => spellItem(item, dialect)).join('');
      if (piece.start === undefined) return element('ul', items);
      return piece.start === 1 ? element('ol', items) : `<ol start="${piece.start}">${items}</ol>`;
    }
    case 'table': {
      const cells = (row: Span[][], tag: string) => row.map((cell) => element(tag, element('p', spellSpans(cell))));
      const rows = piece.rows.map((row, index) => element('tr', cells(row, index === 0 ? 'th' : 'td').join('')));
      return element('table', element('tbody', rows.join('')));
    }
    case 'rule':
      return '<hr/>';
    case 'fold':
      return dialect.fold(piece.title, toXhtml(piece.children, dialect));
  }
}

/** A box is a character: Confluence's own task lists would turn an agent's plan into people's tasks. */
function spellItem({ checked, spans, children }: Item, dialect: Dialect): string {
  const box = checked === undefined ? '' : checked ? '☑ ' : '☐ ';
  return element('li', element('p', box + spellSpans(spans)) + toXhtml(children, dialect));
}

const styleTags = [
  ['code', 'code'],
  ['italic', 'em'],
  ['bold', 'strong'],
  ['strike', 's'],
] as const;

function spellSpans(spans: Span[]): string {
  return withoutPathLinks(spans)
    .filter((span) => span.text)
    .map((span) => {
      const text = escapeXml(span.text).replaceAll('\n', '<br/>');
      const styled = styleTags.reduce((inner, [style, tag]) => (span[style] ? element(tag, inner) : inner), text);
      return span.href ? `<a href="${escapeXml(span.href)}">${styled}</a>` : styled;
    })
    .join('');
}
