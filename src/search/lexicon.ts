import { constants, gzipSync } from 'node:zlib';
import { encodeRow, keyOf, placeBit } from './sieve.ts';
import { tokensOf } from './tokens.ts';

/** What is known of a stretch of text between two spaces or ASCII marks. */
interface Spelling {
  tokens: { text: string; place: number; row: number[] }[];
  words: number;
  /** The number of the last `read` that met it. */
  lastRead: number;
}

// Far quicker than cutting text into true words, and never cuts through one, nor through an escape before it.
const spellingsAndLineEnds = /\\?[A-Za-z0-9\x80-\uffff]+|\n/g;

const chunkSize = 32_000;

// A line's number is kept in 23 bits, and each key takes some 500 bytes of memory.
const limits = { lines: 4_000_000, keys: 400_000 };

/** Cuts a volume's text into tokens, each spelling only once, and fills its sieve on the way. */
export function startLexicon() {
  const spellings = new Map<string, Spelling>();
  const rows = new Map<string, number[]>();
  let reads = 0;
  let line = 0;

  function learn(match: string): Spelling {
    // A long match is a view on its text, all of which it would keep in memory. A clone is not.
    const text = structuredClone(match);
    const tokens = tokensOf(text).map(({ text, place }) => {
      const row = rows.get(keyOf(text)) ?? [];
      rows.set(keyOf(text), row);
      return { text, place, row };
    });

    const spelling = { tokens, words: (tokens.at(-1)?.place ?? -1) + 1, lastRead: 0 };
    spellings.set(text, spelling);
    return spelling;
  }

  return {
    lineCount: () => line,
    isFull: () => line > limits.lines || rows.size > limits.keys,

    /** Numbers the text's lines after those read before, and returns its distinct tokens. */
    read(text: string): Set<string> {
      const distinct = new Set<string>();
      let words = 0;
      reads += 1;

      for (const match of `${text}\n`.match(spellingsAndLineEnds) ?? []) {
        if (match === '\n') {
          line += 1;
          words = 0;
          continue;
        }

        const spelling = spellings.get(match) ?? learn(match);
        for (const { text, place, row } of spelling.tokens) {
          if (spelling.lastRead !== reads) distinct.add(text);
          addToRow(row, line, placeBit(words + place));
        }
        spelling.lastRead = reads;
        words += spelling.words;
      }
      return distinct;
    },

    /** The sieve's files, in order of their keys. */
    *sieve(): Generator<{ firstKey: string; content: Buffer }> {
      const keys = [...rows.keys()].sort();
      const encoded = (key: string) => Buffer.from(encodeRow([key, rows.get(key) ?? []]));
      let chunk: { firstKey: string; parts: Buffer[]; size: number } | undefined;

      const packed = ({ firstKey, parts }: NonNullable<typeof chunk>) => ({
        firstKey,
        content: gzipSync(Buffer.concat(parts), { strategy: constants.Z_RLE }),
      });

      for (const key of keys) {
        const part = encoded(key);
        if (!chunk || chunk.size + part.length > chunkSize) {
          if (chunk) yield packed(chunk);
          chunk = { firstKey: key, parts: [], size: 0 };
        }
        chunk.parts.push(part);
        chunk.size += part.length;
      }
      if (chunk) yield packed(chunk);
    },
  };
}

function addToRow(row: number[], line: number, bit: number): void {
  const last = row.at(-1);
  if (last !== undefined && last >> 8 === line) row[row.length - 1] = last | bit;
  else row.push((line << 8) | bit);
}
