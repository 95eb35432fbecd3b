import type { Facet } from '../model/filters.ts';
import { hump, letter, lower, plain, type Term, unspaced } from './match.ts';

// Pagefind gets tokens of our own making, in a–z and 0–9, which its tokeniser leaves as they are. Each has an end
// mark, so that a whole word can be asked for, and so that Pagefind finds no shorter word to fall back to.
const endMark = 'qz';

/** Longer words are told apart when hits are checked. */
const longestWord = 16;

const runs = new RegExp(`(${letter}+)|${unspaced}+`, 'gv');
const humps = new RegExp(hump, 'g');

// Far quicker than `runs`, and never cuts through one.
const roughWords = /[A-Za-z0-9\x80-\uffff]+/g;

/** Keeps prefixes: the code of a word starts with the code of its start. */
function encode(text: string): string {
  return text.replace(/[^a-pr-z0-9]/g, (unit) =>
    unit === 'q' ? 'qq' : `q${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const startToken = (word: string) => encode(word.slice(0, longestWord));
const wholeToken = (word: string) => startToken(word) + endMark;

/** Each character with the one after it: any stretch of Chinese or Japanese is found without a dictionary. */
function pairsOf(run: string): string[] {
  return [...run].map((character, index, all) => character + (all[index + 1] ?? ''));
}

// Most words have been met a moment before.
const recentTokens = new Map<string, string[]>();
const mostRecent = 30_000;

/** The distinct tokens of some texts. */
export function tokensOf(texts: string[]): Set<string> {
  if (recentTokens.size > mostRecent) recentTokens.clear();
  const tokens = new Set<string>();

  for (const rough of new Set(texts.join('\n').match(roughWords))) {
    // A long match is a view on its text, all of which it would keep in memory. A clone is not.
    for (const token of recentTokens.get(rough) ?? remember(structuredClone(rough))) tokens.add(token);
  }
  return tokens;
}

function remember(rough: string): string[] {
  const tokens = Array.from(wordsOf(plain(rough)), (word) => wholeToken(lower(word)));
  recentTokens.set(rough, tokens);
  return tokens;
}

/** What follows each place where a match may start. */
function* wordsOf(plainText: string): Generator<string> {
  for (const [run, word] of plainText.matchAll(runs)) {
    if (word === undefined) {
      yield* pairsOf(run);
    } else {
      yield word;
      for (const { index } of word.matchAll(humps)) yield word.slice(index, index + longestWord);
    }
  }
}

/** What to ask Pagefind for: any text that holds the terms has a token that starts with each. Likely rarest first. */
export function tokensWanted(terms: Term[]): string[] {
  const tokens = terms.flatMap(({ text, quoted }) =>
    [...text.matchAll(runs)].flatMap(({ 0: run, 1: word, index }) => {
      if (word !== undefined) return quoted || index + word.length < text.length ? wholeToken(word) : startToken(word);

      const pairs = pairsOf(run).slice(0, -1);
      return pairs.length > 0 ? pairs.map(wholeToken) : startToken(run);
    }),
  );

  return [...new Set(tokens)].sort((a, b) => b.length - a.length);
}

/** Pagefind's filters for some values of each facet. */
export function encodeFacets(facets: [Facet, string[]][]): [Facet, string[]][] {
  return facets.filter(([, values]) => values.length > 0).map(([facet, values]) => [facet, values.map(encode)]);
}
