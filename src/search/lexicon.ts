import { keyOf, placeBit } from './sieve.ts';
import { startSieve } from './sieve-writer.ts';
import { tokensOf } from './tokens.ts';

// Far quicker than cutting text into true words, and never cuts through one, nor through an escape before it.
const spellingsAndLineEnds = /\\?[A-Za-z0-9\x80-\uffff]+|\n/g;

/** V8 copies a match that is shorter. A longer one is a view on its text, all of which it would keep in memory. */
const shortestView = 13;

/**
 * Cuts a volume's text into tokens, each spelling only once, and fills its sieve on the way. This is the inner loop of a
 * build, so tokens are numbers, and what is known of a spelling lies side by side in one list.
 */
export function startLexicon() {
  const sieve = startSieve();
  const tokens: string[] = [];
  const tokenNumbers = new Map<string, number>();

  /** For each spelling: its last read, its count of words and of tokens, then each token's number, row and place. */
  const facts: number[] = [];
  const spellings = new Map<string, number>();
  const fact = (index: number) => facts[index] as number;

  let reads = 0;
  let line = 0;

  function learn(match: string): number {
    const spelling = match.length < shortestView ? match : structuredClone(match);
    const found = tokensOf(spelling);
    const start = facts.length;

    facts.push(0, (found.at(-1)?.place ?? -1) + 1, found.length);
    for (const { text, place } of found) {
      let token = tokenNumbers.get(text);
      if (token === undefined) tokenNumbers.set(text, (token = tokens.push(text) - 1));
      facts.push(token, sieve.rowOf(keyOf(text)), place);
    }

    spellings.set(spelling, start);
    return start;
  }

  return {
    sieve,
    /** Each token's text, by its number. */
    tokens,
    lineCount: () => line,

    /** Numbers the text's lines after those read before, and returns its distinct tokens. */
    read(text: string): Set<number> {
      const distinct = new Set<number>();
      let words = 0;
      reads += 1;

      for (const match of `${text}\n`.match(spellingsAndLineEnds) ?? []) {
        if (match === '\n') {
          line += 1;
          words = 0;
          continue;
        }

        const start = spellings.get(match) ?? learn(match);
        for (let at = start + 3, left = fact(start + 2); left > 0; at += 3, left--) {
          if (fact(start) !== reads) distinct.add(fact(at));
          sieve.add(fact(at + 1), line, placeBit(words + fact(at + 2)));
        }
        facts[start] = reads;
        words += fact(start + 1);
      }
      return distinct;
    },
  };
}
