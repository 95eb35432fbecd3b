import { wordSet } from '../../model/word-set.ts';
import { detectionAt, type Detection } from '../detections.ts';
import { matches } from '../patterns.ts';
import { appearanceOf } from './appearance.ts';
import { candidatesIn, isHarmless, labelOf } from './candidates.ts';
import { isTelling, mentionsIn, secretWord, type SecretName } from './names.ts';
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

const longestRequest = 600;

function secretAskedFor(request: string): SecretName | undefined {
  if (request.length > longestRequest) return undefined;

  const mentions = mentionsIn(request).filter(({ name }) => !/^(?:pwd|PWD|pass|[Aa]uth|tokens|pat)$/.test(name));
  return (
    mentions.findLast(({ certainty }) => certainty === 'certain') ??
    mentions.findLast(({ certainty }) => certainty === 'likely') ??
    (revealing.test(request)
      ? { kind: 'secret', certainty: 'likely' }
      : mentions.find(({ name }) => /^(?:key|token_)/i.test(name)) && { kind: 'secret', certainty: 'possible' })
  );
}

/** The values in what answers a request for a secret. */
export function findInAnswer(request: string, answer: string): Detection[] {
  if (answer.length > 8000) return [];

  // Whatever was asked, an answer that is nothing but generated text is a credential more often than not.
  const whole = answer.length <= 200 ? answer.trim() : '';
  const isGenerated = /^(?=.*[A-Z])[\w+/=-]{20,}$/.test(whole) && appearanceOf(whole) === 'random';
  if (
    !isGenerated &&
    !secretWord.test(request.slice(0, longestRequest)) &&
    !revealing.test(request.slice(0, longestRequest))
  )
    return [];

  const secret = secretAskedFor(request);
  if (isGenerated && (secret || !printsId.test(request)))
    return [detectionAt(answer.indexOf(whole), whole, secret?.kind ?? 'secret')];
  if (!secret) return [];

  const lineCount = answer.trim().split('\n').length;
  const isShort = lineCount <= 8 && isTelling(secret);
  const isValue = isShort && !listsNames.test(request);
  const takesWords =
    secret.certainty === 'certain' && !/[?？:.]\W*$/.test(request) && lineCount === 1 && printsValue.test(request);

  const bare = matches(bareValue, answer).flatMap(({ 0: value, index }) => {
    const isSecret = {
      random: isTelling(secret) || value.length >= 20,
      hex: isValue && lineCount <= (value.includes('-') ? 2 : 8) && !printsId.test(request),
      strong: isTelling(secret),
      scrambled: isValue,
      weak: isValue,
      name: isValue && !/^[a-f\d]+$|^\D+$/.test(value),
      none: takesWords && !statusWords.has(value.toLowerCase()) && !/^[~./[{(]|^\d{1,3}$|:\/\/|\[REDACTED/.test(value),
    }[appearanceOf(value) ?? 'none'];

    return isSecret && !isPlaceholder(value) ? detectionAt(index, value, secret.kind) : [];
  });

  // Within a line, or as a field of a short record.
  const isRecord = isValue || (isTelling(secret) && /get[ -]secret|secrets? (?:get|show)|vault /i.test(request));
  const embedded = (isRecord || lineCount === 1 ? candidatesIn(answer) : []).flatMap((candidate) => {
    const { start, value, appearance, after } = candidate;
    const isSecret =
      appearance === 'random'
        ? value.length >= (isRecord ? 10 : 20)
        : isRecord &&
          (appearance === 'strong' ||
            (/weak|hex/.test(appearance) &&
              /^["']?,?$/.test(after) &&
              answer[start - 1] !== '\n' &&
              start > 0 &&
              !printsId.test(request)));
    return isSecret && !isHarmless(candidate) && !identifyingLabel.test(labelOf(candidate) ?? '')
      ? detectionAt(start, value, secret.kind)
      : [];
  });

  return [...bare, ...embedded].filter(({ value }) => !request.includes(value));
}
