import { type LineIndex, openLineIndex } from '../exact/reader.ts';
import { type Catalog, catalogName, type DocumentFacts, type IndexFiles, type ShardEntry } from '../layout.ts';
import { openRanker, rarity } from '../ranked/reader.ts';

export interface IndexedDocument {
  facts: DocumentFacts;
  shard: OpenShard;
  firstLine: number;
  /** The line after the last of each tier. */
  tierEnds: number[];
  /** A later copy of the session stands in for this one. */
  isSuperseded: boolean;
}

export interface OpenShard {
  lineIndex: LineIndex;
  /** In the order of their lines. */
  documents: IndexedDocument[];
  byPagefindId: Map<string, IndexedDocument>;
}

export interface SearchIndex {
  shards: OpenShard[];
  documentCount: number;
  /** How much each document is about a word, by Pagefind's score, whatever the word's rarity. */
  relevanceOf(word: string): Promise<Map<IndexedDocument, number>>;
  close(): Promise<void>;
}

/** Loads Pagefind and each shard's catalog. All other files are fetched when a query needs them. */
export async function openIndex(files: IndexFiles): Promise<SearchIndex> {
  // Only a query for words waits for Pagefind, and meets its failure.
  const ranker = openRanker(files);
  ranker.catch(() => {});

  const shards = await Promise.all(files.manifest.shards.map((entry) => openShard(files, entry)));

  return {
    shards,
    documentCount: shards.flatMap(({ documents }) => documents).filter(({ isSuperseded }) => !isSuperseded).length,
    close: () =>
      ranker.then(
        ({ close }) => close(),
        () => {},
      ),

    async relevanceOf(word) {
      const results = await (await ranker).score(word);
      const relevance = new Map<IndexedDocument, number>();

      // Pagefind weighs a word by its rarity in one index. That is taken out, so that small and large shards compare.
      for (const { byPagefindId, documents } of shards) {
        const own = results.filter(({ id }) => byPagefindId.has(id));
        const weight = rarity(Math.min(own.length, documents.length), documents.length);
        for (const { id, score } of own) relevance.set(byPagefindId.get(id) as IndexedDocument, score / weight);
      }
      return relevance;
    },
  };
}

async function openShard({ read }: IndexFiles, entry: ShardEntry): Promise<OpenShard> {
  const catalog: Catalog = JSON.parse(new TextDecoder().decode(await read(entry.folder + catalogName)));
  const lineIndex = openLineIndex(catalog, (name) => read(entry.folder + name));
  const shard: OpenShard = { lineIndex, documents: [], byPagefindId: new Map() };
  const superseded = new Set(entry.superseded);
  let line = 0;

  for (const [facts, pagefindId, counts] of catalog.documents) {
    const firstLine = line;
    const tierEnds = counts.map((count) => (line += count));
    const document = { facts, shard, firstLine, tierEnds, isSuperseded: superseded.has(facts.id) };

    shard.documents.push(document);
    shard.byPagefindId.set(pagefindId, document);
  }
  return shard;
}
