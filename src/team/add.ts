import type { Archive } from '../archive/archive.ts';
import { createCleaner } from '../archive/clean-stored.ts';
import { isExcluded } from '../archive/exclusions.ts';
import { openArchive } from '../archive/open.ts';
import { readRetractions } from '../archive/records/retractions.ts';
import { readTags } from '../archive/records/tags.ts';
import { isInProjects } from '../archive/sources/projects.ts';
import { findStoredFiles, readStoredFiles, type StoredFiles } from '../archive/sources/stored-files.ts';
import { writeAtomically } from '../cache/files.ts';
import { prepareCache } from '../cache/folder.ts';
import { withScratchFolder } from '../cache/lock.ts';
import { realPath } from '../cache/paths.ts';
import type { Progress } from '../cache/pool.ts';
import type { Problem } from '../formats/format.ts';
import { matchesFilters } from '../model/filters.ts';
import type { Summary } from '../model/summary.ts';
import type { Options, Pattern } from '../options/schema.ts';
import { createRedactor } from '../redact/index.ts';
import { git } from './git.ts';
import { lastAdd } from './last-add.ts';
import { retract, type Retraction } from './remove.ts';
import { planAddition } from './store-session.ts';

export interface AddRequest {
  author?: string;
  project?: string;
  /** Only the sessions of these projects. */
  only?: string[];
  /** Only the sessions that started at or after this time. */
  since?: string;
  /** Only the sessions that pass, given each one's redacted summary and the files that it was read from. */
  filter?: (summary: Summary, paths: string[]) => boolean;
  /** One person's rules, applied beside the site's. They reach no file, and their exclusions retract nothing. */
  privateRules?: { patterns?: Pattern[]; exclude?: Partial<Options['exclude']> };
  /** A cache to keep for the sources, outside the site, so that the next run reads only what changed. */
  sourceCache?: string;
  /** Gives the same result, and writes nothing. */
  dryRun?: boolean;
  onProgress?: Progress;
}

export interface AddedSession {
  id: string;
  title: string;
  /** `refused` means that a stored file is damaged, which `problems` then names. */
  action: 'added' | 'updated' | 'unchanged' | 'refused';
  written: string[];
}

/** All paths are absolute. */
export interface AddResult {
  /** Nothing has changed since the same request was last made, so nothing was read. Never so with a `filter`. */
  isRepeat: boolean;
  /** The sessions that the request chose. */
  sessions: AddedSession[];
  /** Stored sessions whose source the site's options now exclude. */
  retractions: Retraction[];
  /** Every file that was written or deleted. */
  changedPaths: string[];
  problems: Problem[];
  skipped: Problem[];
  /** How many sessions the sources hold, and how many more are retracted or excluded. */
  found: number;
  excluded: number;
  /** The projects that were found, and the names in `only` that match none. */
  projects: string[];
  unmatchedProjects: string[];
  /** How many values of each kind were redacted from the sessions that were written. */
  redacted: Record<string, number>;
}

const emptyResult = (): AddResult => ({
  isRepeat: false,
  sessions: [],
  retractions: [],
  changedPaths: [],
  problems: [],
  skipped: [],
  found: 0,
  excluded: 0,
  projects: [],
  unmatchedProjects: [],
  redacted: {},
});

