import type { Session } from '../../model/session.ts';
import { portablePath, slashed } from '../../cache/paths.ts';
import { createRedactor } from '../../redact/index.ts';

// A site's new pattern must not undo an exclusion by hiding the project's name.
const redactByBuiltInRules = createRedactor({ patterns: [], allow: [] }).text;

const holderOf = (path: string) => /^(.*)\/\.specstory\//.exec(slashed(path))?.[1];

/** Where agents and editors put a project's worktrees. Each pattern captures the project's name. */
const worktreeLayouts = [
  /\/\.codex\/worktrees\/[^/]+\/([^/]+)/,
  /\/(?:\.cursor\/worktrees|\.claude-worktrees|conductor\/workspaces)\/([^/]+)\/./,
  /(?:^|\/)([^/]+?)(?:\/\.(?:claude|gemini|qwen)\/|\/\.|[.-]|__)worktrees\/./,
];

/** A worktree made by hand stands beside its project, and is named for the repository and something more. */
function withoutWorktreeSuffix(name: string, repositoryUrl: string): string {
  const repository = repositoryUrl
    .split(/[/:]/)
    .findLast(Boolean)
    ?.replace(/\.git$/, '');
  return repository && name.startsWith(`${repository}-`) ? repository : name;
}

function projectIn(path: string, repositoryUrl = ''): string | null {
  const folder = path.replaceAll('\\', '/');
  const owner = worktreeLayouts.map((layout) => layout.exec(folder)?.[1]).find(Boolean);
  const name = owner ?? withoutWorktreeSuffix(folder.split('/').findLast(Boolean) ?? '', repositoryUrl);
  return name.replace(/^~$/, '') || null;
}

/** The last part of the folder that holds `.specstory`, else of the recorded one. A worktree counts as its project. */
export function projectOf(
  { cwd, repositoryUrl }: Session,
  path: string,
  redact: (text: string) => string,
): string | null {
  // Redacted first, because the last part of a home folder is a person's account name.
  return projectIn(redact(holderOf(path) ?? cwd ?? ''), repositoryUrl);
}

/** Whether a session is of one of these projects, or ran anywhere below a folder of that name. */
export function isInProjects(
  names: string[],
  { project, cwd, repositoryUrl }: Session,
  paths: string[],
  root: string,
): boolean {
  if (names.length === 0) return false;

  const folders = [cwd, ...paths.map((path) => holderOf(portablePath(root, path)))];
  const parts = folders
    .map((folder) => redactByBuiltInRules(folder ?? ''))
    .flatMap((folder) => [...folder.split(/[\\/]/), projectIn(folder, repositoryUrl) ?? '']);
  const known = new Set([project ?? '', ...parts].map((name) => name.toLowerCase()));
  return names.some((name) => name !== '' && known.has(name.toLowerCase()));
}
