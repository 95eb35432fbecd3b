import { allOf, type Finder } from './spans.ts';

/** A finder that has nothing to do in a text without one of its landmarks. */
export interface Search {
  /** Fixed pieces of ASCII, four characters or longer. They match in any case. */
  landmarks: string[];
  find: Finder;
}

/** Four bytes as a key into a small table. The bit that tells the cases apart is left out. */
const keyAt = (bytes: DataView, position: number) =>
  Math.imul(bytes.getUint32(position, true) | 0x20202020, 0x9e3779b1) >>> 17;

function bytesOf(text: string): DataView {
  const { buffer, byteOffset, length } = Buffer.from(text, 'latin1');
  return new DataView(buffer, byteOffset, length);
}

/** Runs only the searches whose landmarks a text has. One pattern of so many words would be several times slower. */
export function byLandmarks(searches: Search[]): Finder {
  const entries = searches.flatMap((search) =>
    search.landmarks.map((landmark) => ({ search, landmark: landmark.toLowerCase() })),
  );
  const byKey = Map.groupBy(entries, ({ landmark }) => keyAt(bytesOf(landmark), 0));
  const isKey = new Uint8Array(1 << 15);
  for (const key of byKey.keys()) isKey[key] = 1;

  return (text) => {
    const bytes = bytesOf(text);
    const needed = new Set<Search>();

    for (let position = 0, last = text.length - 4; position <= last; position++) {
      const key = keyAt(bytes, position);
      if (isKey[key] === 0) continue;

      for (const { search, landmark } of byKey.get(key) ?? []) {
        if (text.slice(position, position + landmark.length).toLowerCase() === landmark) needed.add(search);
      }
    }

    return needed.size === 0
      ? []
      : allOf(searches.filter((search) => needed.has(search)).map(({ find }) => find))(text);
  };
}
