import { wordSet } from '../../model/text.ts';
import { endOf, matchAt, matches, memoised } from '../patterns.ts';

/**
 * How much a name says about its value. Under a `certain` name any literal is a secret; under a `likely` one, any
 * that does not read as words; under a `possible` one, what looks random or is 32 hexadecimal digits; under an
 * `unlikely` one, only what looks random and is no hash.
 */
export type Certainty = 'certain' | 'likely' | 'possible' | 'unlikely';

export interface SecretName {
  kind: 'password' | 'secret' | 'token' | 'api-key';
  certainty: Certainty;
}

const foreignPasswords = `
  passwort passe mdp passordet lösenordet şifresi şifrem паролем hasła kennwort wachtwoord contraseña contrasena clave senha lösenord passord adgangskode kodeord salasana hasło
  haslo heslo şifre Şifre sifre jelszó parola lozinka пароль пароля 密码 密碼 口令 パスワード 暗証番号 비밀번호 암호 비번
`;
const foreignKeys = `
  schlüssel geheimnis clé clef jeton chave segredo chiave sleutel nyckel klucz ключ токен 密钥 秘钥 私钥 密鑰 金鑰
  令牌 キー 秘密鍵 トークン 토큰 인증키 비밀키
`;
const endingIn = (words: string) => new RegExp(`(?:${[...wordSet(words)].join('|')})$`, 'i');
const passwordWord = endingIn(`password passwd passphrase passcode ${foreignPasswords}`);
const foreignKeyWord = endingIn(`${foreignKeys} 키`);

/** Every secret-like name holds one of these. */
export const secretKeywords = [
  ...wordSet(`pass pw secret token key cred auth salt pepper psk seed ${foreignPasswords} ${foreignKeys}`),
];

/** These short words count only at the end of a name: `GITHUB_PAT` is a token, and `PATH` is not. */
export const secretWord = new RegExp(
  `${secretKeywords.join('|')}|p(?:at|in)(?![a-z])|(?:recovery|backup)[ _]?code|zugangsdaten|키`,
  'i',
);

/** A name that ends in one of these is more often about a secret than the name of one. */
const describing = wordSet(`
  file files path dir folder url uri endpoint host port domain name names id ids arn ref type types kind format
  length len size count counts limit max min budget usage used cost price hash hashed digest fingerprint
  expiry expires expiration expire ttl timeout lifetime age at time seconds minutes hours days ms interval rounds
  header prefix suffix field param label placeholder hint text title message msg error description prompt pattern regex
  env var variable source provider store storage manager service method mode algorithm policy scope scopes version
  enabled disabled required optional valid invalid set status state strength input index list map address audience
  issuer username region bucket template class code codes rate in out found missing command helper event
`);

/** These may follow the telling word and change nothing. */
const trailing = wordSet(`
  value val str string base b64 base64 hex plain raw old new current confirm confirmation data
  prod production dev development staging test live local admin primary secondary root ro rw readonly reader writer replica
`);

const secretKeys = wordSet(`
  api secret access private priv signing sign encryption encrypt enc decryption master license licence auth client
  account app application service subscription consumer admin root jwt hmac aes crypto webhook deploy write shared role
  unseal recovery
`);
const publicKeys = wordSet('public pub publishable site');
const openKeys = wordSet(`
  cache foreign sort partition object row idempotency translation query host project issue context config commit content
  hash dedupe lookup
`);
const secretTokens = wordSet('access refresh auth api bearer session secret private personal bot oauth security');
const openTokens = wordSet(
  'page next continuation cancellation cancel sync max eos bos pad unk start end stop design key',
);
/** A name that starts with one of these is more often a switch, a count or a message. */
const leading = wordSet(
  'is has use show hide no num total err error msg invalid missing wrong forgot reset enter change existing',
);
const passwordOwners = wordSet(`
  db database mysql pg postgres redis mongo smtp mail email ftp ssh admin root user proxy ldap auth login key store wifi
`);

export function wordsOf(name: string): string[] {
  return (
    name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+(?:64)?|[\p{Lo}\p{Lm}]+/gu)?.map((word) => word.toLowerCase()) ?? []
  );
}

export const isShouted = (name: string) => /^-?[A-Z_][A-Z\d_]*$/.test(name);

