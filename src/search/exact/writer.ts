import { constants, gzipSync } from 'node:zlib';
import { postingsFileName, type Segment, vocabularyName } from '../layout.ts';
import { keysOf } from './keys.ts';
import { encodeRow, joinPerLine, mostRowBytes, postingOf } from './postings.ts';

export type SaveFile = (name: string, content: Uint8Array) => void;

const postingsFileSize = 32_000;

// A posting keeps its line's number in 23 bits. The others bound memory.
const segmentLimits = { lines: 4_000_000, keys: 600_000, postings: 12_000_000 };

// Far quicker than cutting text into true words, and never cuts through one, nor through an escape before it.
const tokensAndLineEnds = /\\?[A-Za-z0-9\x80-\uffff]+|\n/g;

/** V8 copies a match that is shorter. A longer one is a view on its text, all of which it would keep in memory. */
const shortestView = 13;

/** The words that a typo may be corrected to. */
const vocabularyWord = /^\p{Ll}{3,17}$/u;

/** Writes a shard's line index, starting a new segment whenever one is full. */
export function startLineIndex(save: SaveFile) {
  const segments: Segment[] = [];
  const vocabulary: string[] = [];
  let segment = startSegment();
  let firstLine = 0;

  function finishSegment() {
    const firstKeys: string[] = [];

    for (const { firstKey, bytes } of postingsFiles(segment, vocabulary)) {
      save(postingsFileName(segments.length, firstKeys.length), gzipSync(bytes, { strategy: constants.Z_RLE }));
      firstKeys.push(firstKey);
    }

    segments.push({ firstLine, firstKeys });
    firstLine += segment.lineCount();
    segment = startSegment();
  }

  return {
    lineCount: () => firstLine + segment.lineCount(),

    /** Numbers the text's lines after those added before. Returns its tokens, but for those that `scope` has had. */
    add(text: string, scope: number): string[] {
      if (segment.isFull()) finishSegment();
      return segment.add(text, scope);
    },

    finish(): Segment[] {
      finishSegment();
      save(vocabularyName, gzipSync(vocabulary.join('\n')));
      return segments;
    },
  };
}

/**
 * Collects postings in the order of the text. This is the inner loop of a build, so each token is cut into keys only
 * once, and what is known of it lies side by side in one list of numbers.
 */
function startSegment() {
  const keyNumbers = new Map<string, number>();
  const tokens: string[] = [];

  /** For each token: its number, its last scope, its count of words and of keys, then each key's number and position. */
  const table: number[] = [];
  const offsets = new Map<string, number>();
  const cell = (offset: number) => table[offset] as number;

  /** Pairs of a key's number and a posting. */
  let pairs = new Int32Array(1 << 16);
  let used = 0;
  let line = 0;

  function learn(token: string): number {
    const ownCopy = token.length < shortestView ? token : structuredClone(token);
    const keys = keysOf(ownCopy);
    const offset = table.length;

    table.push(tokens.push(ownCopy) - 1, -1, (keys.at(-1)?.position ?? -1) + 1, keys.length);
    for (const { text, position } of keys) {
      table.push(keyNumbers.get(text) ?? keyNumbers.set(text, keyNumbers.size).size - 1, position);
    }

    offsets.set(ownCopy, offset);
    return offset;
  }

  return {
    lineCount: () => line,
    isFull: () =>
      line > segmentLimits.lines ||
      Math.max(keyNumbers.size, tokens.length) > segmentLimits.keys ||
      used / 2 > segmentLimits.postings,

    add(text: string, scope: number): string[] {
      const fresh: string[] = [];
      let words = 0;

      for (const token of text.match(tokensAndLineEnds) ?? []) {
        if (token === '\n') {
          line += 1;
          words = 0;
          continue;
        }

        const offset = offsets.get(token) ?? learn(token);
        if (cell(offset + 1) !== scope) fresh.push(tokens[cell(offset)] as string);
        table[offset + 1] = scope;

        for (let key = offset + 4, left = cell(offset + 3); left > 0; key += 2, left--) {
          if (used === pairs.length) pairs = new Int32Array(pairs.buffer.transfer(pairs.byteLength * 2));
          pairs[used++] = cell(key);
          pairs[used++] = postingOf(line, words + cell(key + 1));
        }
        words += cell(offset + 2);
      }

      line += 1;
      return fresh;
    },

    /** Each key with its postings, in order of the keys. A counting sort gathers the postings. */
    *rows(): Generator<[key: string, postings: Int32Array]> {
      const postings = new Int32Array(used / 2);
      const ends = new Int32Array(keyNumbers.size);

      for (let at = 0; at < used; at += 2) (ends[pairs[at] as number] as number)++;
      let start = 0;
      ends.forEach((count, key) => (ends[key] = (start += count) - count));
      for (let at = 0; at < used; at += 2) postings[(ends[pairs[at] as number] as number)++] = pairs[at + 1] as number;

      for (const key of [...keyNumbers.keys()].sort()) {
        const number = keyNumbers.get(key) ?? 0;
        yield [key, joinPerLine(postings.subarray(ends[number - 1] ?? 0, ends[number]))];
      }
    },
  };
}

/** Cuts a segment's rows into files, and adds its words to `vocabulary`, each with its count of lines. */
function* postingsFiles(segment: ReturnType<typeof startSegment>, vocabulary: string[]) {
  const bytes = new Uint8Array(postingsFileSize + mostRowBytes(segment.lineCount()));
  let [firstKey, size] = ['', 0];
  const file = () => ({ firstKey, bytes: bytes.subarray(0, size) });

  for (const [key, postings] of segment.rows()) {
    if (vocabularyWord.test(key)) vocabulary.push(`${key} ${postings.length}`);
    const end = encodeRow(key, postings, bytes, size);

    if (size > 0 && end > postingsFileSize) {
      yield file();
      bytes.copyWithin(0, size, end);
      [firstKey, size] = [key, end - size];
    } else [firstKey, size] = [firstKey || key, end];

    // A long row has a file to itself, which also leaves room for the next.
    if (size > postingsFileSize) {
      yield file();
      [firstKey, size] = ['', 0];
    }
  }
  if (size > 0) yield file();
}
