import { randomInt } from 'node:crypto';
import { UserError } from '../../model/errors.ts';

/** One graphics card tries about 10,000 passwords a second against our key derivation, so this takes it centuries. */
const fewestGuesses = 1e14;

/** Crockford's Base32, which leaves out the letters that are read as others. */
const alphabet = '0123456789abcdefghjkmnpqrstvwxyz';

/** 100 random bits, in groups that are easy to type. */
export function generatePassword(): string {
  const group = () => Array.from({ length: 5 }, () => alphabet[randomInt(alphabet.length)]).join('');
  return Array.from({ length: 4 }, group).join('-');
}

/** The site's password. `knownWords` are what an outsider could guess from, such as the site's title. */
export async function readPassword(knownWords: string[]): Promise<string> {
  const password = process.env.THREADPRESS_PASSWORD?.trim();
  const refuse = (fault: string) =>
    new UserError(
      `Nothing was published: the options say \`encrypt: true\`, and THREADPRESS_PASSWORD ${fault}. ` +
        '`threadpress init --encrypt` generates a password.',
    );
  if (!password) throw refuse('is not set');

  const [{ ZxcvbnFactory }, { adjacencyGraphs, dictionary }] = await Promise.all([
    import('@zxcvbn-ts/core'),
    import('@zxcvbn-ts/language-common'),
  ]);
  const { guesses } = new ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs }).check(password, knownWords);
  if (guesses < fewestGuesses) throw refuse('is too easy to guess');

  return password;
}
