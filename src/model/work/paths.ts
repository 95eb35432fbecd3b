import type { Session, ToolCall } from '../session.ts';
import { walkSession } from '../walk.ts';

/** Where a session ran within its project. */
export interface Workspace {
  /** The absolute folder that the agent started in, with forward slashes. */
  folder?: string;
  /** That folder from the project's root, such as `packages/api`. Absent at the root. */
  subfolder?: string;
}

export const isAbsolute = (path: string) => /^(\/|~(\/|$)|[a-z]:\/)/i.test(path);

/** With forward slashes, and without `.` and `..` wherever they can go. */
export function normalisePath(path: string): string {
  if (!/\\|\/\/|(^|\/)\.\.?(\/|$)|.\/$|^\/private\//.test(path)) return path;

  const slashed = path.replaceAll('\\', '/');
  const parts: string[] = [];
  for (const part of slashed.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }

  // On macOS, /tmp and /var are links into /private.
  const joined = (slashed.startsWith('/') ? '/' : '') + parts.join('/');
  return joined.replace(/^\/private(?=\/(tmp|var)\/)/, '') || '.';
}

export function joinPath(folder: string, path: string): string {
  const own = normalisePath(path);
  return isAbsolute(own) ? own : normalisePath(`${folder}/${own}`);
}

export const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1);

/** The rest of a path below a folder, or null. Letter case is ignored, as the file systems of macOS and Windows do. */
export function pathBelow(folder: string, path: string): string | null {
  const isBelow = path[folder.length] === '/' && path.slice(0, folder.length).toLowerCase() === folder.toLowerCase();
  return isBelow ? path.slice(folder.length + 1) : null;
}

/** Whether a path is `end`, or has it as its last whole parts. */
export function pathEndsWith(path: string, end: string): boolean {
  return path.endsWith(end) && (path.length === end.length || path[path.length - end.length - 1] === '/');
}

/** A worktree that an agent keeps within the project holds the project's own files. */
const withoutWorktree = (path: string) => path.replace(/(^|\/)\.(?:claude\/)?worktrees\/[^/]+(?=\/|$)/, '');

export function rootOf({ folder, subfolder }: Workspace): string | undefined {
  return subfolder ? folder?.slice(0, -subfolder.length - 1) : folder;
}

/**
 * The one name of a file: its path from the project's root, or its absolute path if it lies outside. A relative path
 * is taken to start at the session's folder.
 */
export function projectPath(path: string, workspace: Workspace): string {
  const { folder, subfolder = '.' } = workspace;
  const root = rootOf(workspace);
  // An anonymised log may have a folder that is not absolute.
  const whole = folder && path.startsWith(`${folder}/`) ? normalisePath(path) : joinPath(folder ?? subfolder, path);
  const inside = root === undefined ? null : pathBelow(withoutWorktree(root), withoutWorktree(whole));

  return inside ?? (isAbsolute(whole) ? whole : withoutWorktree(whole).replace(/^\//, ''));
}

export const isInProject = (path: string) => !isAbsolute(path) && !path.startsWith('../');

/** The folder that a session started in. Not every format records it, but the session's paths often give it away. */
export function folderOf(session: Session): string | undefined {
  if (session.cwd) return normalisePath(session.cwd);

  const paths = new Set<string>();
  for (const { block } of walkSession(session)) {
    if (block.type === 'tool') for (const path of pathsIn(block)) paths.add(normalisePath(path));
  }

  const absolute = [...paths].filter(isAbsolute);
  const name = `/${session.project}/`.toLowerCase();

  // One file that is named both ways is firmer evidence than a folder with the project's name.
  const namedTwice = absolute.flatMap((path) => {
    const slash = [...path.matchAll(/(?<=.)\/(?=[^/]*\/)/g)].find(({ index }) => paths.has(path.slice(index + 1)));
    return slash ? path.slice(0, slash.index) : [];
  });
  const namedAsProject = absolute.flatMap((path) => {
    const start = session.project ? path.toLowerCase().indexOf(name) : -1;
    return start === -1 ? [] : path.slice(0, start + name.length - 1);
  });

  return mostCommon(namedTwice) ?? mostCommon(namedAsProject);
}

function pathsIn({ path, input }: ToolCall): string[] {
  const paths = [path, ...input.map((part) => (part.type === 'diff' ? part.path : undefined))];
  return paths.filter((path): path is string => path !== undefined && path.length < 1000);
}

export function mostCommon(values: string[]): string | undefined {
  const groups = [...Map.groupBy(values, (value) => value)];
  return groups.sort(([a, as], [b, bs]) => bs.length - as.length || (a < b ? -1 : 1))[0]?.[0];
}
