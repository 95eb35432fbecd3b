// A posting says that a key stands on a line, and roughly where. It is one number: the line's number in its segment
// times 256, plus a bit for each of the key's positions on the line, modulo 8. Lists of postings ascend.

export const lineOf = (posting: number) => posting >> 8;
export const postingOf = (line: number, position: number) => (line << 8) | (1 << (position % 8));

export const mostRowBytes = (lines: number) => 64 + lines * 5;

/** Joins the postings of each line into one, in place. */
export function joinPerLine(postings: Int32Array): Int32Array {
  let count = 0;
  let last = -1;

  for (let at = 0; at < postings.length; at++) {
    const posting = postings[at] as number;
    if (lineOf(last) === lineOf(posting)) postings[count - 1] = last |= posting;
    else postings[count++] = last = posting;
  }
  return postings.subarray(0, count);
}

/**
 * Writes a key's row at `offset` and returns its end: the key, then the count of lines and the gaps between them as
 * numbers of seven bits a byte, then each line's positions.
 */
export function encodeRow(key: string, postings: Int32Array, bytes: Uint8Array, offset: number): number {
  function write(number: number) {
    for (; number > 0x7f; number >>= 7) bytes[offset++] = (number & 0x7f) | 0x80;
    bytes[offset++] = number;
  }

  write(key.length);
  for (let index = 0; index < key.length; index++) write(key.charCodeAt(index));
  write(postings.length);

  for (let at = 0, line = 0; at < postings.length; at++) {
    write(lineOf(postings[at] as number) - line);
    line = lineOf(postings[at] as number);
  }

  // A byte keeps the low eight bits.
  bytes.set(postings, offset);
  return offset + postings.length;
}

/** The postings of each key that starts with `prefix` and is accepted. Other rows are only stepped over. */
export function decodeRows(bytes: Uint8Array, prefix: string, accepts: (key: string) => boolean): Int32Array[] {
  const rows: Int32Array[] = [];
  let offset = 0;

  const byte = () => bytes[offset++] ?? 0;
  const read = (first = byte()): number => (first > 0x7f ? (first & 0x7f) | (read() << 7) : first);

  while (offset < bytes.length) {
    let key = '';
    for (let left = byte(); left > 0; left--) key += String.fromCharCode(read());
    const count = read();

    if (key > prefix && !key.startsWith(prefix)) break;
    if (key >= prefix && accepts(key)) {
      let line = 0;
      const lines = new Int32Array(count).map(() => (line += read()) << 8);
      rows.push(lines.map((posting) => posting | byte()));
    } else {
      for (let left = count; left > 0; left--) read();
      offset += count;
    }
  }
  return rows;
}

export function concatenate(lists: Int32Array[]): Int32Array {
  if (lists.length === 1) return lists[0] as Int32Array;

  const all = new Int32Array(lists.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const list of lists) all.set(list, (offset += list.length) - list.length);
  return all;
}

/** The postings of any of several keys. */
export function union(rows: Int32Array[]): Int32Array {
  return rows.length === 1 ? concatenate(rows) : joinPerLine(concatenate(rows).sort());
}

/** Where a phrase would start, given the postings of the key that stands `words` words into it. */
export function movedBack(postings: Int32Array, words: number): Int32Array {
  return postings.map((posting) => (posting & ~0xff) | ((((posting & 0xff) * 0x101) >> (words % 8)) & 0xff));
}

/** The lines and positions that both lists have. */
export function intersection(first: Int32Array, second: Int32Array): Int32Array {
  const both = new Int32Array(Math.min(first.length, second.length));
  let count = 0;
  let at = 0;

  for (const posting of first) {
    while (at < second.length && lineOf(second[at] as number) < lineOf(posting)) at++;

    const other = second[at] ?? -1;
    if (lineOf(other) === lineOf(posting) && posting & other & 0xff) both[count++] = posting & other;
  }
  return both.subarray(0, count);
}
