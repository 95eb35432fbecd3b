import {
  type Catalog,
  catalogName,
  packName,
  type Piece,
  type Position,
  sieveName,
  type VolumeEntry,
} from '../layout.ts';
import { decodeRows, keyOf, type Row } from '../sieve.ts';
import type { SiteFiles } from './pagefind.ts';

export interface Pack {
  id: string;
  groupId: string | null;
  tier: number;
  first: Position;
  last: Position;
  /** The sieve's numbers for its lines, the end not included. */
  lines: [number, number];
  /** Hidden copies are left out. */
  read(): Promise<Piece[]>;
}

export interface Volume {
  packs: Pack[];
  /** The sieve's rows for the tokens that start with `token`, and how many bytes it takes to fetch them. */
  sieve(token: string): { bytes: number; fetch(): Promise<unknown>; rows(): Promise<Row[]> };
}

/** Fetches a volume's catalog, and each of its other files once, when it is first needed. */
export async function openVolume(site: SiteFiles, { folder, hidden }: VolumeEntry): Promise<Volume> {
  async function unzip(name: string) {
    const { body } = await site.fetch(folder + name);
    return new Response(body?.pipeThrough(new DecompressionStream('gzip')));
  }

  const catalog: Catalog = await (await unzip(catalogName)).json();
  const hiddenIds = new Set(hidden);

  const packs = catalog.packs.map(([id, groupId, tier, first, last, ...lines]) => {
    const read = once(async () => {
      const pieces: Piece[] = await (await unzip(packName(id))).json();
      return pieces.filter(({ card }) => !hiddenIds.has(card.id));
    });
    return { id, groupId, tier, first, last, lines, read };
  });

  const chunks = catalog.sieve.map(([firstKey, bytes], number) => {
    const read = once(async () => new Uint8Array(await (await unzip(sieveName(number))).arrayBuffer()));
    return { firstKey, bytes, read };
  });

  return {
    packs,
    sieve(token) {
      const key = keyOf(token);
      const start = chunks.findLastIndex(({ firstKey }) => firstKey <= key);
      const needed = chunks.filter(({ firstKey }, number) => number === start || firstKey.startsWith(key));
      const fetch = () => Promise.all(needed.map(({ read }) => read()));

      return {
        bytes: needed.reduce((sum, { bytes }) => sum + bytes, 0),
        fetch,
        rows: async () => (await fetch()).flatMap((chunk) => decodeRows(chunk, key)),
      };
    },
  };
}

function once<Result>(load: () => Promise<Result>): () => Promise<Result> {
  let loading: Promise<Result> | undefined;
  return () => (loading ??= load());
}
