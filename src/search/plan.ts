import type { Unit } from '../cache/store.ts';
import { newestFirst } from '../model/summary.ts';
import type { Document } from './documents.ts';

/** Documents that are indexed together, and again together when one of them loses text. */
export type Shard = Unit<{
  /** A digest of all its files. */
  name: string;
  /** So many of the files are the line index and the text. Pagefind's bundle follows them. */
  ownFiles: number;
  copies: IndexedCopy[];
}>;

/** A document as it was when its shard was built. */
export interface IndexedCopy {
  id: string;
  digest: string;
  bytes: number;
  /** The numbers of the text files that hold it. */
  textFiles: number[];
  /** The latest digest of the document that is known to hold all of this copy. */
  grewInto?: string;
}

/** In bytes of session JSON. */
export interface ShardSizes {
  /** Bounds Pagefind's memory, and the time to rebuild a shard that lost text. */
  full: number;
  /** Bounds what is indexed again beside the sessions that changed. */
  recent: number;
  /** The least that a document counts for. Pagefind's search slows with the square of an index's records. */
  leastDocument: number;
}

export const shardSizes: ShardSizes = { full: 100_000_000, recent: 1_500_000, leastDocument: 40_000 };

/** Every shard costs each query some requests, so more part-filled ones than this are merged. */
const mostPartShards = 3;

export interface Plan {
  kept: Shard[];
  /** The documents of each shard to build. */
  batches: Document[][];
}

export function planShards(
  documents: Document[],
  shards: Shard[],
  onlyGrew: (shard: Shard, copy: IndexedCopy, document: Document) => boolean,
  sizes: ShardSizes,
): Plan {
  const byId = new Map(documents.map((document) => [document.info.id, document]));
  const liveCopies = (shard: Shard) => shard.meta.copies.filter(({ id, digest }) => byId.get(id)?.digest === digest);
  const sizeOf = (items: { bytes: number }[]) =>
    items.reduce((sum, { bytes }) => sum + Math.max(bytes, sizes.leastDocument), 0);

  const mayStay = (shard: Shard) =>
    shard.meta.copies.every((copy) => {
      const document = byId.get(copy.id);
      if (!document) return false;
      if (document.digest === copy.digest || document.digest === copy.grewInto) return true;
      if (!onlyGrew(shard, copy, document)) return false;

      copy.grewInto = document.digest;
      return true;
    });

  const unindexed = (kept: Shard[]) => {
    const indexed = new Set(kept.flatMap(liveCopies).map(({ id }) => id));
    return documents.filter(({ info }) => !indexed.has(info.id));
  };

  // Smallest first. A shard that is mostly superseded copies is not worth what it costs a query.
  let kept = shards
    .map((shard) => ({ shard, size: sizeOf(liveCopies(shard)) }))
    .filter(({ shard, size }) => size * 2 > sizeOf(shard.meta.copies) && mayStay(shard))
    .sort((a, b) => a.size - b.size);

  const pending = unindexed(kept.map(({ shard }) => shard));
  if (pending.length > 0) {
    let recent = sizeOf(pending);
    kept = kept.filter(({ size }) => (recent += size) > Math.max(sizes.recent, sizeOf(pending) * 1.25));

    // A shard that dwarfs the others stays, so that a day's sessions do not have years of them indexed again.
    const parts = kept.filter(({ size }) => size < sizes.full / 2);
    const total = parts.reduce((sum, { size }) => sum + size, sizeOf(pending));
    if (parts.length >= mostPartShards) kept = kept.filter((one) => !parts.includes(one) || one.size > total * 0.6);
  }

  const keptShards = kept.map(({ shard }) => shard);
  return { kept: keptShards, batches: inBatches(unindexed(keptShards), sizeOf, sizes.full) };
}

/** As few batches as the limit allows, about equally large. */
function inBatches(documents: Document[], sizeOf: (documents: Document[]) => number, limit: number): Document[][] {
  const total = sizeOf(documents) + 1;
  const share = total / Math.ceil(total / limit);
  let before = 0;

  const ordered = documents.toSorted((a, b) => newestFirst(a.info, b.info));
  const batches = Map.groupBy(ordered, (document) => {
    const size = sizeOf([document]);
    return Math.floor(((before += size) - size / 2) / share);
  });
  return [...batches.values()];
}
