import { wordSet } from '../../model/text.ts';
import { anyOf, matches, memoised } from '../patterns.ts';

/** How a value looks, apart from anything around it. */
export type Appearance =
  /** Generated letters and digits. */
  | 'random'
  /** A hash or an id could look the same. */
  | 'hex'
  /** Spelled as only passwords are; and with brackets too, as minified code also is. */
  | 'strong'
  | 'scrambled'
  /** Words and a number, and those of them that branches, variables and resources are also called. */
  | 'weak'
  | 'name';

/** After each letter, the letters that often follow it within a word. */
const followers = `
  a:bcdfgiklmnprstuvwxy b:aeilorsuy c:acehiklortuy d:abdeiorsuy e:acdefgilmnpqrstvwxy f:aefilortuy g:aeghilnorsu
  h:aeiortu i:abcdefglmnoprstvxz j:aeosu k:aeis l:adeilostuy m:abeimopsu n:acdefgiknostuvy o:abcdfgiklmnoprstuvw
  p:aehiloprstu q:lu r:acdegikmnorstuvy s:acehiklopqstuwy t:acehiloprstuy u:abcdegilmnprst v:aeio w:aehinors x:ept
  y:elmnps z:aeio
`;

const digit = 1;
const lower = 2;
const upper = 3;
const classes = Uint8Array.from({ length: 128 }, (_, code) =>
  [/[^A-Za-z\d]/, /\d/, /[a-z]/, /[A-Z]/].findIndex((pattern) => pattern.test(String.fromCharCode(code))),
);

const pairKey = (first: number, second: number) => ((first & 31) << 5) | (second & 31);
const isCommonPair = new Uint8Array(1 << 10);
for (const entry of wordSet(followers)) {
  for (const next of entry.slice(2)) isCommonPair[pairKey(entry.charCodeAt(0), next.charCodeAt(0))] = 1;
}

/** The share of neighbouring letters and digits that words and numbers have too: 0.25 by chance, 0.8 in a name. */
function naturalShare(value: string): number {
  let pairs = 0;
  let natural = 0;

  for (let index = 1; index < Math.min(value.length, 200); index++) {
    const [first, second] = [value.charCodeAt(index - 1), value.charCodeAt(index)];
    const [from, to] = [classes[first], classes[second]];
    if (!from || !to) continue;

    pairs++;
    if (from === digit || to === digit) natural += +(from === to);
    else if (from === upper || to === lower) natural += isCommonPair[pairKey(first, second)] ?? 0;
  }

  return pairs < 4 ? 1 : natural / pairs;
}

/** Text that no person would have spelled. Short text needs more evidence, as abbreviations are short. */
export function isRandom(value: string): boolean {
  const hasDigit = /\d/.test(value);
  const isMixed = /[a-z][A-Z]/.test(value);
  if (!hasDigit && !isMixed) return false;
  return naturalShare(value) < (value.length >= 20 ? 0.56 : isMixed ? (hasDigit ? 0.55 : 0.5) : 0.4);
}

const technicalWords = wordSet(`
  sha md aes rsa ed x es rs hs ps secp curve argon pbkdf bcrypt scrypt chacha poly blake base utf unicode iso rfc oauth saml http
  tls ssl ipv int uint float bytes win arm amd aarch python py node java net ubuntu debian alpine postgres pg mysql gpt
  min max cve k r socks rule keccak windows react vue angular iphone ios android macos chrome ripemd pkcs crc fido ec
  log web auth h v w port line issue pr step item user id row col page version error code case day
`);

const numberedWord = /([A-Z]{2,}[a-z]*|[A-Z]?[a-z]+|[A-Z])[-_]?\d+/g;

/** A name with a number in it, such as `Ed25519PrivateKey`, `sha256` or `line42`. */
export function isNumberedName(value: string): boolean {
  if (!/^[A-Za-z][\w.-]{0,80}$/.test(value)) return false;

  const numbered = matches(numberedWord, value);
  return (
    numbered.length > 0 &&
    numbered.every(([, word = '']) => technicalWords.has(word.toLowerCase())) &&
    !isRandom(value.replace(numberedWord, ' '))
  );
}

