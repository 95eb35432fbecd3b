import { wordSet } from '../../model/text.ts';
import { detectionAt, type Detection } from '../detections.ts';
import { matches } from '../patterns.ts';
import { appearanceOf, isRandom } from './appearance.ts';
import { candidatesIn, isHarmless, labelOf, type Candidate } from './candidates.ts';
import { isTelling, mentionsIn, type SecretName } from './names.ts';
import { isPlaceholder } from './values.ts';

// A command or a question names a secret, and the answer is the bare value.

/** Commands that print a secret without a word for one. */
const revealing =
  /\b(?:vault (?:kv get|read)|op (?:read|item get)|(?:go)?pass (?:show )?(?:-\w )?\w+\/|keyring get|sops (?:-d|--decrypt)|keyvault|keys list|gen(?:key|psk)|pwgen|openssl rand|with-decryption)|\.key\b/;

/** Commands whose bare output is an id or a checksum, whatever they are about. */
const printsId =
  /\bgit (?!config|credential)|\b(?:docker|podman) (?:run|create|build|ps|secret create)|sha\d+(?:sum)?\b|md5|shasum|uuidgen|mktemp|\.u?id\b/;

/** The whole command prints one value, so that even a plain word is the secret. */
const printsValue =
  /(?:^|[\s"'])(?:printenv \w+|echo "?\$\{?\w+\}?"?|cat \S+|(?:output|get|show|read|access)\b[^|;&\n]*|base64 (?:-d|-D|--decode)|jq -r \S+|cut [^|;&\n]*)(?:; echo)?\s*$/;
const statusWords = wordSet('ok done found present exists success error failed denied created deleted updated running');

const listsNames = /^(?:ls|find|git (?!config)|rg)\b|\b(?:kv|secrets?) (?:list|ls)\b|list-/;

/** A line that is one value, with the quotes and numbers that consoles add. */
const bareValue = /(?<=^(?:\d\) )? {0,8}["']?)[^\s"']{4,4000}(?=["']?%? {0,8}$)/gm;
const identifyingLabel = /(?:id|name|version|arn|hash|etag|namespace|type|kind|sha|key|user|login|host|url)$/i;

/** A longer request is a script, and a longer answer a file or a log: neither is about one value. */
const longestRequest = 600;
const longestAnswer = 8000;

/** A request for a secret, and what it says about its answer. */
interface Exchange {
  request: string;
  secret: SecretName;
  lineCount: number;
  /** The request plainly names a secret, and the answer is short and no list of names. */
  expectsValue: boolean;
}

function secretAskedFor(request: string): SecretName | undefined {
  if (request.length > longestRequest) return undefined;

  const mentions = mentionsIn(request).filter(({ name }) => !/^(?:pwd|PWD|pass|[Aa]uth|tokens|pat)$/.test(name));
  const named = mentions.findLast(({ certainty }) => certainty === 'certain') ?? mentions.findLast(isTelling);
  if (named) return named;
  if (revealing.test(request)) return { kind: 'secret', certainty: 'likely' };
  return mentions.some(({ name }) => /^(?:key|token_)/i.test(name))
    ? { kind: 'secret', certainty: 'possible' }
    : undefined;
}

function isBareSecret(value: string, { request, secret, lineCount, expectsValue }: Exchange): boolean {
  switch (appearanceOf(value)) {
    case 'random':
      return isTelling(secret) || value.length >= 20;
    case 'strong':
      return isTelling(secret);
    case 'hex':
      return expectsValue && (lineCount <= 2 || !value.includes('-')) && !printsId.test(request);
    case 'name':
      return expectsValue && !/^[a-f\d]+$|^\D+$/.test(value);
    case 'scrambled':
    case 'weak':
      return expectsValue;
    case undefined: {
      // Generated with every sort of punctuation.
      if (expectsValue && /^(?!.*(?::\/\/|REDACTED)).*[!#$%&*?@^]/.test(value) && isRandom(value)) return true;

      const isCommand = printsValue.test(request) && !/[?？:.]\W*$/.test(request);
      const isOtherOutput = statusWords.has(value.toLowerCase()) || /^[~./[{(]|:\/\/|\[REDACTED/.test(value);
      return secret.certainty === 'certain' && lineCount === 1 && isCommand && !isOtherOutput;
    }
  }
}

/** Within a line, or as a field of a record. */
function isEmbeddedSecret(candidate: Candidate, { request, secret, lineCount, expectsValue }: Exchange): boolean {
  const { value, appearance, before, after } = candidate;
  const isRecord = expectsValue || (isTelling(secret) && /get[ -]secret|secrets? (?:get|show)|vault /i.test(request));
  if (isHarmless(candidate) || identifyingLabel.test(labelOf(candidate) ?? '')) return false;
  if (!isRecord) return lineCount === 1 && appearance === 'random' && value.length >= 20;
  if (appearance === 'random') return value.length >= 10;

  const endsLine = before !== '' && /^["']?,?$/.test(after);
  return appearance === 'strong' || (/weak|hex/.test(appearance) && endsLine && !printsId.test(request));
}

/** The values in what answers a request for a secret. */
export function findInAnswer(request: string, answer: string): Detection[] {
  if (answer.length > longestAnswer) return [];
  const secret = secretAskedFor(request);

  // Whatever was asked, an answer that is nothing but generated text is a credential more often than not.
  const whole = answer.trim();
  const isGenerated = /^(?=[^A-Z]{0,199}[A-Z])[\w+/=-]{20,200}$/.test(whole) && appearanceOf(whole) === 'random';
  if (isGenerated && (secret || !printsId.test(request)))
    return [detectionAt(answer.indexOf(whole), whole, secret?.kind ?? 'secret')];
  if (!secret) return [];

  const lineCount = whole.split('\n').length;
  const expectsValue = lineCount <= 8 && isTelling(secret) && !listsNames.test(request);
  const exchange = { request, secret, lineCount, expectsValue };

  const bare = matches(bareValue, answer)
    .map(({ 0: value, index: start }) => ({ start, value }))
    .filter(({ value }) => isBareSecret(value, exchange) && !isPlaceholder(value));
  const embedded = candidatesIn(answer).filter((candidate) => isEmbeddedSecret(candidate, exchange));

  return [...bare, ...embedded]
    .filter(({ value }) => !request.includes(value))
    .map(({ start, value }) => detectionAt(start, value, secret.kind));
}
