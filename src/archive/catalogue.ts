import { join } from 'node:path';
import type { Summary } from '../model/summary.ts';
import type { ArchiveReport } from './archive.ts';
import { cachePath } from '../cache/folder.ts';
import { readChecksummed, writeChecksummed } from '../cache/files.ts';
import type { CachedFile } from '../cache/store.ts';

// The catalogue lists what the cache holds. It names source files only by position or digest, since their paths are
// not redacted. Each of its lines is JSON and is parsed only when asked for, so that a command pays for what it uses.

/** Why a file is not read, and whether that counts as a problem. An empty file has no message. */
export interface Unread {
  message: string;
  isProblem: boolean;
}

/** What a look at one file showed. */
export interface Detection {
  stamp: string;
  digest: string;
  format: string | null;
  /** Digests of the keys that tie it to other files. */
  keys: string[];
  /** For a file that lists facts about many sessions: a digest of what it says of each, by the session's key. */
  index?: Record<string, string>;
  unread?: Unread;
  /** From git, with the state of the repository when it was asked. */
  committer?: { name: string | null; history: string };
}

/** Files that are read together, and the sessions that they gave. */
export interface Group {
  /** A digest of all that went into it. */
  key: string;
  /** Positions in the scan. Everywhere below, a file is a position in this list. */
  files: number[];
  /** The sessions' JSON, one after another. */
  pack: CachedFile | null;
  ids: string[];
  excludedIds: string[];
  excludedSources: number[][];
  /** Any change of the retractions means reading it again. Otherwise its sessions tell whether a new one concerns it. */
  followsRetractions: boolean;
  problems: { file: number; line?: number; message: string }[];
  /** A digest of the tags and edits that applied to these ids. */
  annotations: string;
}

export interface GroupDetail {
  /** In the order of the group's ids and of its pack. */
  summaries: Summary[];
  sources: number[][];
  unknownRecords: Record<string, number>;
  findings: ArchiveReport['findings'];
}

export interface Catalogue {
  /** A digest of the options, any of which may change any session. */
  settings: string;
  /** A digest of the retractions. */
  retractions: string;
  /** A digest of everything that the catalogue was made from. */
  state: string;
  groups: Group[];
  /** The files that are in no group, by position in the scan. */
  unread: [number, Unread][];
  /** By the digest of each file's path, in the order of the scan. */
  detections(): [string, Detection][];
  /** The JSON of a `GroupDetail`. */
  detail(group: number): Buffer;
}

export function archiveFolder(cache: string): string {
  return cachePath(cache, 'archive');
}

export function readCatalogue(cache: string): Catalogue | undefined {
  const body = readChecksummed(join(archiveFolder(cache), 'catalogue'));
  if (!body) return undefined;

  const lines: Buffer[] = [];
  for (let start = 0, end = body.indexOf(10); end !== -1; start = end + 1, end = body.indexOf(10, start)) {
    lines.push(body.subarray(start, end));
  }

  return {
    ...JSON.parse(String(lines[0])),
    detections: () => JSON.parse(String(lines[1])),
    detail: (group) => lines[group + 2] ?? Buffer.alloc(0),
  };
}

export function writeCatalogue(cache: string, { detections, detail, ...listing }: Catalogue): void {
  const head = [listing, detections()].map((line) => Buffer.from(JSON.stringify(line)));
  const lines = [...head, ...listing.groups.map((_, index) => detail(index))];
  const newline = Buffer.from('\n');

  writeChecksummed(join(archiveFolder(cache), 'catalogue'), Buffer.concat(lines.flatMap((line) => [line, newline])));
}
