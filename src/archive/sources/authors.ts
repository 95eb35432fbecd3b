import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { isInside } from '../../cache/paths.ts';
import type { FoundFile } from './scan.ts';

/** Who first committed each file, by absolute path, from one call to git a repository. */
export async function gitAuthors(files: FoundFile[]): Promise<Map<string, string>> {
  const authors = new Map<string, string>();

  for (const [repository, held] of Map.groupBy(files, (file) => file.repository)) {
    if (repository === undefined) continue;
    const folders = new Set(held.map(({ source }) => (isInside(source.path, repository) ? source.path : repository)));
    const isShallow = existsSync(join(repository, '.git', 'shallow'));

    for (const commit of (await history(repository, [...folders])).split('\x01').slice(1)) {
      const [parents, name = '', ...changes] = commit.split(/\0\n?/);
      // The oldest commit of a shallow clone seems to add every file.
      if (isShallow && !parents) continue;

      for (let index = 0; index + 1 < changes.length; index += 2) {
        const author = changes[index]?.startsWith('R') ? authors.get(join(repository, changes[++index] ?? '')) : name;
        if (author) authors.set(join(repository, changes[index + 1] ?? ''), author);
      }
    }
  }

  return authors;
}

/** Empty where git is missing or the repository has no commit: the author is then unknown. */
async function history(repository: string, paths: string[]): Promise<string> {
  // Inside a git hook these name the committing repository, not this one.
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, ...env } = process.env;
  const log = ['log', '--reverse', '--no-show-signature', '-z', '-M', '--name-status', '--diff-filter=AR'];
  const args = ['--literal-pathspecs', ...log, '--format=%x01%P%x00%aN', '--', ...paths];

  return promisify(execFile)('git', args, { cwd: repository, env, maxBuffer: Infinity }).then(
    ({ stdout }) => stdout,
    () => '',
  );
}
