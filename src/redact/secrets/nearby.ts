import { escapeRegExp } from '../../model/regexp.ts';
import { detectionAt, type Detection } from '../detections.ts';
import type { Search } from '../keywords.ts';
import { anyOf, matchAt } from '../patterns.ts';
import { appearanceOf, type Appearance } from './appearance.ts';
import { mentionsIn, secretKeywords, secretName, type Mention } from './names.ts';
import { margin } from './syntax.ts';
import { isPlaceholder } from './values.ts';

// A value that looks like a credential goes when a secret word stands near it, whatever the syntax. The more a value
// could be something else, the closer and the more telling that word must be.

interface Candidate {
  start: number;
  value: string;
  appearance: Appearance;
  /** The text on its line, as far as a secret word may stand from it. */
  before: string;
  after: string;
}

/** How far a secret word may stand from a value: on its line, and in the lines above. */
const reach = 120;
const recordReach = 300;

const wordBit = 1;
const letterBit = 2;
const digitOrSymbolBit = 4;
const upperBit = 8;
const traits = Uint8Array.from({ length: 128 }, (_, code) =>
  [/[\w!#$%&*+./?@^~-]/, /[A-Za-z]/, /[\d!#$%@^]/, /[A-Z]/].reduce(
    (bits, pattern, bit) => bits | (+pattern.test(String.fromCharCode(code)) << bit),
    0,
  ),
);

/** Visits the words that have letters, and a digit, a symbol or many capitals. It returns where to go on from. */
function forEachOddWord(text: string, from: number, to: number, visit: (start: number, end: number) => void): number {
  const traitsAt = (position: number) => traits[Math.min(text.charCodeAt(position), 127)] ?? 0;

  // A word of six characters covers one of every six positions.
  let position = from + 5;
  for (; position < Math.min(to, text.length); position += 6) {
    if (!(traitsAt(position) & wordBit)) continue;

    let start = position;
    while (start > 0 && traitsAt(start - 1) & wordBit) start--;

    let all = 0;
    let capitals = 0;
    for (position = start; position < text.length; position++) {
      const bits = traitsAt(position);
      if (!(bits & wordBit)) break;
      all |= bits;
      capitals += bits >> 3;
    }

    const length = position - start;
    const isOdd = all & digitOrSymbolBit || (all & upperBit && capitals * 4 > length);
    if (length >= 6 && all & letterBit && isOdd) visit(start, position);
  }

  return position - 5;
}

/** What is joined to a value and is not part of it: emphasis, a short option, or a login and its separator. */
const lead = /^(?:\*\*|-[pP](?=[A-Z\d])|[a-z][a-z_]{1,15}[/%](?=[^/]*$))/;
const padding = /={1,2}(?![\w=$]|["'][\w$/#{])/y;

/** The kind in a marker, also in one that is cut off, is no secret word. */
const withoutMarkers = (text: string) =>
  text.replace(/(?<=REDACTED:)[a-z-]+|^[A-Z:]*[a-z-]+(?=\])/g, (kind) => 'x'.repeat(kind.length));

function candidateAt(text: string, wordStart: number, wordEnd: number): Candidate | undefined {
  const word = text.slice(wordStart, wordEnd);
  const next = text.charAt(wordEnd);
  if (next === '(' || text[wordStart - 1] === '\\' || word.startsWith('//')) return undefined;

  const skipped = word.length < 60 ? (lead.exec(word)?.[0].length ?? 0) : 0;
  const start = wordStart + skipped;
  const tail = word.length < 300 ? (/[=;]/.test(next) ? /&\w+$/ : /(?:\*\*)?[.?]{0,3}(?:\*\*)?$/).exec(word)?.[0] : '';
  const value =
    word.slice(skipped, word.length - (tail?.length ?? 0)) + (tail ? '' : (matchAt(padding, text, wordEnd)?.[0] ?? ''));
  const appearance = appearanceOf(value);
  if (
    !appearance ||
    (appearance === 'weak' && word[skipped - 1] === '/' && !/^(?:admin|root|user|test|demo)\//.test(word))
  )
    return undefined;

  const before = withoutMarkers(text.slice(Math.max(0, start - reach), start));
  const after = withoutMarkers(text.slice(start + value.length, start + value.length + reach));
  return {
    start,
    value,
    appearance,
    before: before.slice(before.lastIndexOf('\n') + 1),
    after: after.split('\n', 1)[0] ?? '',
  };
}

/** The value's own label, as a field, an attribute or a long option has one. */
const ownLabel =
  /(?:(?:^|[,;{(&?|>]|\s-|\s\s)\s?["']?([\w.-]{1,40})["']?: +|(?<![\w.-])([\w.-]{1,40})["']?(?: {0,20}=>? ?|":)|--([\w-]{1,40}) |<([\w:.-]{1,40})>)["'`]?$/;

/** Labels that leave it to another field to say what the value is. */
const neutralLabel = /^(?:\w*[vV]alue|VALUE|val|[dD]efault|result|string|data|body|plaintext|old|new|from-literal)$/;

/** Words that say that what follows is public, or only identifies something. */
const identifying = anyOf(
  [
    /(?:\b(?:commit|sha\d*|md5|hash|digest|checksum|fingerprint|trace|request|session|job|run|build|revision|version|branch|tag|address|container|pod|ssh-\w+|uuid|etag|nonce|named?|called|file|model|h1)|[\W_]ids?|public key|pubkey)(?: is)?\W{1,4}$/,
    /(?:\b(?:cache|idempotency|partition|object|rsa|gpg|pgp|host)\b[^.,]{0,30}key|@)\W{0,3}$/,
  ],
  'i',
);

/** What stands between a secret word and a value that it plainly introduces. */
const directLink =
  /^(?:'s)?[^A-Za-z\d.]{1,40}(?:(?:is|was|to|now|of|\d)\W{1,4}){0,2}$|^(?:\W{1,4}\w{1,20}){1,2}\(b?["']$/;
const statingWord = /(?:\b(?:is|was|to|be|as|ist|lautet|est|es|är|er|on|je)|[:=→—éè\u3000-\uffff]) ?[\s"'`*(]{0,3}$/i;

/** Words that are as often ordinary ones, and count only straight before a value. */
const ambiguous = /^(?:pass|pwd|pat|auth|salt|pepper|tokens|keys|secrets|passwords|parola)$/i;

const bareKey = /^key\d?$/i;

function isNamedBy(mention: Mention, gap: string, follows: boolean, { appearance, value, before }: Candidate): boolean {
  const { kind, certainty, name } = mention;
  const isDirect = follows && directLink.test(gap);
  const isTelling = certainty === 'certain' || certainty === 'likely';
  const isPassword = isTelling && (kind === 'password' || /^cred/i.test(name));

  if (ambiguous.test(name) && !isDirect && !/^["']? ?\| ?$/.test(gap)) return false;
  if (certainty === 'unlikely' && !bareKey.test(name)) return false;

  switch (appearance) {
    case 'random':
      return isPassword || value.length >= (isTelling ? (isDirect ? 10 : 16) : 20);
    case 'hex':
      if (certainty === 'possible') return /[^\0-\x7f]/.test(name) || (/\bAPI\b/.test(gap) && follows);
      return isTelling && (isDirect || certainty === 'certain' || (gap.length < 40 && !value.includes('-')));
    case 'strong':
      return isPassword || (isTelling && (isDirect || kind === 'secret'));
    case 'weak':
      if (!isPassword)
        return isDirect && !gap.includes('(') && (certainty === 'certain' || (isTelling && !looksLikeName(value)));
      return isDirect || (follows && statingWord.test(before) && !/^[a-f\d]+$/.test(value)) || !looksLikeName(value);
  }
}

/** Of the weak values, those that branches, variables and resources are also called. */
const looksLikeName = (value: string) => /^[a-f\d]+$|^[a-z]+[-_.]|^[A-Z_\d-]+$|^[A-Za-z]+\d$|^[a-z]+[A-Z]/.test(value);

function byWordOnLine(candidate: Candidate): Mention | undefined {
  const { before, after } = candidate;
  return (
    mentionsIn(before).findLast((mention) => isNamedBy(mention, before.slice(mention.end), true, candidate)) ??
    mentionsIn(after).find((mention) => isNamedBy(mention, after.slice(0, mention.start), false, candidate))
  );
}

/** Calls, programs and words that take a login, and so a password next to it. */
const loginWords = `
  connect,login,log in,logon,sign in,signin,sign(,auth,cred,bind,account,user,admin,root,sql,pdo(,mongo,redis,sequelize,
  database,ldap,smtp,ftp,smb,wifi,wi-fi,proxy,vault,kinit,crypt,cipher,hmac,fernet,keychain,keystore,wallet,client(,
  search(,openssl,gpg,zip -,7z ,rdp,mc alias,ipmi,-u ,/u:`
  .trim()
  .split(/,\s*/);
const takesLogin = new RegExp(`${loginWords.map(escapeRegExp).join('|')}`, 'i');

/** The places where a login's password stands: an argument, after a short option, after the login, or in a pipe. */
const quotedArgument = /[(,] ?b?["']$/;
const argument = anyOf([
  / (?:-[pPkw] ?|\/p:)["']?$/,
  /(?:[\w`*\]] \/ [`*]{0,2}|\b(?:admin|root|user|test|demo)\/|[a-z\d][:%,])["']?$/,
  /^(?:[$#] |\s*)[a-z][\w-]*(?: \S+){1,8} ["']?$/,
  /(?:echo|printf)(?: \S{1,6})? ["']?$/,
]);

function standsByLogin({ before, after, appearance, value }: Candidate): boolean {
  if (!takesLogin.test(before) && !(/^["']? ?\|/.test(after) && takesLogin.test(after))) return false;

  const isCall = quotedArgument.test(before) && /^["'][,).]/.test(after);
  const callee = isCall ? (/([\w.>-]{1,60}) ?\([^()]*$/.exec(before)?.[1] ?? '') : '';
  // A long random value or a hash is more often an id, so only the functions that take keys tell.
  const isKey =
    /log_?in|auth\b|sign$|hmac|cipher|fernet|wallet|client$|search$/i.test(callee) ||
    /\blogin(?: |(?:\(key)?=.?)$/.test(before);
  if (appearance === 'hex' || (appearance === 'random' && value.length > 24)) return isKey;
  if (appearance === 'weak' && looksLikeName(value)) return false;
  if (isCall)
    return (
      appearance === 'strong' ||
      (takesLogin.test(`${callee}(`) && !/get|find|delete|select/i.test(callee.replace(/connection/i, '')))
    );

  return argument.test(before) && (appearance === 'strong' || /^["'`*]{0,2}(?:$|[.,]? |\.$|@)/.test(after));
}

const onlyMargin = new RegExp(`^${margin.source}(?:[-*>] |\\d\\) )?["'\`]?$`);
const blankLine = new RegExp(`^${margin.source}(?:\`{3,}\\w*)?$`);
const introduces = /[:：] ?\*{0,2}$|^(?:\S{0,80}[$%#❯]|>>>|PS .{0,80}>) |<<-?\W?\w+/;

/** For a value on a line of its own: the line above, which may be a sentence, a heading or a command. */
function byLineAbove(text: string, candidate: Candidate): Mention | undefined {
  const { start, before, after, appearance, value } = candidate;
  if (!onlyMargin.test(before) || !/^["'`]?\s*$/.test(after)) return undefined;

  const above = text.slice(Math.max(0, start - recordReach), start - before.length).split('\n');
  const line = above.findLast((line) => !blankLine.test(line)) ?? '';
  const isHeading = line.trim().length < 30 && !/[=:] ?\S/.test(line);
  if (!introduces.test(line) && (!isHeading || appearance === 'weak')) return undefined;

  return mentionsIn(line).findLast(
    (mention) =>
      !/^pass$/i.test(mention.name) &&
      isNamedBy({ ...mention, name: mention.name.replace(/s$/, '_') }, ' ', true, candidate) &&
      !line.includes(value),
  );
}

/** For a value with a neutral label: another field of its record, or the name above the record. */
function byRecord(text: string, candidate: Candidate): Mention | undefined {
  const { start, value } = candidate;
  const above =
    text
      .slice(Math.max(0, start - recordReach), start)
      .split(/\}|\n\n|<\/(?:property|entry|item)>/)
      .at(-1) ?? '';
  const item = above.slice(Math.max(0, above.search(/\n[^\n\w]*- (?![^]*\n[^\n\w]*- )/)));
  const below = /^[^{}]*(?=\})/.exec(text.slice(start + value.length, start + value.length + 200))?.[0] ?? '';

  return mentionsIn(`${item}\n${below}`).findLast(
    (mention) =>
      (!bareKey.test(mention.name) || (candidate.appearance === 'random' && value.length >= 40)) &&
      isNamedBy(mention, ' ', true, candidate),
  );
}

/** Whether a label leaves room for a secret. A `key` is mostly one of a map, unless it is given to a login. */
function namesValue(label: string, before: string): boolean {
  if (/login(?:\(key)?=["']?$/.test(before)) return true;
  return (secretName(label)?.certainty ?? 'unlikely') !== 'unlikely';
}

function detectionOf(text: string, candidate: Candidate): Detection | undefined {
  const { start, value, before, after, appearance } = candidate;
  // It is a name itself, or has a label that says what it is.
  if (
    /^["']?(?:=|: ?["'[{\d])/.test(after) ||
    (identifying.test(before) && !quotedArgument.test(before)) ||
    isPlaceholder(value)
  )
    return undefined;

  const label = ownLabel.exec(before)?.slice(1).find(Boolean);
  const isNeutral = label !== undefined && neutralLabel.test(label);
  if (label && !isNeutral && !namesValue(label, before)) return undefined;

  const mention = byWordOnLine(candidate) ?? (isNeutral ? byRecord(text, candidate) : byLineAbove(text, candidate));
  if (!mention && !standsByLogin(candidate)) return undefined;

  const isGuess = (appearance === 'weak' || appearance === 'hex') && mention?.certainty !== 'certain';
  return { ...detectionAt(start, value, mention?.kind ?? 'password'), isGuess };
}

function findNearKeywords(text: string, keywordStarts: number[]): Detection[] {
  const detections: Detection[] = [];
  let position = 0;

  for (const keywordStart of keywordStarts) {
    position = forEachOddWord(
      text,
      Math.max(position, keywordStart - 2 * reach),
      keywordStart + recordReach,
      (start, end) => {
        const candidate = candidateAt(text, start, end);
        const detection = candidate && detectionOf(text, candidate);
        if (detection) detections.push(detection);
      },
    );
  }

  return detections;
}

export const nearbySearch: Search = {
  keywords: [...new Set([...secretKeywords, ...loginWords, '_pat', 'pat ', '_pin', 'recovery', 'backup'])],
  find: findNearKeywords,
};
