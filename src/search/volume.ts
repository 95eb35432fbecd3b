import { gzipSync } from 'node:zlib';
import { digestOf, type CachedFile, cacheFile } from '../cache/store.ts';
import { facets, facetValues } from '../model/filters.ts';
import { type Catalog, catalogName, indexFolder, packName, type Piece, type Position, sieveName } from './layout.ts';
import { startLexicon } from './lexicon.ts';
import { startPagefind } from './pagefind.ts';
import { encodeFacets } from './tokens.ts';

export interface Volume {
  folder: string;
  runtime: string;
  entry: unknown;
  files: CachedFile[];
}

interface NewPack {
  file: CachedFile;
  first: Position;
  last: Position;
  lines: [number, number];
  /** Null where Pagefind is not given them. */
  tokens: Set<number> | null;
  filters: Record<string, string[]>;
}

/** Pagefind takes about 700 bytes and 5 µs for each token of each record, and three times that for a new one. */
const mostLoad = 400_000;

/** A pack with more tokens, as of Base64 or Chinese, is left to the sieve. Prose and code have one or two thousand. */
const mostTokensInPack = 3000;

// A token that several packs of a group have is indexed once, in a record that stands for the whole group. That saves
// two thirds of Pagefind's work, and the sieve tells those packs apart.
const groupSize = 24;
const sharedFrom = 2;

export type VolumeWriter = Awaited<ReturnType<typeof startVolume>>;

/** Stores packs, and has Pagefind index each as one record. */
export async function startVolume(store: string, lane: number) {
  const pagefind = await startPagefind(lane);
  const lexicon = startLexicon();
  const groups = new Map<number, NewPack[]>();
  const indexed: (Omit<NewPack, 'tokens' | 'filters'> & {
    tier: number;
    record: number;
    groupRecord: number | null;
  })[] = [];
  const vocabulary = new Set<number>();
  let tokenCount = 0;

  function addRecord(tokens: number[], filters: NewPack['filters'] = {}): number {
    for (const token of tokens) vocabulary.add(token);
    tokenCount += tokens.length;
    return pagefind.add(
      tokens.map((token) => lexicon.tokens[token] ?? ''),
      filters,
    );
  }

  async function indexGroup(tier: number, group: NewPack[]) {
    const counts = new Uint8Array(lexicon.tokens.length);
    const shared: number[] = [];
    const isShared = (token: number) => (counts[token] ?? 0) >= sharedFrom;

    for (const { tokens } of group) {
      for (const token of tokens ?? []) if (++(counts[token] as number) === sharedFrom) shared.push(token);
    }

    // Pagefind takes in one group while the next is prepared.
    await pagefind.idle();
    const groupRecord = addRecord(shared);

    for (const { tokens, filters, ...pack } of group) {
      const own = [...(tokens ?? [])].filter((token) => !isShared(token));
      indexed.push({ ...pack, tier, groupRecord: tokens && groupRecord, record: addRecord(own, filters) });
    }
    groups.delete(tier);
  }

  async function storeSieve() {
    return Array.from(lexicon.sieve.files(), ({ firstKey, content }, number) => {
      return { firstKey, file: cacheFile(store, sieveName(number), content) };
    });
  }

  return {
    isFull: () => tokenCount + 2 * vocabulary.size > mostLoad || lexicon.sieve.isFull(),
    close: pagefind.close,

    async add(tier: number, pieces: [Piece, ...Piece[]]): Promise<CachedFile> {
      const pack = newPack(pieces, store, lexicon);
      const group = [...(groups.get(tier) ?? []), pack];

      groups.set(tier, group);
      if (group.length === groupSize) await indexGroup(tier, group);
      return pack.file;
    },

    async finish(): Promise<Volume> {
      for (const [tier, group] of groups) await indexGroup(tier, group);

      // The sieve is written while Pagefind sorts its index.
      await pagefind.idle();
      const [{ idOf, entry, index, runtime }, sieve] = await Promise.all([pagefind.finish(), storeSieve()]);

      const catalog: Catalog = {
        packs: indexed.map(({ record, groupRecord, tier, first, last, lines }) => {
          return [idOf(record), groupRecord === null ? null : idOf(groupRecord), tier, first, last, ...lines];
        }),
        sieve: sieve.map(({ firstKey, file }) => [firstKey, file.size]),
      };
      const own = inNamedFolder([
        cacheFile(store, catalogName, gzipSync(JSON.stringify(catalog))),
        ...sieve.map(({ file }) => file),
        ...index.map(({ path, content }) => cacheFile(store, path, content)),
        ...indexed.map(({ file, record }) => ({ ...file, path: packName(idOf(record)) })),
      ]);
      const shared = inNamedFolder(runtime.map(({ path, content }) => cacheFile(store, path, content)));

      return { folder: own.folder, runtime: shared.folder, entry, files: [...own.files, ...shared.files] };
    },
  };
}

function newPack(pieces: [Piece, ...Piece[]], store: string, lexicon: ReturnType<typeof startLexicon>): NewPack {
  const positionOf = ({ card: { id, startedAt } }: Piece) => ({ id, startedAt });
  const values = encodeFacets(
    facets.map((facet) => [facet, [...new Set(pieces.flatMap(({ card }) => facetValues(card, facet)))]]),
  );

  const firstLine = lexicon.lineCount();
  const tokens = lexicon.read(pieces.flatMap(({ lines }) => lines.map(([, , text]) => text)).join('\n'));

  return {
    file: cacheFile(store, '', gzipSync(JSON.stringify(pieces), { level: 4 })),
    first: positionOf(pieces[0]),
    last: positionOf(pieces.at(-1) ?? pieces[0]),
    lines: [firstLine, lexicon.lineCount()],
    tokens: tokens.size > mostTokensInPack ? null : tokens,
    filters: Object.fromEntries(values),
  };
}

/** The folder is named for its content, so that a browser never mixes the files of two builds. */
function inNamedFolder(files: CachedFile[]) {
  const listing = files.map(({ path, digest }) => `${path} ${digest}`).sort();
  const folder = `${indexFolder}${digestOf(listing.join('\n')).slice(0, 12)}/`;
  return { folder, files: files.map((file) => ({ ...file, path: folder + file.path })) };
}
