import { availableParallelism } from 'node:os';
import type { Archive } from '../archive/archive.ts';
import { keepOnlyUnits, readUnits, type CachedFile, cacheFile, type Unit } from '../cache/store.ts';
import { type Document, sessionDocument, type WriteUp, writeUpDocument } from './documents.ts';
import { type Manifest, manifestPath } from './layout.ts';
import { planShards, type ShardSizes, shardSizes } from './plan.ts';
import { buildShard, onlyGrew, type Shard } from './shard.ts';

export interface SearchIndexJob {
  archive: Pick<Archive, 'summaries' | 'load'>;
  pages: Promise<WriteUp[]>;
  /** The index's own folder in the cache. */
  folder: string;
  /** Counts the sessions that have to be indexed. */
  onProgress?: (done: number, total: number) => void;
  sizes?: ShardSizes;
}

/** Each lane is a Pagefind process, which bounds memory. */
const lanes = Math.min(availableParallelism(), 4);

/** Brings the cached index up to date, and returns the files that the site needs. */
export async function updateSearchIndex(job: SearchIndexJob): Promise<CachedFile[]> {
  const { archive, pages, folder, onProgress, sizes = shardSizes } = job;
  const cached = [...readUnits<Shard['meta']>(folder)];

  async function update(group: string, documents: Document[], report?: SearchIndexJob['onProgress']) {
    const old = cached.filter(([name]) => name.startsWith(group)).map(([, shard]) => shard);
    const { kept, batches } = planShards(documents, old, (copy, document) => onlyGrew(copy, document, folder), sizes);
    const digests = new Map(documents.map(({ card, digest }) => [card.id, digest]));

    // In an order of their own, so that the next build finds nothing to change.
    const nameOf = ({ meta }: Shard) => meta.volumes[0]?.folder ?? '';
    const all = [...kept, ...(await buildShards(batches, folder, report))];

    return all
      .sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1))
      .map((shard, number) => ({
        name: `${group} ${number}`,
        shard,
        hidden: shard.meta.copies.filter(({ id, digest }) => digests.get(id) !== digest).map(({ id }) => id),
      }));
  }

  const sessions = archive.summaries().map((summary) => sessionDocument(archive, summary));
  const shards = [
    ...(await update('sessions', sessions, onProgress)),
    ...(await update('pages', (await pages).map(writeUpDocument))),
  ];

  const volumes = shards.flatMap(({ shard, hidden }) => shard.meta.volumes.map((volume) => ({ ...volume, hidden })));
  const manifest: Manifest = {
    version: 1,
    runtime: volumes[0]?.runtime ?? null,
    volumes: volumes.map(({ runtime, ...volume }) => volume),
  };

  const units = new Map<string, Unit<unknown>>(shards.map(({ name, shard }) => [name, shard]));
  units.set('manifest', { files: [cacheFile(folder, manifestPath, JSON.stringify(manifest))], meta: null });
  keepOnlyUnits(folder, units);

  const files = [...units.values()].flatMap((unit) => unit.files);
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

async function buildShards(batches: Document[][], folder: string, onProgress: SearchIndexJob['onProgress']) {
  const total = batches.flat().length;
  const queue = batches.entries();
  const shards: Shard[] = [];
  let done = 0;

  await Promise.all(
    Array.from({ length: lanes }, async (_, lane) => {
      for (const [number, batch] of queue) {
        shards[number] = await buildShard(batch, folder, lane, () => {
          done += 1;
          onProgress?.(done, total);
        });
      }
    }),
  );
  return shards;
}