/** Stores the sessions of `site.sources` under content/. */
export async function addSessions(site: Options, request: AddRequest = {}): Promise<AddResult> {
  const options = withPrivateRules(site, request);
  const user = git(options.root, 'config', 'user.name');
  const last = lastAdd(options, [request.author, request.project, request.only, request.since, user]);
  if (!request.filter && last.isRepeated) return { ...emptyResult(), isRepeat: true };
  if (!request.dryRun) prepareCache(options.cache);

  async function add(cache: string): Promise<AddResult> {
    const archive = await openArchive({ ...options, cache }, request.onProgress);
    const { skipped, excluded, problems, findings } = archive.report();
    const storedFiles = findStoredFiles(options);
    const result = { ...emptyResult(), skipped, excluded, problems, found: archive.summaries().length };

    const ids = newlyExcluded(site, archive, storedFiles);
    if (request.dryRun) result.retractions = ids.map((id) => ({ id, written: '', deleted: [] }));
    else if (ids.length > 0) result.retractions = await retract(options, ids, storedFiles);

    const { text: redact } = createRedactor(options.redact);
    const [author, project, adder] = [request.author, request.project, user].map((name) =>
      name?.trim() ? redact(name.trim()) : undefined,
    );
    const siteTags = readTags(options.root);
    const clean = createCleaner({ redactor: createRedactor(options.redact), publish: options.publish });
    const unmatched = new Set(request.only);

    for (const summary of archive.summaries()) {
      const { id, title } = summary;
      const sources = archive.pathsOf(id);
      if (request.filter && !request.filter(summary, sources)) continue;

      const read = archive.load(id);
      const names = request.only?.filter((name) => isInProjects([name], read, sources, realPath(options.root)));
      for (const name of names ?? []) unmatched.delete(name);
      if (names?.length === 0 || !matchesFilters(summary, { since: request.since }, 'utc')) continue;

      // The site's own tags have their own files, where they can be changed.
      const tags = Object.entries(read.tags).filter(([key]) => !Object.hasOwn(siteTags.get(id) ?? {}, key));
      const plan = planAddition(options.root, clean, {
        session: {
          ...read,
          author: author ?? read.author ?? adder ?? null,
          project: project ?? read.project,
          tags: Object.fromEntries(tags),
        },
        sources,
        copies: storedFiles.get(id) ?? [],
        addedBy: !author && read.author && read.author !== adder ? adder : undefined,
      });

      if (plan.action === 'refused') {
        problems.push(...plan.problems);
        result.sessions.push({ id, title, action: plan.action, written: [] });
        continue;
      }
      if (plan.keptTurns.length > 0) {
        const message = `turn ${plan.keptTurns.join(', ')} keeps its stored order: the source's would move its anchors`;
        problems.push({ path: plan.path, message });
      }
      if (!request.dryRun) for (const [path, text] of plan.texts) writeAtomically(path, text);
      result.sessions.push({ id, title, action: plan.action, written: [...plan.texts.keys()] });
    }

    const written = new Set(result.sessions.flatMap(({ id, written }) => (written.length > 0 ? id : [])));
    for (const { id, kind, count } of findings) {
      if (written.has(id)) result.redacted[kind] = (result.redacted[kind] ?? 0) + count;
    }

    result.projects = [...new Set(archive.summaries().flatMap(({ project }) => project ?? []))].sort();
    result.unmatchedProjects = [...unmatched];
    result.changedPaths = [
      ...result.sessions.flatMap(({ written }) => written),
      ...result.retractions.flatMap(({ written, deleted }) => [written, ...deleted].filter(Boolean)),
    ];

    // What calls for a person's attention is reported every time.
    const isClean = problems.length === 0 && result.sessions.length + excluded > 0 && unmatched.size === 0;
    if (!request.dryRun && !request.filter && isClean) last.remember();
    return result;
  }

  // These sources are not the site's, so they stay out of its cache.
  return request.sourceCache ? add(request.sourceCache) : withScratchFolder(add);
}

function withPrivateRules(options: Options, { privateRules = {} }: AddRequest): Options {
  const { redact, exclude } = options;
  const { ids = [], projects = [], patterns = [] } = privateRules.exclude ?? {};

  return {
    ...options,
    redact: { ...redact, patterns: [...redact.patterns, ...(privateRules.patterns ?? [])] },
    exclude: {
      ids: [...exclude.ids, ...ids],
      projects: [...exclude.projects, ...projects],
      patterns: [...exclude.patterns, ...patterns],
    },
  };
}

/** A stored copy that lacks what now excludes its session would stay published. */
function newlyExcluded(options: Options, archive: Archive, storedFiles: StoredFiles): string[] {
  const retracted = readRetractions(options.root);
  const isPublished = (id: string) => {
    const { copies } = readStoredFiles(storedFiles.get(id) ?? []);
    return copies.length > 0 && !copies.some(({ path, session }) => isExcluded({ session, paths: [path] }, options));
  };

  return [...archive.leftOut().keys()].filter((id) => !retracted.has(id) && isPublished(id));
}
