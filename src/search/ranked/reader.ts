import type { IndexFiles } from '../layout.ts';

/** The part of Pagefind's search API that we use: https://pagefind.app/docs/api/ */
interface Instance {
  search(term: string | null, options?: object): Promise<{ results: { id: string; score: number }[] }>;
  mergeIndex(path: string, options: object): Promise<void>;
  options(options: object): Promise<void>;
  destroy(): Promise<void>;
}

/** Pagefind's BM25 settings: https://pagefind.app/docs/ranking/. A record's heading tier already weighs its title. */
export const ranking = {
  termFrequency: 1,
  termSaturation: 1.6,
  pageLength: 0.6,
  termSimilarity: 9,
  diacriticSimilarity: 0,
  metaWeights: { title: 0 },
};

/** Pagefind fetches its entry file anew whenever `metaCacheTag` changes. The entry names the rest by their content. */
export function createInstance(pagefind: unknown, basePath: string, metaCacheTag: string): Instance {
  const module = pagefind as { createInstance(options: object): Instance };
  return module.createInstance({ basePath, metaCacheTag, noWorker: true });
}

export interface Ranker {
  /** Pagefind's score of each record for one word, in all shards. */
  score(word: string): Promise<{ id: string; score: number }[]>;
  close(): Promise<void>;
}

export async function openRanker({ manifest, root, importPagefind }: IndexFiles): Promise<Ranker> {
  const [first, ...others] = manifest.shards;
  if (!first) return { score: async () => [], close: async () => {} };

  const instance = createInstance(await importPagefind(), root + first.bundle, first.folder);

  // This waits for the index to load, and throws if it cannot. `mergeIndex` would wait forever.
  await instance.options({ ranking });
  // The first search sets up Unicode tables, which may as well be before the reader has typed.
  await instance.search('');
  await Promise.all(
    others.map(({ bundle, folder }) => instance.mergeIndex(root + bundle, { metaCacheTag: folder, ranking })),
  );

  return { score: async (word) => (await instance.search(word)).results, close: instance.destroy };
}

/** BM25's inverse document frequency. */
export function rarity(matching: number, all: number): number {
  return Math.log((all - matching + 0.5) / (matching + 0.5) + 1);
}
