import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Site } from '../archive/archive.ts';
import { clearCache, withCache } from '../cache/folder.ts';
import { isInside, realPath } from '../cache/paths.ts';
import { completeId } from '../archive/prefixes.ts';
import { deleteRetraction, readRetractions, writeRetraction } from '../archive/records/retractions.ts';
import { sessionsRepeating } from '../archive/merge/repeats.ts';
import { findStoredFiles, type StoredFiles } from '../archive/sources/stored-files.ts';
import type { Options } from '../options/schema.ts';

export interface Retraction {
  id: string;
  /** The record that keeps the session out. */
  written: string;
  /** The files that stored it. */
  deleted: string[];
}

export interface RemoveResult {
  retractions: Retraction[];
  /** The files that still hold these sessions, and that `add` did not store. */
  transcripts: string[];
  /** Other sessions that repeat some of their turns. */
  repeats: string[];
}

export async function removeSessions({ options, archive }: Site, prefixes: string[]): Promise<RemoveResult> {
  const storedFiles = findStoredFiles(options);
  const listed = new Set(archive.summaries().map(({ id }) => id));
  const leftOut = archive.leftOut();

  // Every id is checked before anything changes.
  const known = [...listed, ...leftOut.keys(), ...storedFiles.keys(), ...readRetractions(options.root)];
  const ids = [...new Set(prefixes.map((prefix) => completeId(prefix, known)))];
  const transcripts = new Set(ids.flatMap((id) => (listed.has(id) ? archive.pathsOf(id) : (leftOut.get(id) ?? []))));
  const repeats = sessionsRepeating(
    archive,
    ids.filter((id) => listed.has(id)),
  );

  const retractions = await retract(options, ids, storedFiles);
  return { retractions, transcripts: [...transcripts].filter(existsSync), repeats };
}

/** Records the retractions, and deletes what `add` stored and all that the cache holds of any session. */
export function retract({ root, cache }: Options, ids: string[], storedFiles: StoredFiles): Promise<Retraction[]> {
  return withCache(cache, async () => {
    const retractions = ids.map((id) => {
      const written = writeRetraction(root, id);
      const deleted = (storedFiles.get(id) ?? []).map(({ path }) => path);
      for (const path of deleted) deleteWithEmptyFolders(path, realPath(join(root, 'content')));
      return { id, written, deleted };
    });

    clearCache(cache);
    return retractions;
  });
}

function deleteWithEmptyFolders(path: string, content: string): void {
  rmSync(path);

  const isSpent = (folder: string) =>
    folder !== content && isInside(folder, content) && readdirSync(folder).length === 0;
  for (let folder = dirname(path); isSpent(folder); folder = dirname(folder)) rmdirSync(folder);
}

/** Gives the ids that are no longer retracted. */
export function undoRetractions({ root }: Options, prefixes: string[]): string[] {
  const retracted = readRetractions(root);
  const complete = (prefix: string) =>
    completeId(prefix, retracted, `No retracted session has an id that starts with "${prefix}".`);
  const ids = [...new Set(prefixes.map(complete))];

  for (const id of ids) deleteRetraction(root, id);
  return ids;
}
