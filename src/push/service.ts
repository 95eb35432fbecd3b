import type { Limit } from '../export/batches.ts';
import type { DocumentBlock } from '../export/document/nodes.ts';
import type { Marker } from './marker.ts';
import type { Environment } from './settings.ts';
import type { Timing } from './transport.ts';

/** What finds a page again. The title ends with the key in brackets, and the page's marker names the key too. */
export interface Identity {
  key: string;
  /** Unknown for a page that only its key has told of. */
  title?: string;
  /** From 1. Later parts are children of the first. */
  part: number;
}

/** A page as it should be. A unit is whatever the service's pages are made of. */
export interface Page<Unit> extends Identity, Marker {
  title: string;
  units: Unit[];
  columnValues: Columns;
}

/** For the columns of a database, by name. */
export type Columns = Record<string, string | null | undefined>;

export interface Connection {
  environment: Environment;
  timing: Timing;
  force: boolean;
  warn(message: string): void;
}

export interface PageLink {
  id: string;
  url: string;
}

/** Writes that are planned and not yet sent. */
export interface PlannedWrites {
  requests: number;
  run(): Promise<unknown>;
}

/** Planning only reads. It throws a `conflict` where a change would overwrite someone's work. */
export interface ExistingPage<Unit> extends PageLink {
  marker: Marker | undefined;
  /** Undefined if the page is up to date. */
  planUpdate(page: Page<Unit>): Promise<PlannedWrites | undefined>;
  planRemoval(): Promise<PlannedWrites>;
}

export interface Service<Unit> {
  /** Tells this destination from any other. */
  address: string;
  convert(blocks: DocumentBlock[]): Unit[];
  /** Of one page's turns. */
  limits: Limit<Unit>[];
  countBlocks(unit: Unit): number;
  /** `parentId` is the first part's, where that exists. */
  find(page: Identity, savedId: string | undefined, parentId?: string): Promise<ExistingPage<Unit> | undefined>;
  /** The `selection` of each page with this key that the service shows in its trash, where it can still be read. */
  trashedSelections(key: string, savedId: string | undefined): Promise<(string | undefined)[]>;
  /** The keys of existing pages, which include all that start with this session key. */
  keys(sessionKey: string): Promise<string[]>;
  /** Drops what it has read, after a write of unknown outcome. */
  forget(): void;
  requestsToCreate(page: Page<Unit>): number;
  /** `created` is called as soon as the page has an id. */
  create(page: Page<Unit>, parentId: string | undefined, created: (id: string) => void): Promise<PageLink>;
}
