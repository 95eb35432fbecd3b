import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Archive } from '../../archive/archive.ts';
import { withCache } from '../../archive/lock.ts';
import { openArchive } from '../../archive/open.ts';
import { isInside, realPath } from '../../archive/paths.ts';
import { deleteRemoval, readRemovals, writeRemoval } from '../../archive/removals.ts';
import { findStoredFiles } from '../../archive/stored-files.ts';
import { UserError } from '../../model/errors.ts';
import type { Options } from '../../options/schema.ts';
import { openReporting } from '../site.ts';
import { print, shortPath } from '../terminal.ts';

/** The parts of the cache that are made from sessions, beside the archive's own. */
const derivedCaches = ['pages', 'search', 'dev', 'hook', 'report.txt'];

export async function removeSessions(options: Options, prefixes: string[]): Promise<void> {
  const archive = await openReporting(options);
  const storedFiles = findStoredFiles(options);
  const removed = readRemovals(options.root);

  // The archive does not list what is excluded or already retracted. Every id is checked before anything changes.
  const ids = new Set(prefixes.map((id) => (storedFiles.has(id) || removed.has(id) ? id : archive.resolve(id))));
  const transcripts = sourcesOf(archive, ids);

  for (const id of ids) {
    print(`Retracted ${id}\n  wrote    ${shortPath(writeRemoval(options.root, id))}`);

    for (const { path } of storedFiles.get(id) ?? []) {
      deleteWithEmptyFolders(path, realPath(join(options.root, 'content')));
      print(`  deleted  ${shortPath(path)}`);
    }
  }

  await purgeCache(options);
  printRemains(options, transcripts.filter(existsSync));
}

function sourcesOf(archive: Archive, ids: Set<string>): string[] {
  const listed = archive.summaries().filter(({ id }) => ids.has(id));
  return [...new Set(listed.flatMap(({ id }) => archive.pathsOf(id)))];
}

function deleteWithEmptyFolders(path: string, content: string): void {
  rmSync(path);

  const isSpent = (folder: string) =>
    folder !== content && isInside(folder, content) && readdirSync(folder).length === 0;
  for (let folder = dirname(path); isSpent(folder); folder = dirname(folder)) rmdirSync(folder);
}

function purgeCache(options: Options): Promise<void> {
  return withCache(options.cache, async () => {
    for (const name of derivedCaches) rmSync(join(options.cache, name), { recursive: true, force: true });
    // Bringing the archive up to date drops the session from it. A source that was a stored file is gone by now.
    await openArchive({ ...options, sources: options.sources.filter(({ path }) => existsSync(path)) });
  });
}

function printRemains({ out }: Options, transcripts: string[]): void {
  const remains = [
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
  const removed = [...readRemovals(root)];

  const ids = prefixes.map((prefix) => {
    const [id, other] = removed.includes(prefix) ? [prefix] : removed.filter((id) => prefix && id.startsWith(prefix));
    if (id === undefined) throw new UserError(`No retracted session has an id that starts with "${prefix}".`);
    if (other !== undefined) throw new UserError(`"${prefix}" starts both ${id} and ${other}. Give more of the id.`);
    return id;
  });

  for (const id of new Set(ids)) {
    deleteRemoval(root, id);
    print(`${id} is no longer retracted. If it was stored, add it again.`);
  }
}
