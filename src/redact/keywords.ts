import type { Detection, Finder } from './detections.ts';
import { codeUnitsOf } from './patterns.ts';

/** A finder that has nothing to do in a text without one of its keywords. */
export interface Search {
  /** Fixed text of two characters or more. They match in any case. */
  keywords: string[];
  /** It is told where each keyword starts, in order. */
  find(text: string, positions: number[]): Detection[];
}

interface Entry {
  /** The keyword's code units, without the bit that tells the cases apart. */
  codes: number[];
  /** How far into the keyword a scan is when it looks this entry up. */
  offset: number;
  search: number;
  /** Another entry with the same key. */
  next: Entry | undefined;
}

interface KeywordIndex {
  /** By the key of three characters of a keyword, or by its first character outside ASCII. */
  entries: Map<number, Entry>;
  /** For each key, a bit for each character that may come next. */
  followers: Int32Array;
}

/** The low five bits of three characters, which are the same in either case, as a key into a small table. */
const nextKey = (key: number, code: number) => ((key << 5) | (code & 31)) & 0x7fff;
const wideKey = (code: number) => 0x8000 | code | 32;

const byFrequency = ' etsoirnalcdup-_mhgfvbywkxjqz';

/** Where the four characters end that ordinary text is least likely to have. */
function rarestOffset(keyword: string): number {
  const ranks = Array.from(keyword.toLowerCase(), (character) => byFrequency.indexOf(character) & 31);
  const sums = ranks.map((_, last) => ranks.slice(Math.max(0, last - 3), last + 1).reduce((a, b) => a + b + 1, 1));
  return sums.lastIndexOf(Math.max(...sums));
}

function indexOf(searches: Search[]): KeywordIndex {
  const entries = new Map<number, Entry>();
  const followers = new Int32Array(1 << 16);

  searches.forEach(({ keywords }, search) => {
    for (const keyword of keywords) {
      const codes = Array.from(keyword, (character) => character.charCodeAt(0) | 32);
      const wide = codes.find((code) => code > 127);
      const offset = wide ? codes.indexOf(wide) : rarestOffset(keyword);

      const add = (key: number) => {
        entries.set(key, { codes, offset, search, next: entries.get(key) });
        followers[key] = (followers[key] ?? 0) | (1 << (codes[offset] ?? 0));
      };

      // Anything may stand before a keyword of under four characters.
      if (wide) add(wideKey(wide));
      else for (let key = codes.slice(0, offset).reduce(nextKey, 0); key < 0x8000; key += 32 ** offset) add(key);
    }
  });

  return { entries, followers };
}

/** Each position at which a keyword may stand, followed by its key. */
function scan(units: Uint16Array, length: number, followers: Int32Array): number[] {
  const hits = [];

  for (let position = 0, key = 0, code = 0; position < length; position++) {
    // Most of the time is spent here, and a loop that calls nothing runs twice as fast.
    for (; position < length; position++) {
      code = units[position] as number;
      if ((((followers[key] as number) >> code) & 1) | (code >> 7)) break;
      key = ((key << 5) | (code & 31)) & 0x7fff;
    }

    if (code <= 127) hits.push(position, key);
    else if (followers[wideKey(code)]) hits.push(position, wideKey(code));
    key = nextKey(key, code);
  }

  return hits;
}

function standsAt(units: Uint16Array, start: number, codes: number[]): boolean {
  for (let index = 0; index < codes.length; index++) {
    if (((units[start + index] as number) | 32) !== codes[index]) return false;
  }
  return true;
}

/** Runs only the searches whose keywords a text has. One pattern of so many words would be several times slower. */
export function keywordPrefilter(searches: Search[]): Finder {
  let index: KeywordIndex | undefined;

  return (text) => {
    const { entries, followers } = (index ??= indexOf(searches));
    const units = codeUnitsOf(text);
    const hits = scan(units, text.length, followers);
    let starts: Map<number, number[]> | undefined;

    for (let hit = 0; hit < hits.length; hit += 2) {
      for (let entry = entries.get(hits[hit + 1] as number); entry; entry = entry.next) {
        const start = (hits[hit] as number) - entry.offset;
        if (start < 0 || start + entry.codes.length > text.length || !standsAt(units, start, entry.codes)) continue;

        starts ??= new Map();
        if (!starts.get(entry.search)?.push(start)) starts.set(entry.search, [start]);
      }
    }

    if (!starts) return [];
    return [...starts]
      .sort(([a], [b]) => a - b)
      .flatMap(([search, found]) => searches[search]?.find(text, found) ?? []);
  };
}
