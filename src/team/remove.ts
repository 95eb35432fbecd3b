import { existsSync } from 'node:fs';
import type { Archive, Site } from '../archive/archive.ts';
import { safeId } from '../archive/ids.ts';
import { completeId } from '../archive/prefixes.ts';
import { rewriteLogs } from '../archive/records/annotations.ts';
import {
  readRetractionFiles,
  readRetractions,
  retractedIds,
  type Retraction,
  retractionFiles,
} from '../archive/records/retractions.ts';
import { readAgain } from '../archive/sources/read.ts';
import { findStoredFiles, readStoredFiles, scanContent, type StoredFiles } from '../archive/sources/stored-files.ts';
import type { SiteRules } from '../archive/withhold/rules.ts';
import { sessionFingerprints } from '../archive/withhold/turns.ts';
import type { FileChanges } from '../cache/files.ts';
import { withCache } from '../cache/folder.ts';
import type { Session } from '../model/session.ts';
import type { Options } from '../options/schema.ts';
import { overdueChanges, purgeCache, readRules, writeContent } from './content.ts';

export interface RemovedSession {
  id: string;
  changes: FileChanges;
}

export interface RemoveResult {
  removed: RemovedSession[];
  /** The files that still hold these sessions, and that `add` did not store. */
  transcripts: string[];
  /** Published sessions that repeat some of their turns. */
  repeats: string[];
}

export function removeSessions({ options, archive }: Site, prefixes: string[]): Promise<RemoveResult> {
  return withCache(options.cache, async () => {
    const content = scanContent(options);
    const storedFiles = findStoredFiles(options, content);
    const listed = new Set(archive.summaries().map(({ id }) => id));
    const leftOut = archive.leftOut();

    // Every id is checked before anything changes.
    const known = [...listed, ...leftOut.keys(), ...storedFiles.keys(), ...readRetractions(options.root)];
    const ids = [...new Set(prefixes.map((prefix) => completeId(prefix, known)))];
    const transcripts = new Set(ids.flatMap((id) => (listed.has(id) ? archive.pathsOf(id) : (leftOut.get(id) ?? []))));

    // A session that stays may be the original that these were copied from, so the turns that it has are not retracted.
    const others = [...listed].filter((id) => !ids.includes(id));
    const shared = new Map(others.map((id) => [id, sessionFingerprints(archive.load(id))]));
    const staying = new Set([...shared.values()].flat());
    const own = new Map(
      ids.map((id) => [id, fingerprintsOf(id, storedFiles, listed.has(id) ? archive.load(id) : undefined)]),
    );
    const retracted = new Set([...own.values()].flat());

    const removed = [...own].map(([id, fingerprints]) =>
      planRemoval(
        options,
        id,
        storedFiles,
        fingerprints.filter((fingerprint) => !staying.has(fingerprint)),
      ),
    );
    const overdue = overdueChanges(readRules(options), content, storedFiles, []);
    // The team's title and note say what the session was about.
    const logs = rewriteLogs(options.root, ids, () => '', ['edits']);

    writeContent(options, new Map([...removed.flatMap(({ changes }) => [...changes]), ...overdue, ...logs]));
    await purgeCache(options);

    const repeats = others.filter((id) => shared.get(id)?.some((fingerprint) => retracted.has(fingerprint)));
    return { removed, transcripts: [...transcripts].filter(existsSync), repeats };
  });
}

export function fingerprintsOf(id: string, storedFiles: StoredFiles, published?: Session): string[] {
  const copies = readStoredFiles(storedFiles.get(id)).copies.map(({ session }) => session);
  return [...new Set([published ?? [], copies].flat().flatMap(sessionFingerprints))];
}

/** The record comes first, so that a kill cannot leave a session deleted but free to be added again. */
export function planRemoval(
  { root }: Options,
  id: string,
  storedFiles: StoredFiles,
  fingerprints: string[],
): RemovedSession {
  const isKnown = fingerprints.length === 0 && readRetractions(root).has(id);
  const changes = retractionFiles(root, isKnown ? [] : [{ id, kind: 'session', fingerprints }]);

  for (const { path } of storedFiles.get(id) ?? []) changes.set(path, null);
  return { id, changes };
}

/**
 * A retraction of version 1 has no fingerprints, so a resumed copy could publish its turns. They are taken from its
 * source when that is next seen, without the turns of sessions that are stored already or that came before it.
 */
export function missingFingerprints(rules: SiteRules, sources: Archive, storedFiles: StoredFiles): Retraction[] {
  const complete = new Set(
    rules.retractions.flatMap((record) =>
      record.kind === 'session' && record.fingerprints.length > 0 ? record.id : [],
    ),
  );
  const retracted = retractedIds(rules.retractions);

  return [...sources.leftOut()].flatMap(([id, paths]): Retraction[] => {
    if (!retracted.has(id) || complete.has(id)) return [];

    const copies = readAgain(paths, id).flatMap(({ session }) =>
      safeId(session.id) === id ? rules.redactor.session(session).session : [],
    );
    const own = new Set(copies.flatMap(sessionFingerprints));
    if (own.size === 0) return [];

    const { startedAt = null, endedAt = null } = copies[0] ?? {};
    for (const other of sources.summaries()) {
      const mayOverlap = (other.endedAt ?? '9') >= (startedAt ?? '') && (other.startedAt ?? '') <= (endedAt ?? '9');
      const isKept = storedFiles.has(other.id) || (other.endedAt ?? '') < (endedAt ?? '');
      if (mayOverlap && isKept) for (const known of sessionFingerprints(sources.load(other.id))) own.delete(known);
    }
    return own.size > 0 ? [{ id, kind: 'session', fingerprints: [...own] }] : [];
  });
}

/** Gives the ids that are no longer retracted. */
export function undoRemovals(options: Options, prefixes: string[]): Promise<string[]> {
  return withCache(options.cache, async () => {
    const retracted = readRetractions(options.root);
    const complete = (prefix: string) =>
      completeId(prefix, retracted, `No retracted session has an id that starts with "${prefix}".`);
    const ids = [...new Set(prefixes.map(complete))];

    const files = [...readRetractionFiles(options.root)].filter(
      ([, { id, kind }]) => kind === 'session' && ids.includes(id),
    );
    writeContent(options, new Map(files.map(([path]) => [path, null])));
    return ids;
  });
}
