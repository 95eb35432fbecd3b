import type { Filterable } from '../model/filters.ts';
import type { Passage } from '../model/passages.ts';
import type { Summary } from '../model/summary.ts';

// What the build writes and the browser reads. docs/search.md says how the files fit together.

export const indexFolder = 'pagefind/';
export const manifestPath = `${indexFolder}manifest.json`;

/** A language that Pagefind has no stemmer for. */
export const language = 'xx';

export type Role = Passage['role'] | 'title' | 'id' | 'page';

/** Hits of a lower tier come first. */
export const tierOf: Record<Role, number> = {
  title: 0,
  id: 0,
  page: 0,
  prompt: 1,
  reply: 1,
  thinking: 2,
  input: 3,
  output: 3,
  notice: 3,
};

/** What orders documents: see `newestFirst`. */
export type Position = Pick<Summary, 'id' | 'startedAt'>;

/** All that a result shows of a session or a write-up, and that a filter asks of it. */
export interface Card extends Position, Filterable, Pick<Summary, 'title' | 'zoneUnknown'> {
  /** From the site's root. */
  path: string;
}

export type Lines = [anchor: string, role: Role, text: string];

/** Some of one document's text, all of one tier. A pack is a gzipped JSON array of these, in document order. */
export interface Piece {
  card: Card;
  lines: Lines[];
}

export type PackEntry = [
  /** Pagefind's id for its record, and its file name. */
  id: string,
  /** That of its group's record. Null where Pagefind has the pack's filter values but not its words. */
  groupId: string | null,
  tier: number,
  firstDocument: Position,
  lastDocument: Position,
  firstLine: number,
  endLine: number,
];

/** Gzipped JSON. */
export interface Catalog {
  packs: PackEntry[];
  sieve: [firstKey: string, bytes: number][];
}

export const catalogName = 'catalog';
export const packName = (id: string) => `text/${id}`;
export const sieveName = (number: number) => `sieve/${number}`;

/** One Pagefind index with its packs, its sieve and a catalog of both. */
export interface VolumeEntry {
  folder: string;
  /** The content of Pagefind's entry file, here to save a request a volume. */
  entry: unknown;
  /** Sessions that have grown since, and are read from another volume. */
  hidden: string[];
}

export interface Manifest {
  version: 1;
  /** The folder with Pagefind's script and WebAssembly. Null where there is nothing to search. */
  runtime: string | null;
  volumes: VolumeEntry[];
}
