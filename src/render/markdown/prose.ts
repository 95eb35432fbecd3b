/**
 * Markdown or a prompt as read once for the page and every export. What is a mark and what is text has been decided,
 * so whoever draws this only chooses a look.
 */
export type Prose =
  /** The spaces of a `verbatim` paragraph count, and the columns of a `preformatted` one too. */
  | { type: 'paragraph'; children: Inline[]; spacing?: 'verbatim' | 'preformatted' }
  | { type: 'heading'; depth: number; children: Inline[] }
  | { type: 'quote'; children: Prose[] }
  | List
  | Table
  | { type: 'listing'; text: string; label: string }
  | { type: 'rule' }
  /** Lines of HTML with at least one honoured tag. */
  | { type: 'html'; children: Inline[] }
  /** A whole text that is past the limits. */
  | { type: 'plain'; text: string };

export interface List {
  type: 'list';
  /** The first number of a numbered list. */
  start: number | undefined;
  items: Item[];
}

export interface Item {
  checked?: boolean;
  children: Prose[];
}

/** The first row is the header, and all rows are as wide. */
export interface Table {
  type: 'table';
  align: (string | undefined)[];
  rows: Inline[][][];
}

export type Inline =
  /** A line feed in it is a line break. */
  | { type: 'text'; text: string }
  | { type: 'code'; text: string }
  | { type: 'bold' | 'italic' | 'strike'; children: Inline[] }
  /** Always to the web. */
  | { type: 'link'; href: string; isImage?: boolean; children: Inline[] }
  /** What a link says beside its label: a title, or a target that cannot be followed from here. */
  | { type: 'aside'; text: string }
  /** An honoured HTML tag. */
  | { type: 'tag'; source: string }
  /** Part of a prompt that looks like Markdown. It keeps its marks. */
  | { type: 'typed'; look: 'heading' | 'item' | 'bold'; children: Inline[] };

export const proseLimits = { characters: 250_000, depth: 40, address: 2000 };

export const text = (text: string): Inline => ({ type: 'text', text });

export function textOf(nodes: Inline[]): string {
  return nodes.map((node) => ('text' in node ? node.text : 'children' in node ? textOf(node.children) : '')).join('');
}

/** One relative, malformed or very long link would fail a whole write to Notion. */
export function isWebAddress(target: string): boolean {
  return /^https?:\/\//i.test(target) && URL.canParse(target) && new URL(target).href.length <= proseLimits.address;
}
