import type { Archive } from '../archive/archive.ts';
import { realPath } from '../cache/paths.ts';
import { isInProjects } from '../archive/sources/projects.ts';
import type { StoredFiles } from '../archive/sources/stored-files.ts';
import { readTags } from '../archive/records/tags.ts';
import { UserError } from '../model/errors.ts';
import type { Options } from '../options/schema.ts';
import { createRedactor } from '../redact/index.ts';
import { selectSessions } from '../cli/select.ts';
import { tell } from '../cli/terminal.ts';
import type { Addition } from './store-session.ts';

export interface Choice {
  author?: string;
  project?: string;
  only?: string[];
  since?: string;
  /** Git's name for whoever is adding. */
  user: string | undefined;
}

/** The sessions that the flags choose, each as it is to be stored. */
export function* additionsOf(
  options: Options,
  archive: Archive,
  storedFiles: StoredFiles,
  flags: Choice,
): Generator<Addition> {
  const { text: redact } = createRedactor(options.redact);
  const [author, project, user] = [flags.author, flags.project, flags.user].map((name) =>
    name?.trim() ? redact(name.trim()) : undefined,
  );
  const siteTags = readTags(options.root);
  const wanted = flags.only && idsInProjects(options, archive, flags.only);

  for (const { id } of selectSessions(archive, { since: flags.since })) {
    if (wanted && !wanted.has(id)) continue;

    const read = archive.load(id);
    // The site's own tags have their own files, where they can be changed.
    const tags = Object.entries(read.tags).filter(([key]) => !Object.hasOwn(siteTags.get(id) ?? {}, key));

    yield {
      session: {
        ...read,
        author: author ?? read.author ?? user ?? null,
        project: project ?? read.project,
        tags: Object.fromEntries(tags),
      },
      sources: archive.pathsOf(id),
      copies: storedFiles.get(id) ?? [],
      addedBy: !author && read.author && read.author !== user ? user : undefined,
    };
  }
}

function idsInProjects(options: Options, archive: Archive, names: string[]): Set<string> {
  const root = realPath(options.root);
  const summaries = archive.summaries();
  const unmatched = new Set(names);
  const ids = new Set<string>();

  for (const { id } of summaries) {
    const session = archive.load(id);

    for (const name of names.filter((name) => isInProjects([name], session, archive.pathsOf(id), root))) {
      unmatched.delete(name);
      ids.add(id);
    }
  }

  const projects = [...new Set(summaries.flatMap(({ project }) => project ?? []))].sort().join(', ');
  const message = `No session to add is of the project ${[...unmatched].join(' or ')}. Found: ${projects || 'none'}.`;

  if (ids.size === 0) throw new UserError(message);
  if (unmatched.size > 0) tell(message);
  return ids;
}
