import { gzipSync } from 'node:zlib';
import { digestOf, type StoredFile, storeFile } from '../archive/store.ts';
import { facets, facetValues } from '../model/filters.ts';
import { catalogName, indexFolder, type PackEntry, packName, type Piece, type Position } from './layout.ts';
import { startPagefind } from './pagefind.ts';
import { encodeFacets, tokensOf } from './tokens.ts';

export interface Volume {
  folder: string;
  runtime: string;
  entry: unknown;
  files: StoredFile[];
}

interface NewPack {
  file: StoredFile;
  first: Position;
  last: Position;
  tokens: Set<string>;
  filters: Record<string, string[]>;
}

/** Pagefind takes about 700 bytes and 5 µs for each token of each record, whatever text it came from. */
const mostTokens = 400_000;

// A token that many packs of a group have is indexed once, in a record that stands for the whole group. That halves
// Pagefind's work, and a pack that is named for such a token still has it one time in three at worst.
const groupSize = 12;
const sharedFrom = 4;

export type VolumeWriter = Awaited<ReturnType<typeof startVolume>>;

/** Stores packs, and has Pagefind index each as one record. */
export async function startVolume(store: string, lane: number) {
  const pagefind = await startPagefind(lane);
  const groups = new Map<number, NewPack[]>();
  const indexed: (Omit<NewPack, 'tokens' | 'filters'> & { tier: number; record: number; groupRecord: number })[] = [];
  let tokenCount = 0;

  function addRecord(tokens: string[], filters: NewPack['filters'] = {}): number {
    tokenCount += tokens.length;
    return pagefind.add(tokens, filters);
  }

  async function indexGroup(tier: number, group: NewPack[]) {
    const counts = new Map<string, number>();
    for (const { tokens } of group) for (const token of tokens) counts.set(token, (counts.get(token) ?? 0) + 1);
    const isShared = (token: string) => (counts.get(token) ?? 0) >= sharedFrom;

    // Pagefind takes in one group while the next is prepared.
    await pagefind.idle();
    const groupRecord = addRecord([...counts.keys()].filter(isShared));

    for (const { tokens, filters, ...pack } of group) {
      const own = [...tokens].filter((token) => !isShared(token));
      indexed.push({ ...pack, tier, groupRecord, record: addRecord(own, filters) });
    }
    groups.delete(tier);
  }

  return {
    isFull: () => tokenCount > mostTokens,
    close: pagefind.close,

    async add(tier: number, pieces: [Piece, ...Piece[]]): Promise<StoredFile> {
      const pack = newPack(pieces, store);
      const group = [...(groups.get(tier) ?? []), pack];

      groups.set(tier, group);
      if (group.length === groupSize) await indexGroup(tier, group);
      return pack.file;
    },

    async finish(): Promise<Volume> {
      for (const [tier, group] of groups) await indexGroup(tier, group);
      const { idOf, entry, index, runtime } = await pagefind.finish();

      const catalog = indexed.map(({ record, groupRecord, tier, first, last }): PackEntry => {
        return [idOf(record), idOf(groupRecord), tier, first, last];
      });
      const own = inNamedFolder([
        storeFile(store, catalogName, gzipSync(JSON.stringify(catalog))),
        ...index.map(({ path, content }) => storeFile(store, path, content)),
        ...indexed.map(({ file, record }) => ({ ...file, path: packName(idOf(record)) })),
      ]);
      const shared = inNamedFolder(runtime.map(({ path, content }) => storeFile(store, path, content)));

      return { folder: own.folder, runtime: shared.folder, entry, files: [...own.files, ...shared.files] };
    },
  };
}

function newPack(pieces: [Piece, ...Piece[]], store: string): NewPack {
  const positionOf = ({ card: { id, startedAt } }: Piece) => ({ id, startedAt });
  const values = encodeFacets(
    facets.map((facet) => [facet, [...new Set(pieces.flatMap(({ card }) => facetValues(card, facet)))]]),
  );

  return {
    file: storeFile(store, '', gzipSync(JSON.stringify(pieces), { level: 4 })),
    first: positionOf(pieces[0]),
    last: positionOf(pieces.at(-1) ?? pieces[0]),
    tokens: tokensOf(pieces.flatMap(({ lines }) => lines.map(([, , text]) => text))),
    filters: Object.fromEntries(values),
  };
}

/** The folder is named for its content, so that a browser never mixes the files of two builds. */
function inNamedFolder(files: StoredFile[]) {
  const listing = files.map(({ path, digest }) => `${path} ${digest}`).sort();
  const folder = `${indexFolder}${digestOf(listing.join('\n')).slice(0, 12)}/`;
  return { folder, files: files.map((file) => ({ ...file, path: folder + file.path })) };
}
