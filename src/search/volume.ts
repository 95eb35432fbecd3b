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

/** Pagefind's memory grows with the tokens that it is given, whatever text they came from. */
const mostTokens = 1_200_000;

export type VolumeWriter = Awaited<ReturnType<typeof startVolume>>;

/** Stores packs, and has Pagefind index each as one record. */
export async function startVolume(store: string, lane: number) {
  const pagefind = await startPagefind(lane);
  const packs: { file: StoredFile; tier: number; first: Position; last: Position }[] = [];
  let indexing: Promise<unknown> = Promise.resolve();
  let tokenCount = 0;

  return {
    isFull: () => tokenCount > mostTokens,
    close: pagefind.close,

    async add(tier: number, pieces: [Piece, ...Piece[]]): Promise<StoredFile> {
      const tokens = tokensOf(pieces.flatMap(({ lines }) => lines.map(([, , text]) => text)));
      const values = encodeFacets(
        facets.map((facet) => [facet, [...new Set(pieces.flatMap(({ card }) => facetValues(card, facet)))]]),
      );
      const file = storeFile(store, '', gzipSync(JSON.stringify(pieces), { level: 4 }));

      packs.push({ file, tier, first: positionOf(pieces[0]), last: positionOf(pieces.at(-1) ?? pieces[0]) });
      tokenCount += tokens.size;

      // Pagefind takes in one pack while the next is prepared. It drops a record that has no word.
      await indexing;
      indexing = pagefind.add({ content: [...tokens].join(' ') || 'qy', filters: Object.fromEntries(values) });
      indexing.catch(() => {});
      return file;
    },

    async finish(): Promise<Volume> {
      await indexing;
      const { ids, entry, index, runtime } = await pagefind.finish().finally(pagefind.close);

      const named = packs.map((pack, number) => {
        const id = ids[number];
        if (id === undefined) throw new Error('Pagefind left out a record.');
        return { ...pack, id };
      });
      const catalog = named.map(({ id, tier, first, last }): PackEntry => [id, tier, first, last]);

      const own = inNamedFolder([
        storeFile(store, catalogName, gzipSync(JSON.stringify(catalog))),
        ...index.map(({ path, content }) => storeFile(store, path, content)),
        ...named.map(({ file, id }) => ({ ...file, path: packName(id) })),
      ]);
      const shared = inNamedFolder(runtime.map(({ path, content }) => storeFile(store, path, content)));

      return { folder: own.folder, runtime: shared.folder, entry, files: [...own.files, ...shared.files] };
    },
  };
}

function positionOf({ card: { id, startedAt } }: Piece): Position {
  return { id, startedAt };
}

/** The folder is named for its content, so that a browser never mixes the files of two builds. */
function inNamedFolder(files: StoredFile[]) {
  const listing = files.map(({ path, digest }) => `${path} ${digest}`).sort();
  const folder = `${indexFolder}${digestOf(listing.join('\n')).slice(0, 12)}/`;
  return { folder, files: files.map((file) => ({ ...file, path: folder + file.path })) };
}
