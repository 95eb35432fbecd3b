import type { Archive } from '../../archive/archive.ts';
import type { Summary } from '../../model/summary.ts';
import { projectFolderOf } from './logs.ts';
import type { Settings } from './settings.ts';

/** A project in the person's logs. Two folders of one name are two projects. */
export interface Project {
  name: string;
  folder: string | undefined;
  sessions: Summary[];
}

/** The busiest first. A session with no known folder joins its name's project, if there is only one of that name. */
export function projectsOf(archive: Archive, sessions = archive.summaries()): Project[] {
  const projects = [...Map.groupBy(sessions, ({ project }) => project)].flatMap(([name, named]) => {
    if (name === null) return [];

    const byFolder = Map.groupBy(named, (summary) => projectFolderOf(archive, summary));
    const known = [...byFolder.keys()].filter((folder) => folder !== undefined);
    if (known.length <= 1) return { name, folder: known[0], sessions: named };
    return [...byFolder].map(([folder, inFolder]) => ({ name, folder, sessions: inFolder }));
  });

  return projects.sort((a, b) => b.sessions.length - a.sessions.length || a.name.localeCompare(b.name));
}

export const isSameName = (first: string | null, second: string) => first?.toLowerCase() === second.toLowerCase();

/** Sessions whose folder is unknown are shared only if every known folder of that name is. */
export function isChosen({ name, folder }: Project, all: Project[], choice: Settings['projects']): boolean {
  const folders = choice.find((chosen) => isSameName(name, chosen.name))?.folders;
  if (!folders) return false;

  const possible = folder ? [folder] : all.flatMap((other) => (isSameName(other.name, name) && other.folder) || []);
  return folders.length === 0 || possible.every((path) => folders.includes(path));
}

/** The sessions that `chosenSessions` could return. Finding these opens no session. */
export function candidateSessions(archive: Archive, { projects, share }: Settings): Summary[] {
  return archive
    .summaries()
    .filter(({ id, project }) => share.includes(id) || projects.some(({ name }) => isSameName(project, name)));
}

export function chosenSessions(archive: Archive, settings: Settings): Summary[] {
  const candidates = candidateSessions(archive, settings);
  const projects = projectsOf(archive, candidates);
  const chosen = new Set(
    projects.flatMap((project) => (isChosen(project, projects, settings.projects) ? project.sessions : [])),
  );

  return candidates.filter((summary) => chosen.has(summary) || settings.share.includes(summary.id));
}

export function choiceOf(projects: Pick<Project, 'name' | 'folder'>[]): Settings['projects'] {
  return [...Map.groupBy(projects, ({ name }) => name.toLowerCase())].map(([key, named]) => ({
    name: named[0]?.name ?? key,
    folders: named.flatMap(({ folder }) => folder ?? []),
  }));
}
