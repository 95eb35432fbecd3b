// Pagefind knows which packs have a word, but common words meet in most packs and on few lines. The sieve lists the
// lines of a volume on which each start of a token stands, so that such packs need not be fetched to find that out.

export const keyOf = (token: string) => token.slice(0, 12);

/** A word's place in its line, modulo 8, as one bit of a byte. */
export const placeBit = (place: number) => 1 << (place % 8);

/** The bits of `places`, each moved back by some words. */
export const placesBefore = (places: number, words: number) => ((places | (places << 8)) >> (words % 8)) & 0xff;

/** Each entry is a line's number times 256, plus the bits of the places on it. Lines ascend. */
export type Row = number[];

export const mostRowBytes = (lines: number) => 32 + lines * 5;

/**
 * Writes a row at `offset` and returns its end: the key, then the count of lines and the gaps between them as numbers of
 * seven bits a byte, then each line's places. The entries of one line are joined, in place.
 */
export function encodeRow(key: string, entries: Int32Array, bytes: Uint8Array, offset: number): number {
  const entry = (index: number) => entries[index] ?? 0;
  let count = 0;

  for (const next of entries) {
    if (count > 0 && entry(count - 1) >> 8 === next >> 8) entries[count - 1] = entry(count - 1) | next;
    else entries[count++] = next;
  }

  function write(number: number) {
    for (; number > 0x7f; number >>= 7) bytes[offset++] = (number & 0x7f) | 0x80;
    bytes[offset++] = number;
  }

  write(key.length);
  for (let index = 0; index < key.length; index++) write(key.charCodeAt(index));
  write(count);
  for (let index = 0; index < count; index++) write((entry(index) >> 8) - (index && entry(index - 1) >> 8));
  for (let index = 0; index < count; index++) bytes[offset++] = entry(index) & 0xff;
  return offset;
}

/** The entries of each row whose key starts with `prefix`. Other rows are only stepped over. */
export function decodeRows(bytes: Uint8Array, prefix: string): Row[] {
  const rows: Row[] = [];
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
