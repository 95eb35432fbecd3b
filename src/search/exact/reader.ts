import {
  type Catalog,
  type DocumentInfo,
  postingsFileName,
  type Role,
  type Segment,
  type StoredText,
  textFileName,
  vocabularyName,
} from '../layout.ts';
import type { KeyLookup } from './keys.ts';
import { concatenate, decodeRows, intersection, lineOf, movedBack, union } from './postings.ts';

export interface Line {
  document: DocumentInfo;
  anchor: string;
  role: Role;
  text: string;
}

/** One shard's line index, and the text that it points into. */
export interface LineIndex {
  /** The ascending numbers of the lines on which the keys may stand at their positions. No lookup gives every line. */
  find(lookups: KeyLookup[]): Promise<Int32Array>;
  /** Reads lines in the order given, and fetches further ahead the longer the caller goes on. */
  read(numbers: ArrayLike<number>): AsyncGenerator<Line>;
  /** Lines of the form `word count`. */
  vocabulary(): Promise<string>;
}

const mostFilesInMemory = 200;
const mostFilesAhead = 8;

export function openLineIndex(catalog: Catalog, readFile: (name: string) => Promise<Uint8Array>): LineIndex {
  const lineCount = catalog.documents.flatMap(([, , counts]) => counts).reduce((sum, count) => sum + count, 0);
  const readText = async (name: string) => new TextDecoder().decode(await readFile(name));
  const postingsFile = remembering(readFile);
  const textFile = remembering(async (name) => linesIn(JSON.parse(await readText(name))));
  const vocabulary = remembering(readText);

  async function postingsOf({ firstKeys }: Segment, segment: number, lookup: KeyLookup) {
    const { text, isWhole, accepts, position } = lookup;
    const start = firstKeys.findLastIndex((firstKey) => firstKey <= text);
    const files = firstKeys.flatMap((firstKey, number) =>
      number === start || (!isWhole && firstKey.startsWith(text))
        ? postingsFile(postingsFileName(segment, number))
        : [],
    );

    const rows = (await Promise.all(files)).flatMap((bytes) => decodeRows(bytes, text, accepts));
    return movedBack(union(rows), position);
  }

  return {
    vocabulary: () => vocabulary(vocabularyName),

    async find(lookups) {
      if (lookups.length === 0) return new Int32Array(lineCount).map((_, line) => line);

      const bySegment = catalog.segments.map(async (segment, number) => {
        const lists = await Promise.all(lookups.map((lookup) => postingsOf(segment, number, lookup)));
        return lists.reduce(intersection).map((posting) => segment.firstLine + lineOf(posting));
      });
      return concatenate(await Promise.all(bySegment));
    },

    async *read(numbers) {
      const fileOf = (index: number) => countUpTo(catalog.textFiles, numbers[index] as number) - 1;
      const read = new Set<number>();
      const requested = new Set<number>();

      for (let index = 0, ahead = 0; index < numbers.length; index++) {
        const file = fileOf(index);
        const wanted = read.add(file).size + Math.min(read.size >> 2, mostFilesAhead);

        for (; ahead < numbers.length && requested.size < wanted; ahead++) {
          // A failure is met when the file's turn comes.
          if (!requested.has(fileOf(ahead))) textFile(textFileName(fileOf(ahead))).catch(() => {});
          requested.add(fileOf(ahead));
        }

        const lines = await textFile(textFileName(file));
        yield lines[(numbers[index] as number) - (catalog.textFiles[file] as number)] as Line;
      }
    },
  };
}

function linesIn(texts: StoredText[]): Line[] {
  return texts.flatMap(({ document, passages }) =>
    passages.flatMap(([anchor, role, lines]) => lines.split('\n').map((text) => ({ document, anchor, role, text }))),
  );
}

/** How many of some ascending numbers are at most `limit`. */
export function countUpTo(numbers: ArrayLike<number>, limit: number): number {
  let [low, high] = [0, numbers.length];

  while (low < high) {
    const middle = (low + high) >> 1;
    if ((numbers[middle] as number) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Loads each file once, and forgets the earliest when there are many. */
function remembering<Content>(load: (name: string) => Promise<Content>): (name: string) => Promise<Content> {
  const loaded = new Map<string, Promise<Content>>();

  return (name) => {
    const content = loaded.get(name) ?? load(name);
    loaded.set(name, content);
    if (loaded.size > mostFilesInMemory) loaded.delete(loaded.keys().next().value ?? '');
    return content;
  };
}
