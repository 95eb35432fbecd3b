import type { Archive } from '../archive/archive.ts';
import { createPool, type Progress } from '../cache/pool.ts';
import { type CachedFile, cacheFile, keepOnlyUnits } from '../cache/store.ts';
import { type Document, sessionDocument, type WriteUp, writeUpDocument } from './documents.ts';
import { manifestPath } from './layout.ts';
import { planShards, type Shard, type ShardSizes, shardSizes } from './plan.ts';
import { layOut, readShards, shardUnits } from './published.ts';
import { onlyGrew } from './shard.ts';
import { buildShards } from './worker.ts';

export interface SearchIndexJob {
  archive: Pick<Archive, 'summaries' | 'location'>;
  /** Where it is left out, the write-ups stay as the last build indexed them. */
  pages?: Promise<WriteUp[]>;
  /** The index's own folder in the cache. */
  folder: string;
  /** Counts the sessions that have to be indexed. */
  onProgress?: Progress | undefined;
  sizes?: ShardSizes;
}

/** Brings the cached index up to date, and returns the files that the site needs. The caller holds the cache's lock. */
export async function updateSearchIndex(job: SearchIndexJob): Promise<CachedFile[]> {
  const { archive, pages, folder, onProgress, sizes = shardSizes } = job;
  const cached = readShards(folder);

  async function update(old: Shard[], documents: Document[], report?: Progress): Promise<Shard[]> {
    const { kept, batches } = planShards(documents, old, (...copy) => onlyGrew(...copy, folder), sizes);
    const total = batches.flat().length;

    // One shard at a time bounds memory, and a build has pages to render on the other cores.
    const pool = createPool('search/worker', { mostThreads: 1, inBackground: true });

    const built = await pool
      .run({
        items: batches,
        context: folder,
        task: buildShards,
        name: 'buildShards',
        weigh: (batch) => batch.reduce((sum, { bytes }) => sum + bytes, 0),
        onProgress: (done) => report?.(batches.slice(0, done).flat().length, total),
      })
      .finally(pool.close);
    return [...kept, ...built];
  }

  const summaries = archive.summaries();
  const sessions = summaries.map((summary) => sessionDocument(archive, summary));
  const shards = {
    sessions: await update(cached.sessions, sessions, onProgress),
    pages: pages ? await update(cached.pages, (await pages).map(writeUpDocument)) : cached.pages,
  };

  const { manifest, files } = layOut(shards, summaries);
  const manifestFile = cacheFile(folder, manifestPath, JSON.stringify(manifest));

  keepOnlyUnits(folder, shardUnits(shards).set('manifest', { files: [manifestFile], meta: null }));
  return [manifestFile, ...files];
}
