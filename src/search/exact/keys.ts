import { camelCaseBreak, jsonEscape, letter, lowerCase, normalise, unspaced } from '../letters.ts';

/** What the line index lists lines under: a word, the tail of a camel-case name, or two Chinese characters. */
export interface Key {
  text: string;
  /** How many words come before it. Each Chinese or Japanese character counts as one. */
  position: number;
}

/** Stands for the keys that start with `text` and that it accepts. */
export interface KeyLookup extends Key {
  accepts(key: string): boolean;
  /** No longer key is accepted, so fewer files have to be fetched. */
  isWhole: boolean;
}

/** Longer words are told apart when hits are checked. */
export const longestKey = 18;

// A word, or a character with the one after it: so any stretch of Chinese or Japanese is found without a dictionary.
const words = new RegExp(`(${letter}+)|${unspaced}(?=(${unspaced})?)`, 'gv');
const isEscape = new RegExp(jsonEscape);
const camelCaseBreaks = new RegExp(camelCaseBreak, 'g');
const simpleWord = /^[A-Z]?[a-z0-9]+$/;

const keyOf = (word: string) => lowerCase(word.slice(0, longestKey));

/** A key for each place in a text where a match may start. */
export function keysOf(text: string): Key[] {
  if (simpleWord.test(text)) return [{ text: keyOf(text), position: 0 }];

  return [...normalise(text).matchAll(words)].flatMap((match, position) => {
    const { 0: start, 1: word = '', 2: next = '', index, input } = match;
    const tails = Array.from(word.matchAll(camelCaseBreaks), ({ index }) => word.slice(index, index + longestKey));
    if (word.length > 1 && isEscape.test(input.charAt(index - 1) + word.charAt(0))) tails.push(word.slice(1));

    return [start + next, ...tails].map((part) => ({ text: keyOf(part), position }));
  });
}

/** Any line that holds this normalised text has these keys, as many words apart. */
export function lookupsFor(text: string, endsAtWordEnd: boolean): KeyLookup[] {
  return [...text.matchAll(words)].map(({ 0: start, 1: word, 2: next = '', index }, position) => {
    const key = keyOf(start + next);
    const isWhole = word ? endsAtWordEnd || index + word.length < text.length : next !== '';
    return { text: key, position, isWhole, accepts: (other) => !isWhole || other === key };
  });
}
