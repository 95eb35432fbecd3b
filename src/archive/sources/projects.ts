import type { Session } from '../../model/session.ts';
import { portablePath, slashed } from '../../cache/paths.ts';
import { redactByBuiltInRules } from '../rules.ts';

const holderOf = (path: string) => /^(.*)\/\.specstory\//.exec(slashed(path))?.[1];

/** The last part of the folder that holds `.specstory`, else of the recorded one. A worktree counts as its project. */
export function projectOf({ cwd }: Session, path: string, redact: (text: string) => string): string | null {
  // Redacted first, because the last part of a home folder is a person's account name.
  const folder = redact(holderOf(path) ?? cwd ?? '').replaceAll('\\', '/');
  const [main = ''] = folder.split(/\/(?:\.claude\/worktrees|\.worktrees)\//);
  return main.split('/').findLast(Boolean)?.replace(/^~$/, '') || null;
}

/** Whether a session is of one of these projects, or ran anywhere below a folder of that name. */
export function isInProjects(names: string[], { project, cwd }: Session, paths: string[], root: string): boolean {
  if (names.length === 0) return false;

  const folders = [cwd, ...paths.map((path) => holderOf(portablePath(root, path)))];
  const parts = folders.flatMap((folder) => redactByBuiltInRules(folder ?? '').split(/[\\/]/));
  const known = new Set([project ?? '', ...parts].map((name) => name.toLowerCase()));
  return names.some((name) => name !== '' && known.has(name.toLowerCase()));
}
