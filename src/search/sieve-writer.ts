import { constants, gzipSync } from 'node:zlib';
import { encodeRow, mostRowBytes } from './sieve.ts';

const chunkSize = 32_000;

// A line's number is kept in 23 bits. The others bound memory.
const limits = { lines: 4_000_000, rows: 400_000, entries: 12_000_000 };

/** Collects the places of a volume's tokens in the order of its text, and sorts them into rows at the end. */
export function startSieve() {
  const rows = new Map<string, number>();

  /** Pairs of a row and an entry. */
  let log = new Int32Array(1 << 16);
  let logged = 0;
  let lastLine = 0;

  /** Every row's entries, one row after another, and where each row ends. */
  function sorted(): { entries: Int32Array; ends: Int32Array } {
    const entries = new Int32Array(logged / 2);
    const ends = new Int32Array(rows.size);

    for (let at = 0; at < logged; at += 2) (ends[log[at] as number] as number)++;
    let start = 0;
    ends.forEach((count, row) => (ends[row] = (start += count) - count));
    for (let at = 0; at < logged; at += 2) entries[(ends[log[at] as number] as number)++] = log[at + 1] as number;

    return { entries, ends };
  }

  return {
    isFull: () => lastLine > limits.lines || rows.size > limits.rows || logged / 2 > limits.entries,

    rowOf(key: string): number {
      return rows.get(key) ?? rows.set(key, rows.size).size - 1;
    },

    add(row: number, line: number, placeBit: number): void {
      if (logged === log.length) log = new Int32Array(log.buffer.transfer(log.byteLength * 2));
      log[logged++] = row;
      log[logged++] = (line << 8) | placeBit;
      lastLine = line;
    },

    /** The sieve's files, in order of their keys. */
    *files(): Generator<{ firstKey: string; content: Buffer }> {
      const { entries, ends } = sorted();
      const bytes = new Uint8Array(chunkSize + mostRowBytes(lastLine + 1));
      let [firstKey, size] = ['', 0];
      const file = () => ({ firstKey, content: gzipSync(bytes.subarray(0, size), { strategy: constants.Z_RLE }) });

      for (const key of [...rows.keys()].sort()) {
        const row = rows.get(key) ?? 0;
        const end = encodeRow(key, entries.subarray(ends[row - 1] ?? 0, ends[row]), bytes, size);

        if (size > 0 && end > chunkSize) {
          yield file();
          bytes.copyWithin(0, size, end);
          [firstKey, size] = [key, end - size];
        } else [firstKey, size] = [firstKey || key, end];

        // A long row has a file to itself, which also leaves room for the next.
        if (size > chunkSize) {
          yield file();
          [firstKey, size] = ['', 0];
        }
      }
      if (size > 0) yield file();
    },
  };
}
