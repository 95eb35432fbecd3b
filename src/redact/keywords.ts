import type { Detection, Finder } from './detections.ts';
import { codeUnitsOf } from './patterns.ts';

/** A finder that has nothing to do in a text without one of its keywords. */
export interface Search {
  /** Fixed text of two characters or more. They match in any case. */
  keywords: string[];
  /** It is told where each keyword starts, in order. */
  find(text: string, positions: number[]): Detection[];
}

/** The low five bits of three characters, which are the same in either case, as a key into a small table. */
const nextKey = (key: number, code: number) => ((key << 5) | (code & 31)) & 0x7fff;

const keyAt = (text: string, position: number) =>
  nextKey(nextKey(text.charCodeAt(position), text.charCodeAt(position + 1)), text.charCodeAt(position + 2));

function keysOf(keyword: string): number[] {
  const key = keyAt(keyword, 0);
  return keyword.length > 2 ? [key] : Array.from({ length: 32 }, (_, third) => key | third);
}

/** The positions whose four characters pass the table. Its second half is for those that start outside ASCII. */
function likelyStarts(text: string, fourths: Int32Array): number[] {
  const units = codeUnitsOf(text);
  const starts = [];

  // It reads past the end, where a short keyword has no third or fourth character.
  for (let index = 0, key = 0, wide = 0, end = text.length + 2; index < end; index++) {
    const code = units[index] as number;
    if (((fourths[key | ((wide & 4) << 13)] as number) >>> code) & 1) starts.push(index - 3);
    key = nextKey(key, code);
    wide = (wide << 1) | ((127 - code) >>> 31);
  }

  return starts;
}

function standsAt(text: string, position: number, keyword: string): boolean {
  for (let index = keyword.length - 1; index >= 0; index--) {
    if ((text.charCodeAt(position + index) | 32) !== (keyword.charCodeAt(index) | 32)) return false;
  }
  return true;
}

/** Runs only the searches whose keywords a text has. One pattern of so many words would be several times slower. */
export function keywordPrefilter(searches: Search[]): Finder {
  const entries = searches.flatMap(({ keywords }, search) =>
    keywords.flatMap((keyword) => keysOf(keyword).map((key) => ({ key, keyword, search }))),
  );
  const byKey = Map.groupBy(entries, ({ key }) => key);

  // For each key, a bit for each character that may come fourth.
  const fourths = new Int32Array(1 << 16);
  for (const { key, keyword } of entries) {
    const index = keyword.charCodeAt(0) > 127 ? key + (1 << 15) : key;
    fourths[index] = (fourths[index] ?? 0) | (keyword.length > 3 ? 1 << keyword.charCodeAt(3) : -1);
  }

  return (text) => {
    const positions = new Map<number, number[]>();

    for (const position of likelyStarts(text, fourths)) {
      const key = keyAt(text, position);
      for (const { keyword, search } of byKey.get(key) ?? []) {
        if (!standsAt(text, position, keyword)) continue;
        if (!positions.get(search)?.push(position)) positions.set(search, [position]);
      }
    }

    if (positions.size === 0) return [];
    return [...positions]
      .sort(([a], [b]) => a - b)
      .flatMap(([search, found]) => searches[search]?.find(text, found) ?? []);
  };
}
