import { escapeRegExp } from '../model/regexp.ts';

/** Offsets into a text, the end not included. */
export type Range = [start: number, end: number];

/** A word or a quoted phrase of a query, in the form that `lower(plain(…))` gives. */
export interface Term {
  text: string;
  /** A quoted term ends where a word does. Any other also matches the start of a longer word. */
  quoted: boolean;
  pattern: RegExp;
}

/** Scripts in which spaces do not set words apart, so that a match may start and end at any character. */
export const unspaced = String.raw`[[\p{L}\p{N}\p{M}]&&[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]]`;
export const letter = String.raw`[[\p{L}\p{N}\p{M}]--${unspaced}]`;

/** Where a word starts inside a name such as `RWMutex` or `userID`. Base64 has few such places. */
export const hump = '(?<=[A-Za-z0-9])(?=[A-Z][a-z]{2})|(?<=[a-z]{3})(?=[A-Z])';

/** JSON's way to write a line end or a tab, whose letter is no part of the word after it. */
export const escape = String.raw`\\[nrt]`;

const wordEdge = new RegExp(`(?<!${letter})|(?!${letter})`, 'vy');
const humpEdge = new RegExp(`${hump}|(?<=${escape})`, 'y');

// One character beyond ASCII, with the kana marks or Hangul letters that compose with it.
const foreign = /[^\0-\x7f](?:[\u1160-\u11ff]|[\u3099-\u309a])*/gu;
const plainForms = new Map<string, string>();

// A space in a phrase also stands for Markdown emphasis around it, which a reader of a tool's answer never saw.
const gap = '[*_`]{0,3}[^\\S\\n]+[*_`]{0,3}';

/** Without accents, and with full-width letters and ligatures spelled out. */
export function plain(text: string): string {
  return text.replace(foreign, plainForm);
}

function plainForm(character: string): string {
  const form =
    plainForms.get(character) ??
    character
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]/g, '')
      .normalize();

  plainForms.set(character, form);
  return form;
}

/** Keeps the length of a plain text. */
export function lower(plainText: string): string {
  return plainText.toLowerCase().replaceAll('ς', 'σ');
}

export function parseQuery(query: string): Term[] {
  const terms = new Map<string, Term>();

  for (const [bare, phrase] of lower(plain(query)).matchAll(/["“«]([^"“”«»]+)["”»](?!\S)|\S+/g)) {
    // Quotes and stops around a word belong to the sentence that it was copied from.
    const text = phrase?.trim() ?? (bare.replace(/^["“«]{1,3}|["”»,.;:?!。、]{1,3}$/g, '') || bare);
    // The index has a reply's code without its backticks, which a query that was copied from the source still has.
    const words = text
      .split(/\s+/)
      .map(escapeRegExp)
      .map((word) => (/[^`]/.test(word) ? word.replace(/`+/g, '`{0,3}') : word));

    if (text) terms.set(bare, { text, quoted: phrase !== undefined, pattern: new RegExp(words.join(gap), 'g') });
  }

  return [...terms.values()];
}

/** Where a term stands in a plain text, whose lower-case form the caller may already have. */
export function* occurrences(term: Term, plainText: string, lowerText = lower(plainText)): Generator<Range> {
  const isAt = (edge: RegExp, index: number) => {
    edge.lastIndex = index;
    return edge.test(plainText);
  };

  for (let from = 0; ;) {
    term.pattern.lastIndex = from;
    const match = term.pattern.exec(lowerText);
    if (!match) return;

    const [start, end] = [match.index, term.pattern.lastIndex];
    const fits = (isAt(wordEdge, start) || isAt(humpEdge, start)) && (!term.quoted || isAt(wordEdge, end));
    if (fits) yield [start, end];
    from = fits ? end : start + 1;
  }
}

/** Every stretch of `text` that a term of the query matches, in order and without overlaps. */
export function matchRanges(text: string, query: string): Range[] {
  const plainText = plain(text);
  const lowerText = lower(plainText);
  const found = parseQuery(query).flatMap((term) => [...occurrences(term, plainText, lowerText)]);
  const ranges: Range[] = [];

  for (const [start, end] of found.sort((a, b) => a[0] - b[0])) {
    const last = ranges.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else ranges.push([start, end]);
  }

  return plainText === text ? ranges : inOriginal(text, ranges);
}

/** Carries ordered ranges of `plain(text)` over to `text`. */
function inOriginal(text: string, ranges: Range[]): Range[] {
  const characters = text.matchAll(foreign);
  let next = characters.next().value;
  let shift = 0;
  let reached = 0;

  const original = (offset: number) => {
    for (; next; next = characters.next().value) {
      const { length } = plainForm(next[0]);
      if (next.index - shift + Math.min(length, 1) > offset) break;
      shift += next[0].length - length;
      reached = next.index + next[0].length;
    }
    return Math.max(offset + shift, reached);
  };

  return ranges.map(([start, end]): Range => [original(start), original(end)]).filter(([start, end]) => start < end);
}
