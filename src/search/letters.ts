// What counts as a letter and as the start of a word. The index and the check of a hit must agree on both.

/** Scripts in which spaces do not set words apart, so that a match may start and end at any character. */
export const unspaced = String.raw`[[\p{L}\p{N}\p{M}]&&[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]]`;
export const letter = String.raw`[[\p{L}\p{N}\p{M}]--${unspaced}]`;

/** Where a word starts inside a name such as `RWMutex` or `userID`. Base64 has few such places. */
export const camelCaseBreak = '(?<=[A-Za-z0-9])(?=[A-Z][a-z]{2})|(?<=[a-z]{3})(?=[A-Z])';

/** JSON's way to write a line end or a tab, whose letter is no part of the word after it. */
export const jsonEscape = String.raw`\\[nrt]`;

/** Offsets into a text, the end not included. */
export type TextRange = [start: number, end: number];

// One character beyond ASCII, with the kana marks or Hangul letters that compose with it.
const beyondAscii = /[^\0-\x7f](?:[\u1160-\u11ff]|[\u3099-\u309a])*/gu;
const normalForms = new Map<string, string>();

/** Without accents, with full-width letters and ligatures spelled out, and with a typewriter's quotes and dashes. */
export function normalise(text: string): string {
  return text.replace(beyondAscii, normalForm);
}

function normalForm(character: string): string {
  const form =
    normalForms.get(character) ??
    character
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]/g, '')
      .normalize()
      .replace(/[‘’‚‛ʼ′]/g, "'")
      .replace(/[“”„‟«»]/g, '"')
      .replace(/[‐‒−]/g, '-')
      .replace(/[–—―]/g, '--');

  normalForms.set(character, form);
  return form;
}

/** Keeps the length of a normalised text. */
export function lowerCase(normalised: string): string {
  return normalised.toLowerCase().replaceAll('ς', 'σ');
}

/** Carries ordered ranges of `normalise(text)` over to `text`. */
export function inOriginal(text: string, ranges: TextRange[]): TextRange[] {
  const characters = text.matchAll(beyondAscii);
  let next = characters.next().value;
  let shift = 0;
  let reached = 0;

  const original = (offset: number) => {
    for (; next; next = characters.next().value) {
      const { length } = normalForm(next[0]);
      if (next.index - shift + Math.min(length, 1) > offset) break;
      shift += next[0].length - length;
      reached = next.index + next[0].length;
    }
    return Math.max(offset + shift, reached);
  };

  return ranges
    .map(([start, end]): TextRange => [original(start), original(end)])
    .filter(([start, end]) => start < end);
}
