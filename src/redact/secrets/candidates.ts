import { anyOf, characterTable, codeUnitsOf, matchAt } from '../patterns.ts';
import { appearanceOf, isRandom, type Appearance } from './appearance.ts';
import { isPlaceholder } from './values.ts';

/** A word that looks like a credential. */
export interface Candidate {
  start: number;
  value: string;
  appearance: Appearance;
  /** The text on its line, as far as a secret word may stand from it. */
  before: string;
  after: string;
}

const reach = 120;

// The first bit is that of every character of a word.
const traits = characterTable([/[\w!#$%&*+./?@^~-]/, /[A-Za-z]/, /[A-Z]/, /\d/, /[!#$%@^]/, /\//, /[_./-]/]);
const letterBit = 2;
const capitalBit = 4;
const digitBit = 8;
const symbolBit = 16;
const slashBit = 32;
const separatorBit = 64;

// Latin letters with accents.
traits.fill(1 | letterBit, 0xc0, 0x180);

/** What is joined to a value and is not part of it: emphasis, a short option, or a login and its separator. */
const lead = /^(?:\*\*|-h?[pP](?=.*[A-Z\d])|(?:admin|root|user|test|demo)\/|[a-z]{2,16}%(?=[A-Za-z]{3}|\w{8}))/;
const padding = /={1,2}(?![\w=$]|["'][\w$/#{])/y;

/** A generated password may hold brackets and punctuation, which end any other word. */
const punctuated = /(?<=(?<![!#-&(-_a-~])([!#-&(-_a-~]{0,40}))[!#-&(-_a-~]{1,40}(?![!#-&(-_a-~])/y;
const punctuation = new Set('()[]{}<>;,|=:');
const innerPunctuation = /[A-Za-z\d][^\w\s]?[()[\]{}<>;,|][^\w\s]?[A-Za-z\d]/;
const minified = /^[\w.-]*[a-z]{3}\w*[=:([<,;|]|^\W|\|\w+\||[(,;|]\W*$|\.\w+\(|\w\(\w*\)|^\D*$/;

/** A name and its value, a call, a URL, markup or a path, and a plain word with the punctuation of a sentence. */
const structured =
  /(?:^|\W)[A-Za-z]?[a-z_-]{3,}\d*[=:([<]|^\W*[A-Z_]{4,}[=:]|:\/\/|<\/|\\|\[REDACTED|^[([{<*]*[\w+/.~-]+[\W_]*$/;

/** What stands on either side of a whole string, or of a value that ends its line. */
const setOff = /^(["'`])\1$|^[^"'`]?(?:\n|[^\0-\x7f])?$/;

function scrambledAt(text: string, position: number): { start: number; value: string } | undefined {
  const match = matchAt(punctuated, text, position);
  const value = match ? (match[1] ?? '') + match[0] : '';
  if (value.length < 10 || structured.test(value) || !/[a-z]/.test(value) || !/[A-Z]/.test(value)) return undefined;

  const start = position - (match?.[1]?.length ?? 0);
  const isSetOff = setOff.test((text[start - 1] ?? ' ') + text.charAt(start + value.length));
  const isScrambled =
    (isSetOff && /[!#$%&*?@^]/.test(value)) || (innerPunctuation.test(value) && !minified.test(value));
  return isScrambled && isRandom(value) ? { start, value } : undefined;
}

const ownLabel =
  /(?:(?:^|[,;{(&?|>]|\s-|\s\s)\s?["']?([\w.-]{1,40})["']?: +|(?<![\w.-])([\w.-]{1,40})["']?(?: {0,20}=>? ?|":)|--([\w-]{1,40}) |<([\w:.-]{1,40})>)["'`]?$/;

/** Words that say that what follows is public, or only identifies something. */
const identifying = anyOf(
  [
    /(?:\b(?:commit|sha\d*|md5|hash|digest|checksum|fingerprint|trace|request|session|job|run|build|revision|version|branch|tag|address|container|pod|ssh-\w+|uuid|etag|nonce|named?|called|file|model|template|h1)|[\W_]ids?|public key|pubkey)(?: is)?[^\w(,]{1,4}$/,
    /(?:\b(?:cache|idempotency|partition|object|rsa|gpg|pgp|host)\b[^.,]{0,30}key|@)\W{0,3}$|base64,$|\/[\w.-]+\.[a-z]{1,4}": "$/,
  ],
  'i',
);

/** The kind in a marker, also in one that is cut off, is no secret word. */
const withoutMarkers = (text: string) =>
  text.includes(']') ? text.replace(/(?<=REDACTED:)[a-z-]+|^[A-Z:]*[a-z-]+(?=\])/g, '') : text;

function valueIn(text: string, wordStart: number, wordEnd: number) {
  const word = text.slice(wordStart, wordEnd);

  const next = text.charAt(wordEnd);
  if (punctuation.has(next) || punctuation.has(text.charAt(wordStart - 1))) {
    const scrambled = scrambledAt(text, wordStart);
    if (scrambled) return { ...scrambled, appearance: 'scrambled' as const };
  }

  const isCalled = next === '(' && text.charCodeAt(wordEnd + 1) < 128;
  if (isCalled || text[wordStart - 1] === '\\' || word.startsWith('//')) return undefined;

  const skipped = word.length < 60 ? (lead.exec(word)?.[0].length ?? 0) : 0;
  const tail =
    (next === '=' || next === ';' ? /&\w{1,40}$/ : /@\/\w*$|[.?]{1,3}(?:\*\*)?$|\*\*[.?]?$/).exec(
      word.slice(-50),
    )?.[0] ?? '';
  const padded = next === '=' && !tail ? (matchAt(padding, text, wordEnd)?.[0] ?? '') : '';
  const value = word.slice(skipped, word.length - tail.length) + padded;
  const appearance = appearanceOf(value);
  return appearance && { start: wordStart + skipped, value, appearance };
}

function candidateAt(text: string, wordStart: number, wordEnd: number): Candidate | undefined {
  const found = valueIn(text, wordStart, wordEnd);
  if (!found) return undefined;

  const { start, value, appearance } = found;
  const earlier = text.slice(Math.max(0, start - reach), start);
  const later = text.slice(start + value.length, start + value.length + reach);
  const before = withoutMarkers(earlier.slice(earlier.lastIndexOf('\n') + 1));
  const after = withoutMarkers(later.split('\n', 1)[0] ?? '');

  return { start, value, appearance, before, after };
}

/** Its own name, as a field, an attribute or a long option has one. */
export const labelOf = ({ before }: Candidate) => ownLabel.exec(before.slice(-70))?.slice(1).find(Boolean);

/** It is itself a name or a placeholder, or the word before it says that it is public. */
export function isHarmless({ value, appearance, before, after }: Candidate): boolean {
  // A checksum and its file.
  if (appearance === 'hex' && before === '' && /^ [ *]\S+$/.test(after)) return true;
  return (
    /^["']?(?:=|: ?(?:[[{\d]|["'](?!,?$)))/.test(after) || identifying.test(before.slice(-50)) || isPlaceholder(value)
  );
}

/** It has letters, and a digit, a symbol or many capitals. Few words are like that. */
function isOdd(units: Uint16Array, start: number, end: number): boolean {
  let all = 0;
  let letters = 0;
  let capitals = 0;
  let humps = 0;
  let innerSymbols = 0;

  for (let position = start, previous = 0; position < end; position++) {
    const bits = traits[units[position] as number] as number;
    all |= bits;
    if (bits & letterBit) letters++;
    if (bits & capitalBit) capitals++;
    if (bits & capitalBit && (previous & (letterBit | capitalBit)) === letterBit) humps++;
    if (bits & symbolBit && position > start) innerSymbols++;
    previous = bits;
  }

  // With slashes it is a path, unless it has as many capitals as base64, or is as short as a login and a password.
  const size = end - start;
  if (letters < (size <= 14 && !(all & separatorBit) ? 1 : 3) || (all & slashBit && size > 26 && capitals * 6 < size))
    return false;
  return (all & digitBit) !== 0 || innerSymbols > 0 || (size >= 10 && humps > 1 && capitals * 4 > size);
}

/** The start and end of each word with a digit, a symbol, or capitals that follow each other closely. */
function mixedWords(units: Uint16Array, length: number, table: Uint8Array): number[] {
  const edges = [];
  const capital = capitalBit;
  const digitOrSymbol = digitBit | symbolBit;

  for (let position = 0; position < length; position++) {
    // A bit for each of the last characters says whether it was a capital. Branches would be slower.
    for (let capitals = 0; position < length; position++) {
      const bits = table[units[position] as number] as number;
      capitals = (capitals << 1) | (bits & capital);
      const closeCapital = ~(capitals >> 1) & ((capitals >> 2) | (capitals >> 3)) & capital;
      if (bits & (digitOrSymbol | closeCapital)) break;
    }
    if (position === length) break;

    let start = position;
    while (start > 0 && table[units[start - 1] as number]) start--;
    while (table[units[position] as number]) position++;
    if (position - start >= 6) edges.push(start, position);
  }

  return edges;
}

export function candidatesIn(text: string): Candidate[] {
  const units = codeUnitsOf(text);
  const edges = mixedWords(units, text.length, traits);
  const candidates = [];

  for (let edge = 0; edge < edges.length; edge += 2) {
    const start = edges[edge] as number;
    const end = edges[edge + 1] as number;
    const candidate = isOdd(units, start, end) && candidateAt(text, start, end);
    if (candidate) candidates.push(candidate);
  }

  return candidates;
}
