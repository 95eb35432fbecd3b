// Apart from password.ts, since the dictionary is slow to load and a build that changes nothing does not need it.
import { ZxcvbnFactory } from '@zxcvbn-ts/core';
import { adjacencyGraphs, dictionary } from '@zxcvbn-ts/language-common';
import type { Options } from '../../options/schema.ts';
import { passwordError, readPassword } from './password.ts';

/** One graphics card tries about 10,000 passwords a second against our key derivation, so this takes it centuries. */
const fewestGuesses = 1e14;

export function assertStrongPassword({ title, siteUrl = '', base }: Options): void {
  const knownWords = `threadpress ${title} ${siteUrl} ${base}`.match(/[\p{L}\p{N}]+/gu) ?? [];
  const { guesses } = new ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs }).check(readPassword(), knownWords);
  if (guesses < fewestGuesses) throw passwordError('is too easy to guess');
}
