import { wordSet } from '../../model/word-set.ts';
import { anyOf } from '../patterns.ts';
import { spanAt, type Span } from '../spans.ts';
import type { Literal } from './literals.ts';
import { wordsOf, type SecretName } from './names.ts';

const reference = anyOf([
  /^\$(?:[{(]|[A-Za-z_][A-Za-z_:.]*$|[a-z_]+\d$|[A-Z_][A-Z\d_]*$|\d$)|[$#]\{[^{}]*\}|\{\{|\$\([^()]*\)/,
  /^%(?:\w+%|\(\w+\)s|[a-z])$|^@[\w.]+@$|^[:@][a-z_]+$|^__\w+__$/,
  /^<(?:[^>]*>|[A-Za-z_ -]*)$|^\{(?![^]*[A-Za-z]\d+[A-Za-z])(?:[\w.[\]'"() -]*\}|[A-Za-z_.[ ]*)$|^\[[A-Za-z_ -]*\]?$|^\([a-z ]*\)?$/,
  // A call, or the name of a variable that holds the secret.
  /^[A-Za-z.]+\(\)$|^[A-Z]+_(?:[A-Z]+_){0,3}(?:API_KEY|TOKEN|URL)(?:_[A-Z]+)?$/,
  /^(?:process\.env|import\.meta|os\.environ|env[(.:]|op:\/\/|vault:|arn:aws:)/,
]);

const placeholder = anyOf(
  [
    /^[^\p{L}\d]*$|^.$|^(?:\w{1,10}[-_]){0,3}(?:x{3,}[-_]?){1,12}$/u,
    // Masked or shortened, with too little left to be of use.
    /^(?:[A-Za-z\d]{1,8}[-_]){0,3}.{0,8}(?:\*{3,500}|•{3,500}|\.{3}|…)(?:.{0,6}|\(masked\))$/u,
    /^(?:[a-z]{1,8}[-_]){0,3}your[-_ a-z]|[-_ ]here$|^(?:insert|replace|paste|enter|put)[-_ ]|^(?:todo|tbd|n\/a)$/,
    /^(?:\W{0,3})(?:placeholder|redacted|removed|masked|hidden)(?![a-z\d:])|^(?:你的|您的)/,
    // A mark, whoever made it, with nothing of substance after it.
    /^\[REDACTED(?::[\w-]{1,60})?\]?\W*$/,
  ],
  'iu',
);

const notValues = wordSet(`
  true false null nil none undefined yes no on off empty unset set required optional missing invalid unknown
  string str number int integer bool boolean bytes text any object include omit same-origin inherit auto read write
`);

/** It stands for a secret, or for the lack of one. */
export function isPlaceholder(value: string): boolean {
  const head = value.slice(0, 500).replace(/^"(.*)"$/, '$1');
  return reference.test(head) || placeholder.test(head) || notValues.has(head.toLowerCase());
}

/** A file, or an address with nothing secret in it. Finders of their own see to credentials in URLs. */
const location = /^(?:[a-z]{2,10}:\/\/|\.{1,2}\/|~\/|[A-Za-z]:\\|\/[a-zU][a-z.-]*(?:\/|$))|\.(?:pem|key|json|txt|p12)$/;

const isBase64 = /^[A-Za-z\d+/]+=*$/;
const hashOrUuid = /^(?:[a-f\d-]{32,}$|sha\d+[-:])|[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}/i;

/** Made of words, as names and labels are: `user_settings_v2`, `AccessDenied`. */
export function readsAsWords(value: string): boolean {
  return value
    .replace(/^[#@]/, '')
    .split(/[-_.:/()| ]/)
    .every((piece) => {
      if (/^(?:[a-z]?\d{0,4}|utf8|(?:i18n|k8s|e2e)[a-z]*|base64|sha\d+|oauth2)$/i.test(piece)) return true;
      if (!/^\p{L}+$/u.test(piece)) return false;

      const words = wordsOf(piece);
      return words.every((word) => word.length < 16) && (words.length < 4 || piece.length / words.length > 3);
    });
}

export function looksRandom(value: string): boolean {
  return (
    /^[\w+/=.~-]{20,}$/.test(value) &&
    /[A-Za-z]\d+[A-Za-z]/.test(value) &&
    /[a-z][A-Z]/.test(value) &&
    !readsAsWords(value)
  );
}

/** Letters and digits in no order that a name would have. */
export function isJumbled(value: string): boolean {
  return /[A-Za-z]\d{1,3}[A-Za-z]/.test(value) && !readsAsWords(value);
}

const messageWords =
  /pass(?:word|wort|phrase|code|e\b)|\b(?:must|should|please|enter|required?|invalid|incorrect|wrong|missing|least|characters|cannot|not|too|optional|used|your)\b|^(?:the|an?) .*\b(?:to|for|of|with)\b|\b(?:token|key|minimum|maximum)s?\b|^\s|^.{0,200}[\s:]$/i;
const sentence = /^[A-Z].*\b(?:the|is|are|was|to|for|it|this|and|of)\b.*[.?…]$/;

/** A label, a message or a description, as in `password: 'Password is too short'`. */
export function isMessage(value: string): boolean {
  return /\s/.test(value) && !/^my /i.test(value) && (messageWords.test(value) || sentence.test(value));
}

/**
 * Whether a value that is known to be a literal, and not code, is a secret under this name. In data, such as an env
 * file, nothing is a message.
 */
export function isSecretValue(value: string, name: string, { kind, certainty }: SecretName, isData = false): boolean {
  const head = value.slice(0, 500);
  if (isPlaceholder(head) || (location.test(head) && !(isBase64.test(head) && looksRandom(head)))) return false;
  if (certainty === 'possible' && /^[a-f\d]{32}$/i.test(head)) return true;
  if (certainty === 'possible' || certainty === 'unlikely') return looksRandom(head) && !hashOrUuid.test(head);
  if (certainty === 'likely') return /^[!-~]{6,}$/.test(head) && /[A-Za-z]|\d{12}/.test(head) && !readsAsWords(head);

  const onlyNamesItself = !/\d/.test(head) && wordsOf(head).join('') === wordsOf(name).join('');
  const isCount = kind !== 'password' && /^[\d.,_]{1,7}$/.test(head);
  return !onlyNamesItself && !isCount && (isData || !isMessage(head));
}

export function secretsAmong(literals: Literal[], name: string, secret: SecretName): Span[] {
  return literals
    .filter(({ value }) => isSecretValue(value, name, secret))
    .map(({ start, value }) => spanAt(start, value, secret.kind));
}
