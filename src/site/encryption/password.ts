import { randomInt } from 'node:crypto';
import { digestOf } from '../../cache/store.ts';
import { UserError } from '../../model/errors.ts';
import type { Options } from '../../options/schema.ts';
import { checkValueOf, deriveKeys, type KeyParameters, normalizePassword, type SiteKeys } from './cipher.ts';

interface SiteSecret {
  keys: SiteKeys;
  parameters: KeyParameters;
}

/** OWASP's figure for PBKDF2 with SHA-256. */
const iterations = 600_000;

/** Crockford's Base32, which leaves out the letters that are read as others. */
const alphabet = '0123456789abcdefghjkmnpqrstvwxyz';

/** 100 random bits, in groups that are easy to type. */
export function generatePassword(): string {
  const group = () => Array.from({ length: 5 }, () => alphabet[randomInt(alphabet.length)]).join('');
  return Array.from({ length: 4 }, group).join('-');
}

export const passwordError = (fault: string) =>
  new UserError(
    `Nothing was published: the options say \`encrypt: true\`, and THREADPRESS_PASSWORD ${fault}. ` +
      '`threadpress init --encrypt` generates a password.',
  );

export function readPassword(): string {
  const password = normalizePassword(process.env.THREADPRESS_PASSWORD ?? '');
  if (!password) throw passwordError('is not set');
  return password;
}

/** Deriving keys is slow on purpose, so a build does it once. */
const derived = new WeakMap<Options, SiteKeys>();

/** The salt must stay the same from build to build, or every file would change and every reader be asked again. */
export async function deriveSiteSecret(options: Options): Promise<SiteSecret> {
  const { encryptionSalt, siteUrl = '', base } = options;
  const derivation = { salt: digestOf(`threadpress ${encryptionSalt ?? siteUrl + base}`), iterations };
  const keys = await (derived.get(options) ?? deriveKeys(readPassword(), derivation));

  derived.set(options, keys);
  return { keys, parameters: { version: 1, ...derivation, check: await checkValueOf(keys) } };
}
