import { wordSet } from '../../model/word-set.ts';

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

/** Every secret-like name holds one of these. */
export const secretWord = /pass|pw|secret|token|key|cred|auth|salt|密码|密碼|パスワード|비밀번호|пароль/i;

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
const openTokens = wordSet('page next continuation cancellation cancel sync max eos bos pad unk start end stop design');
/** A name that starts with one of these is more often a switch, a count or a message. */
const leading = wordSet('is has use show no num total err error msg invalid missing wrong');
const passwordOwners = wordSet(`
  db database mysql pg postgres redis mongo smtp mail email ftp ssh admin root user proxy ldap auth login key store wifi
`);

export function wordsOf(name: string): string[] {
  return name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+(?:64)?|\p{Lo}+/gu)?.map((word) => word.toLowerCase()) ?? [];
}

export const isShouted = (name: string) => /^-?[A-Z_][A-Z\d_]*$/.test(name);

function byLastWord(word: string, before: string, shouted: boolean): SecretName | undefined {
  const named = (kind: SecretName['kind'], isCertain: boolean, otherwise: Certainty = 'likely'): SecretName => ({
    kind,
    certainty: isCertain ? 'certain' : otherwise,
  });

  if (/(pass(word|wd|phrase|code)|密码|密碼|パスワード|비밀번호|пароль)$/.test(word)) return named('password', true);
  if (/^(db|pg|ssh|store|key|require|root|admin|bind)pass$/.test(word)) return named('password', true);
  if (/^(pass|pwd?)$/.test(word)) {
    return named('password', passwordOwners.has(before) || (shouted ? before !== '' : word === 'pwd'));
  }
  if (word.endsWith('secret')) return named('secret', true);
  if (/^(secrets|passwords|credentials?|creds|auth|salt)$/.test(word)) return named('secret', false);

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

/** The same name, trusted no further than a `likely` one. */
export function doubted(secret: SecretName): SecretName {
  return secret.certainty === 'certain' ? { ...secret, certainty: 'likely' } : secret;
}

function judge(name: string): SecretName | undefined {
  const words = wordsOf(name);
  while (trailing.has(words.at(-1) ?? '')) words.pop();

  const shouted = isShouted(name);
  const named = words.map((word, index) => byLastWord(word, words[index - 1] ?? '', shouted));
  const last = named.at(-1);
  if (words.join(' ').endsWith('secret id')) return { kind: 'secret', certainty: 'likely' };
  if (last) return leading.has(words[0] ?? '') && words[1] !== 'reply' ? doubted(last) : last;

  // As in API_KEY_STRIPE.
  const earlier = named.findLast((found) => found?.certainty === 'certain');
  if (!earlier) return undefined;
  if (words.some((word, index) => describing.has(word) && index > named.indexOf(earlier))) {
    return { ...earlier, certainty: 'unlikely' };
  }

  // DB_PASSWORD_USER is somebody's password, where PASSWORD_ENCODER is a setting.
  return shouted && earlier.kind === 'password' && passwordOwners.has(words[0] ?? '') ? earlier : doubted(earlier);
}

// Code says the same few names over and over.
const judged = new Map<string, SecretName | undefined>();

export function secretName(name: string): SecretName | undefined {
  if (name.length > 200 || !secretWord.test(name)) return undefined;

  if (judged.size > 10_000) judged.clear();
  // A copy, as a piece of a string keeps all of that string in memory.
  if (!judged.has(name)) judged.set(structuredClone(name), judge(name));
  return judged.get(name);
}
