import { spawnSync } from 'node:child_process';

/** What git prints. Undefined if it fails, says nothing or is not installed. */
export function git(folder: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync('git', args, { cwd: folder, encoding: 'utf8' });
  return (status === 0 && stdout.trim()) || undefined;
}
