import type { Filterable } from '../model/filters.ts';
import type { Passage } from '../model/passages.ts';

// What the build writes and a query reads. Paths are from the site's root. The `.bin` files are gzipped: under the name
// `.gz`, some servers would have the browser unpack them and others would not.

export const manifestPath = 'search/manifest.json';

/** Pagefind's standard bundle. It has the largest shard, and the other shards' indexes lie in folders below it. */
export const bundleFolder = 'pagefind/';

export const catalogName = 'catalog.bin';
export const vocabularyName = 'words.bin';
export const textFileName = (number: number) => `text-${number}.bin`;
export const postingsFileName = (segment: number, number: number) => `lines-${segment}-${number}.bin`;

export type Role = Passage['role'] | 'title' | 'id' | 'tag' | 'note' | 'page';

/** A document's lines are stored tier by tier, from the text that says most about it to the text that says least. */
export const tiers = ['heading', 'prompt', 'reply', 'thinking', 'tool'] as const;
export type Tier = (typeof tiers)[number];

export const tierOf: Record<Role, Tier> = {
  title: 'heading',
  id: 'heading',
  tag: 'heading',
  note: 'heading',
  prompt: 'prompt',
  reply: 'reply',
  page: 'reply',
  thinking: 'thinking',
  input: 'tool',
  output: 'tool',
  notice: 'tool',
};

/** What ranking and filters need of a document, which is a session or a write-up. */
export interface DocumentFacts extends Filterable {
  id: string;
  isWriteUp?: true;
}

/** All that a result shows of a document. */
export interface DocumentInfo extends DocumentFacts {
  title: string;
  path: string;
}

export type StoredPassage = [anchor: string, role: Role, lines: string];

/** Some consecutive lines of one document. A text file is a JSON array of these. */
export interface StoredText {
  document: DocumentInfo;
  passages: StoredPassage[];
}

/** A shard's table of contents. Its lines are numbered from 0, through all its documents. */
export interface Catalog {
  documents: [facts: DocumentFacts, pagefindId: string, linesInEachTier: number[]][];
  /** The first line of each text file. */
  textFiles: number[];
  segments: Segment[];
}

/** The part of the line index that covers a run of lines. */
export interface Segment {
  firstLine: number;
  /** The first key of each postings file. */
  firstKeys: string[];
}

export interface ShardEntry {
  /** Holds the line index and the text, and is named for its content. */
  folder: string;
  /** Holds Pagefind's index. */
  bundle: string;
  /** Sessions that have grown since, and are read from another shard. */
  superseded: string[];
}

export interface Manifest {
  version: 2;
  /** Changes when Pagefind's script or WebAssembly does. */
  runtime: string;
  /** Largest first. */
  shards: ShardEntry[];
}

/** Where a query gets the index from: a site in the browser, or the cache in a terminal. */
export interface IndexFiles {
  manifest: Manifest;
  /** A `.bin` file, unpacked. It rejects if the file is not there. */
  read(path: string): Promise<Uint8Array>;
  /** The address of the site's root, below which Pagefind fetches its own files. */
  root: string;
  importPagefind(): Promise<unknown>;
}
