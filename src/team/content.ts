import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Archive } from '../archive/archive.ts';
import { serializeStored } from '../archive/merge/hand-edits.ts';
import { openArchive } from '../archive/open.ts';
import { keepRecordsInGit, recordsFolder } from '../archive/records/files.ts';
import { readRetractionFiles, retractedIds } from '../archive/records/retractions.ts';
import type { Scan } from '../archive/sources/scan.ts';
import {
  findStoredFiles,
  readStoredFiles,
  scanContent,
  type StoredFile,
  type StoredFiles,
} from '../archive/sources/stored-files.ts';
import { applyRules, createRules, type SiteRules } from '../archive/withhold/rules.ts';
import { changeFiles, type FileChanges } from '../cache/files.ts';
import { cachePath, clearCache, withCache } from '../cache/folder.ts';
import { isInside, realPath } from '../cache/paths.ts';
import type { Session } from '../model/session.ts';
import type { Options } from '../options/schema.ts';

// How the team's commands change content/. Each holds the cache's lock from before it reads until after it writes.

export function readRules(options: Options): SiteRules {
  return createRules({ ...options, root: realPath(options.root) }, [...readRetractionFiles(options.root).values()]);
}

/** Drafts are written in the cache, where git does not see one that a kill leaves behind. */
export function writeContent({ root, cache }: Options, changes: FileChanges): void {
  changeFiles(changes, cachePath(cache, 'drafts'));

  const content = realPath(join(root, 'content'));
  const isEmpty = (folder: string) => existsSync(folder) && readdirSync(folder).length === 0;

  for (const [path] of changes.entries().filter(([, text]) => text === null)) {
    for (let folder = dirname(path); folder !== content && isInside(folder, content) && isEmpty(folder);) {
      rmdirSync(folder);
      folder = dirname(folder);
    }
  }
}

/** The new text of those files whose session `change` changes. */
export function rewriteStored(files: StoredFile[] | undefined, change: (session: Session) => Session): FileChanges {
  const changes: FileChanges = new Map();

  for (const { path, session, edits } of readStoredFiles(files).copies) {
    const changed = change(session);
    if (!isDeepStrictEqual(changed, session)) changes.set(path, serializeStored({ session: changed, edits }));
  }
  return changes;
}

/**
 * What content/ should no longer hold: the files of retracted sessions, such as one that a colleague stored meanwhile,
 * text that the rules take out of the sessions in `ids`, and drafts that a killed run left.
 */
export function overdueChanges(
  rules: SiteRules,
  { skipped }: Scan,
  storedFiles: StoredFiles,
  ids: Iterable<string>,
): FileChanges {
  const changes: FileChanges = existsSync(recordsFolder(rules.root, '')) ? keepRecordsInGit(rules.root) : new Map();

  for (const id of ids) {
    const cleaned = rewriteStored(storedFiles.get(id), (session) => applyRules(session, rules).session);
    for (const [path, text] of cleaned) changes.set(path, text);
  }
  for (const id of retractedIds(rules.retractions)) {
    for (const { path } of storedFiles.get(id) ?? []) changes.set(path, null);
  }
  for (const { path } of skipped) if (/[0-9a-f-]{36}\.draft$/.test(path)) changes.set(path, null);
  return changes;
}

/** The ids of the sessions that have a hidden part. */
export function hiddenIds({ retractions }: Pick<SiteRules, 'retractions'>): Set<string> {
  return new Set(retractions.flatMap(({ id, kind }) => (kind === 'text' || kind === 'turn' ? id : [])));
}

/** Brings these stored sessions under today's records and rules, with no source. Gives the paths that changed. */
export function applyRecords(options: Options, ids: Iterable<string>): Promise<string[]> {
  return withCache(options.cache, async () => {
    const content = scanContent(options);
    const changes = overdueChanges(readRules(options), content, findStoredFiles(options, content), ids);
    writeContent(options, changes);
    return [...changes.keys()];
  });
}

/** Takes what is now retracted out of the cache. The sessions are read again in place, as `dev` may be showing them. */
export async function purgeCache(options: Options): Promise<Archive> {
  clearCache(options.cache, (part) => part !== 'archive');

  // Where the site is an Astro project, Astro's own stores hold sessions' summaries, and pages that embed turns.
  for (const path of ['.astro/data-store.json', 'node_modules/.astro/data-store.json', 'node_modules/.astro/dist']) {
    rmSync(join(options.root, path), { recursive: true, force: true });
  }

  return openArchive(options).catch((error) => {
    clearCache(options.cache);
    throw error;
  });
}
