import type { Facet } from '../model/filters.ts';
import { escape, hump, letter, lower, plain, type Term, unspaced } from './match.ts';

export interface Token {
  text: string;
  /** How many words come before it. Each Chinese or Japanese character counts as one. */
  place: number;
}

// Pagefind gets tokens of our own making, in a–z and 0–9, which its tokeniser leaves as they are. Each has an end
// mark, so that a whole word can be asked for, and so that Pagefind finds no shorter word to fall back to.
const endMark = 'qz';

/** Longer words are told apart when hits are checked. */
const longestWord = 16;

// A word, or a character with the one after it: so any stretch of Chinese or Japanese is found without a dictionary.
const words = new RegExp(`(${letter}+)|${unspaced}(?=(${unspaced})?)`, 'gv');
const isEscape = new RegExp(escape);
/** Most words have no humps, and nothing to make plain. */
const simpleWord = /^[A-Z]?[a-z0-9]+$/;
const humps = new RegExp(hump, 'g');

/** Keeps prefixes: the code of a word starts with the code of its start. */
function encode(text: string): string {
  return text.replace(/[^a-pr-z0-9]/g, (unit) =>
    unit === 'q' ? 'qq' : `q${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const startToken = (word: string) => encode(lower(word.slice(0, longestWord)));
const wholeToken = (word: string) => startToken(word) + endMark;

/** A token for each place in a text where a match may start. */
export function tokensOf(text: string): Token[] {
  if (simpleWord.test(text)) return [{ text: wholeToken(text), place: 0 }];

  return [...plain(text).matchAll(words)].flatMap(({ 0: start, 1: word = '', 2: next = '', index, input }, place) => {
    const parts = Array.from(word.matchAll(humps), ({ index }) => word.slice(index, index + longestWord));
    if (word.length > 1 && isEscape.test(input.charAt(index - 1) + word.charAt(0))) parts.push(word.slice(1));

    return [start + next, ...parts].map((part) => ({ text: wholeToken(part), place }));
  });
}

/** Any line that holds the term has tokens that start with these, as many words apart. */
export function tokensWanted({ text, quoted }: Term): Token[] {
  return [...text.matchAll(words)].map(({ 0: start, 1: word, 2: next = '', index }, place) => {
    const isWhole = word ? quoted || index + word.length < text.length : next !== '';
    return { text: (isWhole ? wholeToken : startToken)(start + next), place };
  });
}

/** Pagefind's filters for some values of each facet. */
export function encodeFacets(facets: [Facet, string[]][]): [Facet, string[]][] {
  return facets.filter(([, values]) => values.length > 0).map(([facet, values]) => [facet, values.map(encode)]);
}
