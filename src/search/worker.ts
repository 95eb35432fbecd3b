import type { Batch } from '../cache/pool.ts';
import type { Document } from './documents.ts';
import type { Shard } from './plan.ts';
import { buildShard } from './shard.ts';

/** Each item is the documents of one shard, and the context is the index's folder in the cache. */
export async function buildShards({ items, context }: Batch<Document[], string>): Promise<Shard[]> {
  const shards: Shard[] = [];
  for (const documents of items) shards.push(await buildShard(documents, context));
  return shards;
}