const hex = /^(?:0x)?(?:[a-f\d]{24,}|[A-F\d]{24,})$|^[a-fA-F\d]{8}(?:-[a-fA-F\d]{4}){3}-[a-fA-F\d]{12}$/;
const fileOrHost = /\.[a-z]{1,5}\d?$/;
const notCredential = anyOf([
  // Code: references, operators, and the names that bundlers make.
  /^[$%*.-]|^![a-z]|\?\?|\?void|\.\w+!$|^U\+|^0x|\bthis\.|^&|^_\w*\$|^__|^[@#](?!.*[A-Z].*\d|.*\d.*[A-Z][a-z])|^#[A-Fa-f\d]+$|[=!<>]=.|&&|\+\+$|^\d+\^[a-z]{3}|\?!|^[A-Z\d_-]+(?:\$|-\w+\+\w+)$|%0A|\$[{(]|[!?]\.|\$\d\d?(?:\.|$)|[a-z]![01]$/,
  // Versions, dates, and numbers with units.
  /@[~^v]?\d+(?:\.|$)(?<!@\d{2,8})|\d\.\d+\.\d|\d{4}-\d\d-\d\d|^\d[\d.]*[A-Za-z]{0,3}$/,
  // Addresses, escapes, media types and public ids.
  /@[\w-]+\.[a-z]|\.\w+#|&#\d|%[\dA-F]{2}.*%[\dA-F]{2}|\+(?:xml|json)$|^(?:sha\d+|GHSA)-|^(?:pk|toolu|call|msg|req)_/,
  // An account at a host, and the starts of public keys.
  /^[a-z][\w.-]{2,}@(?!ss)[a-z][a-z\d-]+$|^(?:MIIBIjAN|MIICIjAN|MFkwEw|MIGfMA0|AAAA[BCE]\w{3}a)/,
]);
const wordsAndNumber = /^[A-Za-z]{3,30}(?:[-_.]?[A-Za-z]{2,30}){0,3}[-_.]?\d{1,8}[A-Za-z]{0,12}$/;
const digitsForLetters = /[A-Za-z][013457]{1,2}[a-z]{2}|^(?=.*\d.*\D.*\d).*[A-Za-z][0134][a-z_]|[a-z]0[a-z]/;

/** Generated text that reads as words by chance, and a number before a word. */
const mixedRun = /^(?=.*[a-z])(?=.*\d[A-Za-z]+\d|[A-Z][a-z]{3}.*\d$|\d{3,8}[A-Z][a-z]{3})[A-Za-z\d]{8,40}$/;

const nameLike =
  /^[a-z]+(?:\.|[-_][^A-Z]*$)|^[A-Z_\d-]+$|^[A-Za-z]+\d$|^[a-z]+[A-Z]|^[a-z]+(?:20\d\d|0\d)$|^[A-Z]{2,}[-_\d]|SQL/;

/** Short text of one run, or longer text with a long run or in groups of capitals. */
const generatedText = /^(?=[A-Za-z\d+/]{8,15}=*$|(?=.{16})(?:.*?[A-Za-z\d]{9}|(?:[A-Z\d]{4,6}-){2}))[\w+/.~-]+={0,2}$/;

/** A name with a short suffix from a generator, as pods and bundles have, is still a name. */
const suffixedName = /^(?:[A-Za-z][a-z]{2,20}[-_/.]){1,9}(?:[a-z\d]{1,10}[-_/.]?){1,3}$/;

function judge(value: string): Appearance | undefined {
  if (fileOrHost.test(value.slice(-7)) || !/^[!-~]{6,}$/.test(value) || !/[A-Za-z]/.test(value)) return undefined;
  if (hex.test(value.replace(/^[a-z]{1,4}[-_]/, ''))) return /\d/.test(value) ? 'hex' : undefined;
  if (/^[a-f\d]+$|^[A-Za-z]{1,2}\d{6,12}$|^\d{6,12}[A-Za-z]{1,6}$/.test(value))
    return /\d/.test(value) ? 'name' : undefined;
  if (notCredential.test(value) || /[()[\]{}<>\\|]/.test(value)) return undefined;

  if (generatedText.test(value) && isRandom(value) && !suffixedName.test(value) && !isNumberedName(value))
    return 'random';

  if (value.length > 64 || value.includes('/')) return undefined;
  if (/^[a-z].*[a-z\d]\$[A-Za-z]|%[2-7][\dA-F]/.test(value) && !isRandom(value.replace(/%[2-7][\dA-F]/g, ' ')))
    return undefined;
  if (/^[A-Z](?:[A-Za-z]{7,}|[a-z]+[A-Z][a-z]+)[!#]$/.test(value)) return 'name';
  if (/[!@#$%^&*+?]/.test(value)) {
    const isStrong = /\d/.test(value)
      ? /[A-Za-z].*[A-Za-z].*[A-Za-z]/.test(value)
      : /[a-z][@$][a-z$]/.test(value) || isRandom(value);
    return isStrong && !/^[A-Za-z_.]+[*+%#^&]\d{1,5}$/.test(value.replace(/^(?:[A-Z][a-z]+){1,3}#/, ''))
      ? 'strong'
      : undefined;
  }

  if (!/\d/.test(value) || isNumberedName(value)) return undefined;

  // A phrase from a generator, and digits in place of letters.
  if (/^[A-Z][a-z]{2,}(?:-[a-z]{3,}){1,5}-?\d{1,3}$/.test(value)) return 'strong';
  if (/^[\w-]{8,}$/.test(value) && digitsForLetters.test(value)) {
    return /^[A-Z]\w*(?:[a-z][013][a-z]|[013][a-z]\w*\d$)/.test(value) && !/[Ii]18n|[KkEe][28][se]/.test(value)
      ? 'strong'
      : 'weak';
  }

  if (!wordsAndNumber.test(value) && !mixedRun.test(value)) return undefined;
  return nameLike.test(value) ? 'name' : 'weak';
}

// An accented letter counts as any other.
const judged = memoised((value) => judge(value.replace(/[À-ſ]/g, 'e')));

/** Undefined for what looks like a word, a name, a number, a path or code. */
export const appearanceOf = (value: string) => judged(value.slice(0, 300));
