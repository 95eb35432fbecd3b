import type { Summary } from '../summary.ts';
import { baseName, isAbsolute, isInProject, mostCommon, pathBelow, projectPath, type Workspace } from './paths.ts';

// What only several sessions together can show: which of them are one piece of work, and where a project's root is.

/** The same summaries, with `continues`, `continuedBy`, `chain`, `folder`, `subfolder` and `files` completed. */
export function linkSessions(summaries: Summary[]): Summary[] {
  const chains = chainLinks(summaries);
  const workspaces = sharedWorkspaces(summaries);

  return summaries.map((summary) => {
    const links = chains.get(summary.id);
    const workspace = workspaces.get(summary);
    if (!links && !workspace && !summary.continues && !summary.continuedBy) return summary;

    // A link to a session that the site does not hold is dropped.
    const { continues, continuedBy, chain } = links ?? {};
    const files = workspace ? filesFromRoot(summary, workspace) : summary.files;
    return { ...summary, continues, continuedBy, chain, ...workspace, files };
  });
}

type Links = Pick<Summary, 'continues' | 'continuedBy' | 'chain'>;

const order = (a: string, b: string) => (a < b ? -1 : Number(a > b));
const oldestFirst = (a: Summary, b: Summary) =>
  order(a.startedAt ?? '', b.startedAt ?? '') || order(a.endedAt ?? '', b.endedAt ?? '') || order(a.id, b.id);

function chainLinks(summaries: Summary[]): Map<string, Links> {
  const byId = new Map<string, Summary>();
  for (const summary of summaries) byId.set(summary.agentId ?? summary.id, summary).set(summary.id, summary);

  const earlier = new Map<Summary, Set<Summary>>();
  const later = new Map<Summary, Set<Summary>>();

  function link(from: Summary | undefined, to: Summary | undefined): void {
    if (!from || !to || from === to || earlier.get(from)?.has(to)) return;
    later.set(from, (later.get(from) ?? new Set()).add(to));
    earlier.set(to, (earlier.get(to) ?? new Set()).add(from));
  }

  for (const summary of summaries) {
    for (const id of summary.continues ?? []) link(byId.get(id), summary);
    for (const id of summary.continuedBy ?? []) link(summary, byId.get(id));
  }

  // A resumed or forked copy opens with the very turn that its original does.
  for (const [key, copies] of Map.groupBy(summaries, ({ openingKey }) => openingKey)) {
    if (key === undefined || copies.length < 2) continue;
    const [original, ...rest] = copies.sort(oldestFirst);
    for (const copy of rest) if (!earlier.has(copy)) link(original, copy);
  }

  const links = new Map<string, Links>();
  const ids = (sessions: Set<Summary>) => [...sessions].sort(oldestFirst).map(({ id }) => id);

  for (const first of [...later.keys(), ...earlier.keys()].sort(oldestFirst)) {
    if (links.has(first.id)) continue;

    const members = new Set([first]);
    for (const member of members) {
      const [before, after] = [earlier.get(member), later.get(member)];
      for (const other of [...(before ?? []), ...(after ?? [])]) members.add(other);
      links.set(member.id, {
        chain: first.id,
        ...(before && { continues: ids(before) }),
        ...(after && { continuedBy: ids(after) }),
      });
    }
  }

  return links;
}

function filesFromRoot({ files }: Summary, workspace: Workspace): Summary['files'] {
  const { subfolder } = workspace;
  // The usual case, and far cheaper: no two paths can turn out to be one file.
  if (files.every(([path]) => isInProject(path))) {
    return subfolder ? files.map(([path, count]) => [`${subfolder}/${path}`, count]) : files;
  }

  const edits = new Map<string, number>();
  for (const [own, count] of files) {
    const path = projectPath(own, workspace);
    edits.set(path, (edits.get(path) ?? 0) + count);
  }
  return [...edits];
}

