import { longestKey } from '../exact/keys.ts';
import { segmentWords, stopWords } from '../language.ts';
import { inOriginal, letter, lowerCase, normalise, type TextRange, unspaced } from '../letters.ts';
import { exactTerm, searchedText, type Term, wordTerm } from './terms.ts';

export interface Query {
  /** As typed. */
  text: string;
  terms: Term[];
  /** The whole query as exact text, where that is more than its one term. A line that has it is the best of hits. */
  whole?: Term;
}

/** Of a longer query, such as a pasted line, the longest terms count. */
const mostTerms = 12;
const longestQuery = 2000;

/** A shorter word starts too many others, unless it is all that has been typed so far. */
const shortestPrefix = 4;

const phrasesAndTokens = /(?<!\S)"([^"]+)"(?=[,.;:?!]*(?:\s|$))|\S+/g;
/** A line that was copied from a reply's source has these, and the page does not. A glob's stars stay. */
const markdownMarks = /^(?:\*\*|`){1,2}(?=[^*/])|(?<=[^*/])(?:\*\*|`){1,2}(?=[.,:;]?(?:\*\*)?$)/g;
const scriptRuns = new RegExp(`(${unspaced}+)|(?:(?!${unspaced}).)+`, 'gv');
const hasLetter = new RegExp(`${letter}|${unspaced}`, 'v');
const plainWord = new RegExp(String.raw`^[[\p{L}\p{M}]--${unspaced}]{2,${longestKey - 1}}$`, 'v');
const camelCase = /[a-z][A-Z]|[A-Z]{2}[a-z]{2}/;

/** Quotes and stops around a word belong to the sentence that it stands in. */
const withoutPunctuation = (text: string) => text.replace(/^["',、。]{1,3}|["',.;:?!。、]{1,3}$/g, '') || text;

export function parseQuery(text: string): Query {
  // A long dash may stand for one hyphen or for two, as a single hyphen does.
  const normalised = normalise(text.slice(0, longestQuery).replace(/[–—―]/g, '-')).trim();
  const quoted: string[] = [];
  const bare: string[] = [];

  for (const [token, phrase] of normalised.matchAll(phrasesAndTokens)) {
    if (phrase === undefined) bare.push(...partsOf(token === normalised ? token : token.replace(markdownMarks, '')));
    else if (phrase.trim()) quoted.push(phrase.trim());
  }

  const withLetters = bare.filter((part) => hasLetter.test(part));
  const meaningful = withLetters.filter((part) => !stopWords.has(lowerCase(part)));
  const kept = quoted.length > 0 ? meaningful : ([meaningful, withLetters, bare].find(({ length }) => length) ?? []);

  const longest = distinct(kept).sort((a, b) => b.length - a.length);
  const terms = [
    ...distinct(quoted).map((phrase) => exactTerm(phrase, 'quoted')),
    ...longest.map((part) => bareTerm(part, bare.length === 1)),
  ].slice(0, mostTerms);

  const whole = withoutPunctuation(normalised);
  const isOneTerm = terms.length <= 1 && terms.every((term) => term.text === whole || term.kind === 'quoted');
  return {
    text,
    terms: terms.sort((a, b) => normalised.indexOf(a.text) - normalised.indexOf(b.text)),
    ...(!isOneTerm && { whole: exactTerm(whole, 'exact') }),
  };
}

function partsOf(token: string): string[] {
  return [...token.matchAll(scriptRuns)].flatMap(([run, withoutSpaces]) => {
    if (withoutSpaces === undefined) return withoutPunctuation(run).replace(/(?<=^\p{L}{2,})'s$/u, '');

    const words = segmentWords(run);
    return words.length === 0 && run === token ? run : words;
  });
}

const distinct = (texts: string[]) => [...new Map(texts.map((text) => [lowerCase(text), text])).values()];

/** A plain word is taken loosely. Anything that looks like code is taken as it is. */
function bareTerm(text: string, isAlone: boolean): Term {
  const isWord = plainWord.test(text) && !camelCase.test(text);
  return isWord ? wordTerm(text, isAlone || text.length >= shortestPrefix) : exactTerm(text, 'exact');
}

/** Every stretch of `text` that one of the terms matches, in order and without overlaps. */
export function matchRanges(text: string, terms: Term[]): TextRange[] {
  const searched = searchedText(text);
  const found = terms.flatMap((term) => [...term.findIn(searched)]);
  const ranges: TextRange[] = [];

  for (const [start, end] of found.sort((a, b) => a[0] - b[0])) {
    const last = ranges.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else ranges.push([start, end]);
  }

  return searched.normalised === text ? ranges : inOriginal(text, ranges);
}

/** Those of the terms that a text has. */
export function termsIn(text: string, terms: Term[]): Term[] {
  const searched = searchedText(text);
  return terms.filter((term) => !term.findIn(searched).next().done);
}
