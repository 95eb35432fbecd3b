/** A run of text in one style. A line feed in it is a line break. */
export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  /** Absolute http(s), or a path on our own site while its address is unknown. */
  href?: string | undefined;
}

export interface Paragraph {
  type: 'paragraph';
  spans: Span[];
}

export interface Code {
  type: 'code';
  text: string;
  language?: string | undefined;
}

export interface List {
  type: 'list';
  /** The first number of a numbered list. */
  start?: number | undefined;
  items: Item[];
}

export interface Item {
  checked?: boolean | undefined;
  spans: Span[];
  children: Nestable[];
}

/** All that a list item or a quote may hold. Confluence Cloud's editor allows no more. */
export type Nestable = Paragraph | Code | List;

export type Flow =
  | Nestable
  | { type: 'heading'; level: number; spans: Span[] }
  | { type: 'quote'; children: Nestable[] }
  /** The first row is the header, and all rows are as wide. */
  | { type: 'table'; rows: Span[][][] }
  | { type: 'rule' };

/** Folds never nest. */
export interface Fold {
  type: 'fold';
  title: string;
  children: Flow[];
}

export type Piece = Flow | Fold;

/** A session as a document. Its text holds no character that XML or a terminal would refuse. */
export interface Outline {
  title: string;
  head: Piece[];
  turns: Piece[][];
  closing: Piece[];
}

export function piecesOf({ head, turns, closing }: Outline): Piece[] {
  return [...head, ...turns.flat(), ...closing];
}

export function paragraph(...spans: Span[]): Paragraph {
  return { type: 'paragraph', spans };
}

export function heading(level: number, text: string): Flow {
  return { type: 'heading', level, spans: [{ text }] };
}

export function bullets(lines: Span[][]): List[] {
  return lines.length === 0 ? [] : [{ type: 'list', items: lines.map((spans) => ({ spans, children: [] })) }];
}

/** Quotes the running text. Code and tables stay outside, where every target shows them best. */
export function quoted(pieces: Flow[]): Flow[] {
  const result: Flow[] = [];

  for (const piece of pieces) {
    const last = result.at(-1);
    if (piece.type === 'code' || piece.type === 'table') result.push(piece);
    else if (last?.type === 'quote') for (const child of nestable(piece)) last.children.push(child);
    else result.push({ type: 'quote', children: [...nestable(piece)] });
  }

  return result;
}

/** The same words, in pieces that may stand inside a list item or a quote. */
export function nestable(piece: Flow): Nestable[] {
  switch (piece.type) {
    case 'heading':
      return [{ type: 'paragraph', spans: piece.spans.map((span) => ({ ...span, bold: true })) }];
    case 'quote':
      return piece.children;
    case 'table':
      return bullets(piece.rows.map((row) => row.flatMap((cell) => [{ text: ' | ' }, ...cell]).slice(1)));
    case 'rule':
      return [paragraph({ text: '———' })];
    default:
      return [piece];
  }
}

export function plainText(spans: Span[]): string {
  return spans.map((span) => span.text).join('');
}

/** A wiki cannot follow a path on our site, so it gets the path as text. */
export function withoutPathLinks(spans: Span[]): Span[] {
  return spans.map(({ href, ...span }) => {
    if (!href?.startsWith('/')) return { ...span, href };
    return span.text === href ? span : { ...span, text: `${span.text} (${href})` };
  });
}
