import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dropSessions, withCache } from '../cache/folder.ts';
import { isInside, realPath } from '../cache/paths.ts';
import { completeId } from '../archive/prefixes.ts';
import { deleteRemoval, readRemovals, writeRemoval } from '../archive/records/removals.ts';
import { sessionsRepeating } from '../archive/merge/repeats.ts';
import { findStoredFiles, type StoredFiles } from '../archive/sources/stored-files.ts';
import type { Options } from '../options/schema.ts';
import { openReporting } from '../cli/site.ts';
import { print, shortPath } from '../cli/terminal.ts';

export async function removeSessions(options: Options, prefixes: string[]): Promise<void> {
  const archive = await openReporting(options);
  const storedFiles = findStoredFiles(options);
  const listed = new Set(archive.summaries().map(({ id }) => id));
  const leftOut = archive.leftOut();

  // Every id is checked before anything changes.
  const known = [...listed, ...leftOut.keys(), ...storedFiles.keys(), ...readRemovals(options.root)];
  const ids = [...new Set(prefixes.map((prefix) => completeId(prefix, known)))];
  const transcripts = new Set(ids.flatMap((id) => (listed.has(id) ? archive.pathsOf(id) : (leftOut.get(id) ?? []))));
  const repeats = sessionsRepeating(
    archive,
    ids.filter((id) => listed.has(id)),
  );

  await retract(options, ids, storedFiles);
  printRemains(options, [...transcripts].filter(existsSync), repeats);
}

/** Records the retractions, and deletes what `add` stored and all that the cache holds of any session. */
export async function retract({ root, cache }: Options, ids: string[], storedFiles: StoredFiles): Promise<void> {
  await withCache(cache, async () => {
    for (const id of ids) {
      print(`Retracted ${id}\n  wrote    ${shortPath(writeRemoval(root, id))}`);

      for (const { path } of storedFiles.get(id) ?? []) {
        deleteWithEmptyFolders(path, realPath(join(root, 'content')));
        print(`  deleted  ${shortPath(path)}`);
      }
    }

    dropSessions(cache);
  });
}

function deleteWithEmptyFolders(path: string, content: string): void {
  rmSync(path);

  const isSpent = (folder: string) =>
    folder !== content && isInside(folder, content) && readdirSync(folder).length === 0;
  for (let folder = dirname(path); isSpent(folder); folder = dirname(folder)) rmdirSync(folder);
}

function printRemains({ out }: Options, transcripts: string[], repeats: string[]): void {
  const remains = [
    ...repeats.map((id) => `session ${id}, which repeats some of its turns and is still published: remove it too`),
    `the built site (${shortPath(out)}) and the deployed one, until the next build`,
    ...transcripts.map((path) => `${shortPath(path)}, which is not a file that \`add\` stored`),
    "git history, other people's clones, and CI caches and artifacts",
    'pages already pushed to Confluence or Notion, and exported files',
  ];

  print('\nCommit this change, and no later `add` or `build` brings it back. It still remains in:');
  for (const place of remains) print(`  - ${place}`);
  print('If it held a secret, change the secret.');
}

export function undoRemovals({ root }: Options, prefixes: string[]): void {
  const removed = readRemovals(root);
  const ids = prefixes.map((prefix) =>
    completeId(prefix, removed, `No retracted session has an id that starts with "${prefix}".`),
  );

  for (const id of new Set(ids)) {
    deleteRemoval(root, id);
    print(`${id} is no longer retracted. If it was stored, add it again.`);
  }
}
