import editDistance from 'damerau-levenshtein';
import { lowerCase } from '../letters.ts';
import type { SearchIndex } from './open.ts';

/** One slip is forgiven in a word of four letters or more, and two in a word of eight. */
const slipsAllowed = ({ length }: string) => Math.min(Math.floor(length / 4), 2);

/** The site's own word that is nearest to a misspelt one, and the commonest of those that are equally near. */
export async function correctSpelling({ shards }: SearchIndex, typed: string): Promise<string | undefined> {
  const word = lowerCase(typed);
  const allowed = slipsAllowed(word);
  if (allowed === 0) return undefined;

  // A word is seldom misspelt at both ends, and this spares measuring most of the vocabulary.
  const [start, end] = [word.charAt(0), word.slice(-2)];
  const similar = new RegExp(
    `^(?=\\S{${word.length - allowed},${word.length + allowed}} )(${start}\\S*|\\S*${end}) (\\d+)$`,
    'gm',
  );
  const counts = new Map<string, number>();

  for (const vocabulary of await Promise.all(shards.map(({ lineIndex }) => lineIndex.vocabulary()))) {
    for (const [, other = '', count] of vocabulary.matchAll(similar)) {
      counts.set(other, (counts.get(other) ?? 0) + Number(count));
    }
  }

  return [...counts]
    .map(([other, count]) => ({ other, count, slips: editDistance(word, other).steps }))
    .filter(({ slips }) => slips > 0 && slips <= allowed)
    .sort((a, b) => a.slips - b.slips || b.count - a.count || (a.other < b.other ? -1 : 1))[0]?.other;
}