/** The workspaces of the sessions that other sessions know more about than they do themselves. */
function sharedWorkspaces(summaries: Summary[]): Map<Summary, Workspace> {
  const folders = new Map<Summary, string>();

  for (const [project, sessions] of Map.groupBy(summaries, ({ project }) => project)) {
    const usual = project === null ? undefined : usualFolder(project, sessions);
    for (const session of sessions) {
      const folder = session.folder ?? usual;
      if (folder) folders.set(session, folder);
    }
  }

  const subfolderOf = subfolderFinder(folders);
  const workspaces = new Map<Summary, Workspace>();

  for (const [session, folder] of folders) {
    const subfolder = subfolderOf(folder);
    if (subfolder || !session.folder) workspaces.set(session, { folder, ...(subfolder && { subfolder }) });
  }

  return workspaces;
}

/** Where a project's sessions start, for those that do not say. */
function usualFolder(project: string, sessions: Summary[]): string | undefined {
  if (sessions.every(({ folder }) => folder)) return undefined;

  const folders = sessions.flatMap(({ folder }) => folder ?? []);
  const named = folders.filter((folder) => baseName(folder).toLowerCase() === project.toLowerCase());
  if (folders.length > 0) return mostCommon(named) ?? mostCommon(folders);

  // Failing that, the deepest folder that holds all the changed files, but for the agents' own in hidden folders.
  const paths = sessions.flatMap(({ files }) => files.map(([path]) => path));
  const own = paths.filter((path) => isAbsolute(path) && !path.startsWith('~/.'));
  let folder = own[0] ?? '';
  while (folder && !own.every((path) => pathBelow(folder, path))) folder = parentOf(folder);

  folder = folder.replace(/\/(src|lib|tests?|docs)(\/.*)?$/, '');
  return new Set(own).size > 1 && mayBeRoot(folder) ? folder : undefined;
}

const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('/')));
const mayBeRoot = (folder: string) => !/^(|\/|~|[a-z]:|\/tmp)$/i.test(folder);

/** What the sessions that started in one folder show of it. */
interface StartFolder {
  /** Absolute, and in lower case. */
  changed: Set<string>;
  hasBranch: boolean;
  repositories: Set<string>;
}

/**
 * A folder lies within a project if another session started above it, and the two are in one repository: both are on a
 * git branch, or neither format records branches and they changed the same file.
 */
function subfolderFinder(folders: Map<Summary, string>): (folder: string) => string | undefined {
  const sessionsByFolder = Map.groupBy(folders.keys(), (session) => folders.get(session)?.toLowerCase() ?? '');
  const described = new Map<string, StartFolder>();
  const subfolders = new Map<string, string | undefined>();

  function describe(folder: string): StartFolder {
    const sessions = sessionsByFolder.get(folder) ?? [];
    const absolute = (path: string) => (isInProject(path) ? `${folder}/${path}` : path).toLowerCase();
    const description = described.get(folder) ?? {
      changed: new Set(sessions.flatMap(({ files }) => files.map(([path]) => absolute(path)))),
      hasBranch: sessions.some(({ branch }) => branch && branch !== 'HEAD'),
      repositories: new Set(sessions.flatMap(({ repositoryUrl }) => repositoryUrl ?? [])),
    };
    described.set(folder, description);
    return description;
  }

  function isOneRepository(outer: StartFolder, inner: StartFolder): boolean {
    if (outer.repositories.size > 0 && inner.repositories.size > 0) {
      return !outer.repositories.isDisjointFrom(inner.repositories);
    }
    return outer.hasBranch || (!inner.hasBranch && !outer.changed.isDisjointFrom(inner.changed));
  }

  function find(folder: string): string | undefined {
    if (/\/\.(claude\/)?worktrees\/[^/]+$/.test(folder)) return undefined;

    let root: string | undefined;
    for (let outer = parentOf(folder); mayBeRoot(outer); outer = parentOf(outer)) {
      const key = outer.toLowerCase();
      if (sessionsByFolder.has(key) && isOneRepository(describe(key), describe(folder.toLowerCase()))) root = outer;
    }
    return root && folder.slice(root.length + 1);
  }

  return (folder) => {
    if (!subfolders.has(folder)) subfolders.set(folder, find(folder));
    return subfolders.get(folder);
  };
}
