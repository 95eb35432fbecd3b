import { spawnSync } from 'node:child_process';
import { pathEndsWith, rootOf, type Workspace } from '../model/work/paths.ts';

/** What git prints. Undefined if it fails, says nothing or is not installed. */
export function git(folder: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync('git', args, { cwd: folder, encoding: 'utf8' });
  return (status === 0 && stdout.trim()) || undefined;
}

/** The paths that a commit changed, from the root of its repository. None for a merge, or a commit that is not there. */
export function filesOfCommit(folder: string, hash: string): string[] {
  const paths = git(folder, 'diff-tree', '--no-commit-id', '--name-only', '--root', '-r', '-z', hash, '--');
  return paths?.split('\0').filter(Boolean) ?? [];
}

/** Whether a session's path names this file of a repository. The session's root may be a folder within the repository. */
export function isRepositoryFile(workspace: Workspace, path: string, file: string): boolean {
  if (!pathEndsWith(file, path)) return false;
  return file === path || pathEndsWith(rootOf(workspace) ?? '', file.slice(0, -path.length - 1));
}
