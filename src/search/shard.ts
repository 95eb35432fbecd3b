import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { cachedPath, type Unit } from '../cache/store.ts';
import { type Document, pieceSize, piecesOf, statementsOf } from './documents.ts';
import type { Piece } from './layout.ts';
import { startVolume, type Volume, type VolumeWriter } from './volume.ts';

/** Documents that are indexed together, and again together when one of them loses text. */
export type Shard = Unit<{ copies: Copy[]; volumes: Omit<Volume, 'files'>[] }>;

/** A document as it was when its shard was built. */
export interface Copy {
  id: string;
  digest: string;
  bytes: number;
  /** The digests of the packs that hold it. */
  packs: string[];
  /** The latest digest of the document that is known to hold all of this copy. */
  grewInto?: string;
}

interface Pack {
  pieces: [Piece, ...Piece[]];
  copies: Copy[];
  size: number;
}

/** The documents must be in the order of results. */
export async function buildShard(documents: Document[], store: string, lane: number, onIndexed: () => void) {
  const copies: Copy[] = [];
  const volumes: Volume[] = [];
  const openPacks = new Map<number, Pack>();
  let writer: VolumeWriter | undefined;

  async function write(tier: number, pack: Pack) {
    if (writer?.isFull()) {
      volumes.push(await writer.finish());
      writer = undefined;
    }
    writer ??= await startVolume(store, lane);

    const { digest } = await writer.add(tier, pack.pieces);
    for (const copy of pack.copies) copy.packs.push(digest);
  }

  try {
    for (const document of documents) {
      const copy: Copy = { id: document.card.id, digest: document.digest, bytes: document.bytes, packs: [] };
      copies.push(copy);

      for (const { piece, tier, size } of piecesOf(document)) {
        const pack = openPacks.get(tier);

        if (pack && pack.size + size <= pieceSize * 1.25) {
          pack.pieces.push(piece);
          pack.copies.push(copy);
          pack.size += size;
        } else {
          if (pack) await write(tier, pack);
          openPacks.set(tier, { pieces: [piece], copies: [copy], size });
        }
      }
      onIndexed();
    }

    for (const [tier, pack] of openPacks) await write(tier, pack);
    if (writer) volumes.push(await writer.finish());
  } finally {
    await writer?.close();
  }

  const meta = { copies, volumes: volumes.map(({ files, ...volume }) => volume) };
  return { files: volumes.flatMap(({ files }) => files), meta } satisfies Shard;
}

/** Whether the document still says all that its old copy does, so that keeping the copy publishes nothing more. */
export function onlyGrew(copy: Copy, document: Document, store: string): boolean {
  const current = new Set(statementsOf(piecesOf(document).map(({ piece }) => piece)));

  return copy.packs.every((digest) => {
    const pieces: Piece[] = JSON.parse(gunzipSync(readFileSync(cachedPath(store, { digest }))).toString());
    return statementsOf(pieces.filter(({ card }) => card.id === copy.id)).every((line) => current.has(line));
  });
}
