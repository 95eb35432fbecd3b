import type { Archive } from '../archive/archive.ts';
import type { BodyLocation } from '../archive/bodies.ts';
import { digestOf } from '../cache/store.ts';
import { filterableOf } from '../model/filters.ts';
import { sessionPath } from '../model/permalinks.ts';
import type { Summary } from '../model/summary.ts';
import type { DocumentInfo } from './layout.ts';

/** A session or a write-up. It is plain data, so that it can be handed to another thread. */
export interface Document {
  info: DocumentInfo;
  digest: string;
  bytes: number;
  /** A write-up's text, or where a session's is. */
  body: string | BodyLocation;
}

export interface WriteUp {
  path: string;
  title: string;
  text: string;
}

export function sessionDocument(archive: Pick<Archive, 'location'>, summary: Summary): Document {
  const { id, title, digest, bytes } = summary;
  const info = { id, path: sessionPath('', id), title, ...filterableOf(summary) };

  return { info, digest, bytes, body: archive.location(id) };
}

export function writeUpDocument({ path, title, text }: WriteUp): Document {
  const unknown = { startedAt: null, project: null, author: null, provider: null, models: [], branch: null, tags: {} };

  return {
    info: { id: path, path, title, isWriteUp: true, ...unknown },
    digest: digestOf(JSON.stringify([title, text])),
    bytes: text.length,
    body: text,
  };
}
