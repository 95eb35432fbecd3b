import { escapeRegExp } from '../../model/text.ts';
import { type KeyLookup, longestKey, lookupsFor } from '../exact/keys.ts';
import { stemOf, stopWords } from '../language.ts';
import { camelCaseBreak, jsonEscape, letter, lowerCase, normalise, type TextRange, unspaced } from '../letters.ts';

/** One thing that a query asks for. */
export interface Term {
  /**
   * A `word` matches in any of its forms, and Pagefind ranks by it. The other kinds match exactly, and a result must
   * have each one that is `quoted`.
   */
  kind: 'word' | 'exact' | 'quoted';
  /** Normalised, in the case in which it was typed. */
  text: string;
  /** Every line that has the term has these keys. For a word the reverse holds too. */
  lookups: KeyLookup[];
  findIn(text: SearchedText): Generator<TextRange>;
}

/** A text in the two forms that terms are matched against, which are equally long. */
export interface SearchedText {
  normalised: string;
  lower: string;
}

export function searchedText(text: string): SearchedText {
  const normalised = normalise(text);
  return { normalised, lower: lowerCase(normalised) };
}

const wordEdge = new RegExp(`(?<!${letter})|(?!${letter})`, 'vy');
const innerEdge = new RegExp(`${camelCaseBreak}|(?<=${jsonEscape})`, 'y');
const letters = new RegExp(`${letter}{1,${longestKey}}`, 'vy');
const endsInOneLetter = new RegExp(`(?<!${letter})${letter}$`, 'v');
const startsUnspaced = new RegExp(`^${unspaced}`, 'v');

function isAt(edge: RegExp, { normalised }: SearchedText, index: number): boolean {
  edge.lastIndex = index;
  return edge.test(normalised);
}

const startsWord = (text: SearchedText, index: number) => isAt(wordEdge, text, index) || isAt(innerEdge, text, index);

/** Matches the word's forms, and with `asPrefix` also the longer words that start with it. */
export function wordTerm(text: string, asPrefix: boolean): Term {
  const word = lowerCase(text);
  const stem = stemOf(word);

  // All forms start with the stem, but for its last vowel: `query` and `queries`, `hope` and `hoping`.
  let start = stem.replace(/(?<=..)[eiy]$/, '');
  while (start.length > 1 && !word.startsWith(start)) start = start.slice(0, -1);

  const isForm = (key: string) => key === word || stemOf(key) === stem;
  const accepts = (key: string) => (asPrefix && key.startsWith(word)) || isForm(key);

  return {
    kind: 'word',
    text,
    lookups: [{ text: start, position: 0, isWhole: false, accepts }],

    *findIn(searched) {
      for (let at = searched.lower.indexOf(start); at >= 0; at = searched.lower.indexOf(start, at + 1)) {
        letters.lastIndex = at;
        const key = startsWord(searched, at) && letters.exec(searched.lower)?.[0];
        if (key && accepts(key)) yield [at, at + (isForm(key) ? key : word).length];
      }
    },
  };
}

const mostLookups = 6;

/** Redaction turns such a folder into `~`. */
const homeFolder = /((?:\b[a-z]:|\/mnt\/[a-z]|\B)[\\/]+(?:users|home)[\\/]+[^\s\\/'"]+|\B\/root\b)/;

// A space also stands for Markdown emphasis around it, which a reader of a tool's answer never saw.
const gap = '[*_`]{0,3}[^\\S\\n]+[*_`]{0,3}';

/** Matches the text as it is, in any case, and whichever quotes, dashes and home folder the page has. */
export function exactTerm(text: string, kind: 'exact' | 'quoted'): Term {
  const lower = lowerCase(text);

  // Most text may stop inside a word, as the start of a hash does. A flag such as `-p` or a status code may not.
  const endsAtWordEnd = kind === 'quoted' || /^\d{1,4}$/.test(lower) || endsInOneLetter.test(lower);

  // The odd parts are home folders.
  const parts = lower.split(homeFolder);
  const source = parts.map((part, index) => (index % 2 ? `(?:~|${patternOf(part)})` : patternOf(part)));
  const pattern = new RegExp(source.join(''), 'g');

  const certain = parts.filter((_, index) => index % 2 === 0).reduce((a, b) => (b.length > a.length ? b : a));
  const lookups = lookupsFor(certain, endsAtWordEnd && lower.endsWith(certain));

  // A home folder alone would match every `~`, so it is taken as it is.
  if (lookups.length === 0 && parts.length > 1) lookups.push(...lookupsFor(lower, endsAtWordEnd));

  return {
    kind,
    text,
    lookups: mostSelective(lookups),

    *findIn(searched) {
      for (let from = 0; ;) {
        pattern.lastIndex = from;
        const match = pattern.exec(searched.lower);
        if (!match) return;

        const [start, end] = [match.index, pattern.lastIndex];
        const fits = startsWord(searched, start) && (!endsAtWordEnd || isAt(wordEdge, searched, end));
        if (fits) yield [start, end];
        from = fits ? Math.max(end, start + 1) : start + 1;
      }
    },
  };
}

function patternOf(text: string): string {
  const hasMoreThanBackticks = /[^`]/.test(text);

  return text.replace(/\s+|`+|-+|[^]/g, (part) => {
    if (/\s/.test(part)) return gap;
    // The index has a reply's code without its backticks, which a query that was copied from the source still has.
    if (part.startsWith('`')) return hasMoreThanBackticks ? '`{0,3}' : part;
    if (part === '-') return '--?';
    return part === '"' || part === "'" ? `["']` : escapeRegExp(part);
  });
}

/** Short and common words stand on very many lines, which costs much to fetch and rules out little. */
function mostSelective(lookups: KeyLookup[]): KeyLookup[] {
  const isSelective = ({ text }: KeyLookup) => !stopWords.has(text) && (text.length > 2 || startsUnspaced.test(text));
  const selective = lookups.filter(isSelective);

  return (selective.length >= 2 ? selective : lookups)
    .toSorted((a, b) => b.text.length - a.text.length)
    .slice(0, selective.length >= 2 ? mostLookups : 3);
}
