import { appearanceOf, isRandom, isNumberedName } from './appearance.ts';
import { wordSet } from '../../model/text.ts';
import { anyOf } from '../patterns.ts';
import { detectionAt, type Detection } from '../detections.ts';
import type { Literal } from './syntax.ts';
import { isTranslatedLabel, wordsOf, type SecretName } from './names.ts';

const reference = anyOf([
  // A password may spell its first `s` as `$`.
  /^\$(?!(?:ecret|ecure|uper|ummer|pring|trong|unshine|hadow|word))(?:[{(]|[A-Za-z_][A-Za-z_:.]*$|[a-z_]+\d$|[A-Z_][A-Z\d_]*$|\d$)|[$#]\{[^{}]*\}|\{\{|\$\([^()]*\)/,
  /^%(?:\w+%|\(\w+\)s|[a-z])$|^@[\w.]+@$|^[:@][a-z_]+$|^__\w+__$/,
  /^<(?:[^>]*>|[A-Za-z_ -]*)$|^\{(?![^]*[A-Za-z]\d+[A-Za-z])(?:[\w.[\]'"() -]*\}|[A-Za-z_.[ ]*)$|^\[[A-Za-z_ -]*\]?$|^\([a-z ]*\)?$/,
  // A call, or the name of a variable that holds the secret.
  /^[A-Za-z.]+\(\)$|^[A-Z]+_(?:[A-Z]+_){0,3}(?:API_KEY|TOKEN|URL)(?:_[A-Z]+)?$|^PASSWORD$/,
  /^(?:process\.env|import\.meta|os\.environ|env[(.:]|op:\/\/|vault:|arn:aws:)/,
]);

const placeholder = anyOf(
  [
    /^[^\p{L}\d]*$|^.$|^(?:\w{1,10}[-_]){0,3}(?:x{3,}[-_]?){1,12}$/u,
    // Masked or shortened, with too little left to be of use.
    /^(?:[A-Za-z\d]{1,8}[-_]){0,3}.{0,8}(?:\*{3,500}|•{3,500}|\.{3}|…)(?:.{0,6}|\(masked\))$/u,
    /^(?:[a-z]{1,8}[-_]){0,3}your[-_ a-z]|[-_ ]here$|^(?:insert|replace|paste|enter|put)[-_ ]|^(?:todo|tbd|n\/a)$/,
    /^(?:\W{0,3})(?:placeholder|redacted|removed|masked|hidden)(?![a-z\d:])|^(?:你的|您的)/,
    // A marker, whoever made it, with nothing of substance after it.
    /^\[REDACTED(?::[\w-]{1,60})?\]?\W*$/,
  ],
  'iu',
);

const notValues = wordSet(`
  true false null nil none undefined yes no on off empty unset set required optional missing invalid unknown
  string str number int integer bool boolean bytes text any object include omit same-origin inherit auto read write files
`);

/** It stands for a secret, or for the lack of one. */
export function isPlaceholder(value: string): boolean {
  const head = value.slice(0, 500).replace(/^"(.*)"$/, '$1');
  return reference.test(head) || placeholder.test(head) || notValues.has(head.toLowerCase());
}

/** A file, or an address with nothing secret in it. Finders of their own see to credentials in URLs. */
const location =
  /^(?:[a-z]{2,10}:\/\/|\.{1,2}\/|~\/|[A-Za-z]:\\|\/[a-zU][a-z.-]*(?:\/|$)|(?:[a-z]{3,20}\/){2})|\.(?:pem|key|json|txt|p12)$/;

/** What says how a secret must look, or which version of a package to take. */
const specification = anyOf([
  /^(?:[~^]|[<>]=? ?)\d+(?:\.[\dx*]+){0,2}(?:-[a-z]+[.\d]*)?(?:$| [|<-])|^=?v?\d{1,3}\.\d{1,3}\.[\dx]{1,3}(?:$|[-+(])/,
  /^(?:workspace|catalog|npm|file|link):|^latest$/,
  /^(?:required|nullable|sometimes|string|bail|confirmed|m(?:in|ax):\d+)[|,]|^\/?\^[([\\.].*[$}]/,
]);

const isBase64 = /^[A-Za-z\d+/]+=*$/;
const hashOrUuid =
  /^(?:[a-f\d-]{32,}$|sha\d+[-:]|(?:[a-z]+\d*-){2,8}[a-f\d]{40,64}$)|[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}/i;

/** Made of words, as names and labels are: `user_settings_v2`, `AccessDenied`. */
export function readsAsWords(value: string): boolean {
  return value
    .replace(/^[#@]/, '')
    .split(/[-_.:/()| ]/)
    .every((part) => {
      if (/^(?:[a-z]?\d{0,4}|utf8|(?:i18n|k8s|e2e)[a-z]*|base64|sha\d+|oauth2)$/i.test(part)) return true;
      if (!/^\p{L}+$/u.test(part)) return false;

      const words = wordsOf(part);
      return words.every((word) => word.length < 16) && (words.length < 4 || part.length / words.length > 3);
    });
}

export const looksRandom = (value: string) => value.length >= 20 && appearanceOf(value) === 'random';

/** Letters and digits in no order that a name would have. */
export function isJumbled(value: string): boolean {
  return /[A-Za-z]\d{1,3}[A-Za-z]/.test(value) && !readsAsWords(value);
}

const messageWords =
  /pass(?:word|wort|phrase|code|e\b)|\b(?:must|should|please|enter|required?|invalid|incorrect|wrong|missing|least|characters|cannot|not|too|optional|used|your)\b|^(?:the|an?) .*\b(?:to|for|of|with)\b|\b(?:token|key|minimum|maximum)s?\b|^\s|^\d+ bytes$|^.{0,200}[\s:]$/i;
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
  // A salt of every printable character may look like a template or a sentence in places.
  if (
    head.length >= 60 &&
    certainty !== 'unlikely' &&
    certainty !== 'possible' &&
    !/["']/.test(head) &&
    /[()[\]{}|]/.test(head) &&
    isRandom(head)
  )
    return true;
  if (isPlaceholder(head) || specification.test(head)) return false;
  if (location.test(head) && !(isBase64.test(head) && looksRandom(head))) return false;
  if (certainty === 'possible' && /^[a-f\d]{32}$/i.test(head)) return true;
  if (certainty === 'possible' || certainty === 'unlikely') return looksRandom(head) && !hashOrUuid.test(head);
  if (certainty === 'likely') {
    const isUnlikeWords = !readsAsWords(head) && !isNumberedName(head);
    return (
      /^[!-~]{6,}$/.test(head) && /[A-Za-z]|\d{12}/.test(head) && (isUnlikeWords || appearanceOf(head) === 'random')
    );
  }

  const onlyNamesItself = !/\d/.test(head) && wordsOf(head).join('') === wordsOf(name).join('');
  const isCount = kind !== 'password' && /^[\d.,_]{1,7}$/.test(head);
  return !onlyNamesItself && !isCount && (isData || !(isMessage(head) || isTranslatedLabel(head)));
}

export function secretsAmong(literals: Literal[], name: string, secret: SecretName): Detection[] {
  return literals
    .filter(({ value }) => isSecretValue(value, name, secret))
    .map(({ start, value }) => detectionAt(start, value, secret.kind));
}
