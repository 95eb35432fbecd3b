import { wordSet } from '../../../model/text.ts';
import { detectionAt, detectionEnding, type Detection } from '../../detections.ts';
import type { Search } from '../../keywords.ts';
import { anyOf, endOf, matchAt, matches } from '../../patterns.ts';
import { isRandom } from '../appearance.ts';
import { isMessage, isPlaceholder } from '../values.ts';

/** The forms of crypt(3), of the PHC, and those of Django, Werkzeug, LDAP, PostgreSQL and MySQL. */
const passwordHash = anyOf(
  [
    /\$(?:2[abxy]|[156y]|apr1|argon2i?d?|scrypt|pbkdf2[\w-]{0,8})\$[\w./+=,$-]{22,300}|\$[PH]\$[\w./]{31}/,
    /(?:pbkdf2[_:]sha\d{1,3}|scrypt:\d|SCRAM-SHA-256\$)[\w:+/=]{0,60}\$[\w./+=:$]{30,300}/,
    /\{(?:S?SHA\d{0,3}|S?MD5)\}[\w+/=]{20,200}/,
  ],
  'g',
);
const mysqlHash = /(?<![\w*])\*[A-F\d]{40}\b/g;

const seedWord = String.raw`(?:\d\d?[.)] ?)?(?!(?:the|and|for|with|are|was|not|its|from|has|but|you|your)\b)[a-z]{3,8}\b`;
const seedPhrase = new RegExp(String.raw`[^]{4,80}?(?<![\w-])(${seedWord}(?:,?\s{1,8}${seedWord}){11,23})`, 'y');

/** Twelve short words or more, and none of those that hold a sentence together. */
function findSeedPhrases(text: string, keywordStarts: number[]): Detection[] {
  let end = 0;

  return keywordStarts.flatMap((position) => {
    const match = position >= end && matchAt(seedPhrase, text, position);
    if (!match || !match[1]) return [];

    end = endOf(match);
    const isSetOff = /(?:[:="'`\n]|\bis) *$/.test(match[0].slice(0, -match[1].length));
    // Any list of names has a word on each line, so there the count must be that of a seed phrase.
    const isWhole = !match[1].includes('\n') || matches(/[a-z]+/g, match[1]).length % 3 === 0;
    return isSetOff && isWhole ? detectionEnding(match, match[1], 'secret') : [];
  });
}

const stated =
  /\w{2,12}(?: (?:(?:for|of|on|back) (?:[\w`-]{1,20} ){0,4}?)?(?:is|was|to)(?: now| just)?:? |(?<=(?:with|and|the) password) (?=`)|(?<=password) (?=[a-z]{1,30}[A-Z]))(?:(["'`])([^\s"'`]{3,100}|(?<=phrase .{0,80}["'])[\w ]{3,100})\1|(?<=\b[Mm]y (?:\w{1,12} )?password is )([a-z]{6,40})(?=[.,]?(?:\n|$| and | but ))|(?<=password is:? )(?=\S{0,99}\d)(\S{5,99}[^\s.,;:)])|([A-Za-z]{10,40})(?![^\s.,]))/y;
const notPassword = /(?:ed|ing|able|ful|less|ect|ired|ong|ine)$|^(?:secure|simple|stronger|shorter|longer|different)$/;

/** A sentence that states a password, which may then be a plain word. In backticks, one that reads as code is not. */
function findStated(text: string, keywordStarts: number[]): Detection[] {
  return keywordStarts.flatMap((position) => {
    const match = matchAt(stated, text, position);
    const [, quote = '', quoted, bare, withDigit, letters = ''] = match ?? [];
    const value = quoted ?? bare ?? withDigit ?? (isRandom(letters) ? letters : '');
    if (!match || !value || isPlaceholder(value) || isMessage(value) || (bare && notPassword.test(bare))) return [];

    const isCode =
      /^[a-z]+[A-Z][A-Za-z]*$|^[A-Za-z_]+[_.(/][\w.()/]*[A-Za-z)]$|^[-/.]|^(?:field|input|bcrypt|argon2\w*|scrypt|password)$/.test(
        value,
      );
    return (isCode && !letters) || /^\d+[-+][a-z\d]*$|\[REDACTED/.test(value)
      ? []
      : detectionAt(endOf(match) - quote.length - value.length, value, 'password');
  });
}

const everyMatch = (pattern: RegExp) => (text: string) =>
  matches(pattern, text).map((match) => detectionAt(match.index, match[0], 'password'));

/** Secrets that are neither tokens nor random: password hashes, seed phrases, and plain words in a sentence. */
export const phraseSearches: Search[] = [
  {
    keywords: [...wordSet('$2a $2b $2x $2y $1$ $5$ $6$ $y$ $apr $arg $p$ $h$ scrypt pbkdf2 scram- md5} {ssha {sha')],
    find: everyMatch(passwordHash),
  },
  {
    keywords: ['password', 'authentication_string'],
    find: (text) => (text.includes('*') ? everyMatch(mysqlHash)(text) : []),
  },
  {
    keywords: ['mnemonic', 'seed', 'phrase', 'wallet', 'these words', '12 words', '24 words', 'recovery'],
    find: findSeedPhrases,
  },
  { keywords: ['password ', 'passphrase '], find: findStated },
];
