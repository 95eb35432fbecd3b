import { wordSet } from '../../model/word-set.ts';
import { detectionAt, type Detection } from '../detections.ts';
import { matches } from '../patterns.ts';
import { appearanceOf } from './appearance.ts';
import { mentionsIn, type SecretName } from './names.ts';
import { isPlaceholder } from './values.ts';

// A command or a question names a secret, and the answer is the bare value.

/** Commands that print a secret without a word for one. */
const revealing =
  /\b(?:vault (?:kv get|read)|op (?:read|item get)|(?:go)?pass (?:show )?\w+\/|sops (?:-d|--decrypt)|keyvault|keys list|gen(?:key|psk)|pwgen|openssl rand|with-decryption)|\.key\b/;

/** Commands whose bare output is an id or a checksum, whatever they are about. */
const printsId =
  /\bgit (?!config|credential)|\b(?:docker|podman) (?:run|create|build|ps|secret create)|sha\d+(?:sum)?\b|md5|shasum|uuidgen/;

/** The whole command prints one value, so that even a plain word is the secret. */
const printsValue =
  /(?:^|[\s"'])(?:printenv \w+|echo "?\$\{?\w+\}?"?|cat \S+|(?:output|get|show|read|access)\b[^|;&\n]*|base64 (?:-d|-D|--decode)|jq -r \S+|cut [^|;&\n]*)(?:; echo)?\s*$/;
const statusWords = wordSet('ok done found present exists success error failed denied created deleted updated running');

/** A line that is one value, with the quotes and numbers that consoles add, or a string in a line of JSON. */
const bareValue =
  /(?<=^(?:\d\) )? {0,8}["']?)[^\s"']{4,4000}(?=["']?%? {0,8}$)|(?<="[\w.-]{1,60}": ?")[^\s"]{6,4000}(?=")/gm;
const identifyingField =
  /"(?:\w*(?:[Ii]d|ID|[Nn]ame|[Vv]ersion|ARN|[Hh]ash)|etag|namespace|type|kind|sha|key|user|login|host)": ?"$/;

const longestRequest = 600;

function secretAskedFor(request: string): SecretName | undefined {
  if (request.length > longestRequest) return undefined;

  const mentions = mentionsIn(request).filter(({ name }) => !/^(?:pwd|pass|auth|tokens|pat)$/i.test(name));
  return (
    mentions.findLast(({ certainty }) => certainty === 'certain') ??
    mentions.findLast(({ certainty }) => certainty === 'likely') ??
    (revealing.test(request)
      ? { kind: 'secret', certainty: 'likely' }
      : mentions.find(({ name }) => /^(?:key|token_)/i.test(name)) && { kind: 'secret', certainty: 'possible' })
  );
}

/** Bare values in what answers a request for a secret. */
export function findInAnswer(request: string, answer: string): Detection[] {
  const secret = answer.length < 8000 && secretAskedFor(request);
  if (!secret) return [];

  const lineCount = answer.trim().split('\n').length;
  const isTelling = secret.certainty !== 'possible';
  const takesWords = secret.certainty === 'certain' && lineCount === 1 && printsValue.test(request);
  const readsStore = /get[ -]secret|secrets? (?:get|show)|vault /i.test(request);

  return matches(bareValue, answer).flatMap(({ 0: value, index }) => {
    const before = answer.slice(Math.max(0, index - 70), index);
    const isField = /": ?"$/.test(before);
    if ((isField && (!readsStore || identifyingField.test(before))) || isPlaceholder(value) || request.includes(value))
      return [];

    const appearance = appearanceOf(value);
    const isSecret = {
      random: isTelling || value.length >= 20,
      hex: isTelling && lineCount <= (value.includes('-') ? 2 : 8) && !printsId.test(request),
      strong: isTelling,
      weak: isTelling && lineCount <= 8 && !/^(?:ls|find|git|rg)\b/.test(request),
      none:
        takesWords &&
        !isField &&
        !statusWords.has(value.toLowerCase()) &&
        !/^[~./[{(]|^\d{1,3}$|:\/\/|\[REDACTED/.test(value),
    }[appearance ?? 'none'];

    return isSecret ? detectionAt(index, value, secret.kind) : [];
  });
}
