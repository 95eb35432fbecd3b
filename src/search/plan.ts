import { newestFirst } from '../model/summary.ts';
import type { Document } from './documents.ts';
import type { Copy, Shard } from './shard.ts';

/** In bytes of session JSON. */
export interface ShardSizes {
  /** Bounds the time to rebuild a shard that lost text. */
  full: number;
  /** Bounds what is indexed again beside the sessions that changed. */
  recent: number;
}

export const shardSizes: ShardSizes = { full: 48_000_000, recent: 1_500_000 };

/** Every shard costs each query some requests, so more part-filled ones than this are merged. */
const mostPartShards = 3;

export interface Plan {
  kept: Shard[];
  /** The documents of each shard to build. */
  batches: Document[][];
}

const sizeOf = (items: { bytes: number }[]) => items.reduce((sum, { bytes }) => sum + bytes, 0);

export function planShards(
  documents: Document[],
  shards: Shard[],
  onlyGrew: (copy: Copy, document: Document) => boolean,
  sizes: ShardSizes,
): Plan {
  const byId = new Map(documents.map((document) => [document.card.id, document]));
  const liveCopies = (shard: Shard) => shard.meta.copies.filter(({ id, digest }) => byId.get(id)?.digest === digest);

  const mayStay = (copy: Copy) => {
    const document = byId.get(copy.id);
    if (!document) return false;
    if (document.digest === copy.digest || document.digest === copy.grewInto) return true;
    if (!onlyGrew(copy, document)) return false;

    copy.grewInto = document.digest;
    return true;
  };

  const unindexed = (kept: Shard[]) => {
    const indexed = new Set(kept.flatMap(liveCopies).map(({ id }) => id));
    return documents.filter(({ card }) => !indexed.has(card.id));
  };

  // Smallest first. A shard that is mostly hidden copies is not worth what it costs a query.
  let kept = shards
    .map((shard) => ({ shard, size: sizeOf(liveCopies(shard)) }))
    .filter(({ shard, size }) => size * 2 > sizeOf(shard.meta.copies) && shard.meta.copies.every(mayStay))
    .sort((a, b) => a.size - b.size);

  const pending = unindexed(kept.map(({ shard }) => shard));
  if (pending.length > 0) {
    let recent = sizeOf(pending);
    kept = kept.filter(({ size }) => (recent += size) > Math.max(sizes.recent, sizeOf(pending) * 1.25));

    const parts = kept.filter(({ size }) => size < sizes.full / 2);
    if (parts.length >= mostPartShards) kept = kept.filter((shard) => !parts.includes(shard));
  }

  const keptShards = kept.map(({ shard }) => shard);
  return { kept: keptShards, batches: inBatches(unindexed(keptShards), sizes.full) };
}

/** As few batches as the size allows, about equally large. */
function inBatches(documents: Document[], size: number): Document[][] {
  const total = sizeOf(documents) + 1;
  const share = total / Math.ceil(total / size);
  let before = 0;

  const ordered = documents.toSorted((a, b) => newestFirst(a.card, b.card));
  const batches = Map.groupBy(ordered, ({ bytes }) => Math.floor(((before += bytes) - bytes / 2) / share));
  return [...batches.values()];
}