function byLastWord(word: string, before: string, shouted: boolean): SecretName | undefined {
  const named = (kind: SecretName['kind'], isCertain: boolean, otherwise: Certainty = 'likely'): SecretName => ({
    kind,
    certainty: isCertain ? 'certain' : otherwise,
  });

  if (passwordWord.test(word)) return named('password', true);
  if (foreignKeyWord.test(word)) return named('api-key', false, before === 'api' ? 'likely' : 'possible');
  if (word === 'pat') return named('token', false, shouted && before ? 'likely' : 'possible');
  if (word === 'seed') return /^(?:t?otp|mfa|fa|wallet)$/.test(before) ? named('secret', true) : undefined;
  if (word === 'code') return /^(?:recovery|backup)$/.test(before) ? named('secret', false) : undefined;
  if (word === 'pin')
    return passwordOwners.has(before) || (shouted && !before)
      ? named('password', !shouted || before !== '')
      : undefined;
  if (/^(db|pg|ssh|store|key|require|root|admin|bind)p(ass|wd?)$|^psk$/.test(word)) return named('password', true);
  if (/^(pass|pwd?)$/.test(word)) {
    return named('password', passwordOwners.has(before) || (shouted ? before !== '' || word === 'pw' : word === 'pwd'));
  }
  if (word.endsWith('secret')) return named('secret', true);
  if (/^(secrets|passwords|credentials?|creds|zugangsdaten|(master)?auth|salt|pepper)$/.test(word))
    return named('secret', false);

  const [, glued = '', noun] = /^(.*)(tokens?|keys?)$/.exec(word) ?? [];
  const owner = glued || before;
  if (!noun || publicKeys.has(owner)) return undefined;

  if (noun === 'tokens') return named('token', false, secretTokens.has(owner) ? 'likely' : 'possible');
  if (noun === 'token' && openTokens.has(owner)) return named('token', false, shouted ? 'likely' : 'possible');
  if (noun === 'token') return named('token', shouted || secretTokens.has(owner));

  if (secretKeys.has(owner)) return named('api-key', noun === 'key');
  if (glued) return undefined;
  if (openKeys.has(owner)) return named('api-key', false, 'unlikely');
  return named('api-key', false, shouted ? 'likely' : owner ? 'possible' : 'unlikely');
}

export const isTelling = ({ certainty }: SecretName) => certainty === 'certain' || certainty === 'likely';

/** The same name, trusted no further than a `likely` one. */
export function doubted(secret: SecretName): SecretName {
  return secret.certainty === 'certain' ? { ...secret, certainty: 'likely' } : secret;
}

function judge(name: string): SecretName | undefined {
  if (!secretWord.test(name)) return undefined;

  const words = wordsOf(name);
  while (trailing.has(words.at(-1) ?? '')) words.pop();

  const shouted = isShouted(name);
  const named = words.map((word, index) => byLastWord(word, words[index - 1] ?? '', shouted));
  const last = named.at(-1);
  if (words.join(' ').endsWith('secret id')) return { kind: 'secret', certainty: 'likely' };
  if (/password (?:hash|digest)$/.test(words.join(' '))) return { kind: 'password', certainty: 'likely' };
  if (last) return leading.has(words[0] ?? '') && words[1] !== 'reply' ? doubted(last) : last;

  // As in API_KEY_STRIPE.
  const earlier = named.findLast((found) => found?.certainty === 'certain');
  if (!earlier) return undefined;
  if (words.some((word, index) => describing.has(word) && index > named.indexOf(earlier))) {
    return { ...earlier, certainty: 'unlikely' };
  }

  // DB_PASSWORD_USER and SENHA_DB are somebody's password, where PASSWORD_ENCODER is a setting.
  return shouted &&
    earlier.kind === 'password' &&
    [words[0], words.at(-1)].some((word) => passwordOwners.has(word ?? ''))
    ? earlier
    : doubted(earlier);
}

const judged = memoised(judge);

export const secretName = (name: string) => (name.length > 200 ? undefined : judged(name));

/** The whole text is another language's word for a secret, or a phrase with one: a translated label. */
export function isTranslatedLabel(text: string): boolean {
  const words = text.toLowerCase().split(/[ -]/);
  const isForeign = (word: string) => !word.includes('passw') || word.endsWith('passwort');
  return (
    !/\d/.test(text) && words.some((word) => isForeign(word) && (passwordWord.test(word) || foreignKeyWord.test(word)))
  );
}

/** What makes a secret's name of a bare `key`, as in `API key`. */
const qualifier =
  /\b(?:api|secret|access|auth|private|signing|encryption|master|licen[sc]e|unseal|recovery) $|"username": ?"[^"]*", ?"$|[?&]$/i;

/** What a name says, given the text before it. */
export function secretNameAfter(before: string, name: string): SecretName | undefined {
  const secret = secretName(name);
  return secret && /^key$/i.test(name) && qualifier.test(before) ? { ...secret, certainty: 'likely' } : secret;
}

export interface Mention extends SecretName {
  name: string;
  start: number;
  end: number;
}

const nameEnd = new RegExp(`(?:${secretWord.source})[\\w-]{0,60}`, 'gi');
const nameStart = /(?<=([\w-]{0,60}))/y;

/** The secret-like names in a short text. The kind in a marker is none. */
export function mentionsIn(text: string): Mention[] {
  return matches(nameEnd, text).flatMap((match) => {
    const name = (matchAt(nameStart, text, match.index)?.[1] ?? '') + match[0];
    const start = endOf(match) - name.length;
    const before = text.slice(Math.max(0, start - 12), start);
    const secret = !before.endsWith('[REDACTED:') && secretNameAfter(before, name);
    return secret ? { ...secret, name, start, end: endOf(match) } : [];
  });
}
