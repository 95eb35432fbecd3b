// Pagefind knows which packs have a word, but common words meet in most packs and on few lines. The sieve lists the
// lines of a volume on which each start of a token stands, so that such packs need not be fetched to find that out.

export const keyOf = (token: string) => token.slice(0, 12);

/** A word's place in its line, modulo 8, as one bit of a byte. */
export const placeBit = (place: number) => 1 << (place % 8);

/** The bits of `places`, each moved back by some words. */
export const placesBefore = (places: number, words: number) => ((places | (places << 8)) >> (words % 8)) & 0xff;

/** Each entry is a line's number times 256, plus the bits of the places on it. Lines ascend. */
export type Row = [key: string, entries: number[]];

/** A row as numbers of seven bits a byte: the key, the count of lines, the gaps between them and their places. */
export function encodeRow([key, entries]: Row): number[] {
  const bytes = [key.length, ...Array.from(key, (character) => character.charCodeAt(0))];

  function write(number: number) {
    for (; number > 0x7f; number >>= 7) bytes.push((number & 0x7f) | 0x80);
    bytes.push(number);
  }

  write(entries.length);
  entries.forEach((entry, index) => write((entry >> 8) - ((entries[index - 1] ?? 0) >> 8)));
  for (const entry of entries) bytes.push(entry & 0xff);
  return bytes;
}

/** The entries of each row whose key starts with `prefix`. Other rows are only stepped over. */
export function decodeRows(bytes: Uint8Array, prefix: string): Row[1][] {
  const rows: Row[1][] = [];
  let offset = 0;

  const byte = () => bytes[offset++] ?? 0;
  const read = (first = byte()): number => (first > 0x7f ? (first & 0x7f) | (read() << 7) : first);

  while (offset < bytes.length) {
    let key = '';
    for (let left = byte(); left > 0; left--) key += String.fromCharCode(byte());
    const count = read();

    if (key.startsWith(prefix)) {
      const entries: number[] = [];
      for (let line = 0; entries.length < count;) entries.push((line += read()) << 8);
      rows.push(entries.map((entry) => entry | byte()));
    } else if (key > prefix) break;
    else {
      for (let left = count; left > 0; left--) read();
      offset += count;
    }
  }
  return rows;
}
