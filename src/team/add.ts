import { setImmediate } from 'node:timers/promises';
import type { Archive } from '../archive/archive.ts';
import { safeId } from '../archive/ids.ts';
import { openArchive } from '../archive/open.ts';
import { retractedIds, retractionFiles } from '../archive/records/retractions.ts';
import { findInputs, type Inputs } from '../archive/sources/inputs.ts';
import { isInProjects } from '../archive/sources/projects.ts';
import { readAgain } from '../archive/sources/read.ts';
import { findStoredFiles, readStoredFiles, scanContent, type StoredFiles } from '../archive/sources/stored-files.ts';
import {
  applyRetractions,
  createRules,
  isLeftOut,
  onlyRepeatedWithheld,
  type SiteRules,
} from '../archive/withhold/rules.ts';
import { type FileChanges, readChecksummed, writeChecksummed } from '../cache/files.ts';
import { cachePath, clearCache, withCache } from '../cache/folder.ts';
import { withScratchFolder } from '../cache/lock.ts';
import type { Progress } from '../cache/pool.ts';
import { digestOf } from '../cache/store.ts';
import type { Problem } from '../formats/format.ts';
import { matchesFilters } from '../model/filters.ts';
import type { Session } from '../model/session.ts';
import type { Summary } from '../model/summary.ts';
import type { Options, Pattern } from '../options/schema.ts';
import { hiddenIds, overdueChanges, readRules, writeContent } from './content.ts';
import { git } from './git.ts';
import { fingerprintsOf, missingFingerprints, planRemoval, type RemovedSession } from './remove.ts';
import { createPlanner, type StorePlan } from './store-session.ts';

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
  privateRules?: { patterns?: Pattern[]; exclude?: Partial<Options['exclude']> } & Pick<Options, 'heldSessions'>;
  /** A cache to keep for the sources, outside the site, so that the next run reads only what changed. */
  sourceCache?: string;
  /** Also stores the text that earlier rules, or an edit by hand, took out of a stored session. Hides still hold. */
  reread?: boolean;
  /** Gives the same result, and writes nothing. */
  dryRun?: boolean;
  onProgress?: Progress;
}

export interface AddedSession extends Pick<StorePlan, 'action' | 'returning'> {
  id: string;
  title: string;
  written: string[];
}

/** All paths are absolute. */
export interface AddResult {
  /** Nothing has changed since the same request was last made, so nothing was read. Never so with a `filter`. */
  isRepeat: boolean;
  /** The sessions that the request chose. */
  sessions: AddedSession[];
  /** Stored sessions whose source the site's options now exclude. */
  retractions: RemovedSession[];
  /** Other files that had to change, such as a colleague's copy of a retracted session. */
  tidied: FileChanges;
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
  tidied: new Map(),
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
  const { dryRun, filter, reread, sourceCache } = request;
  const options = withPrivateRules(site, request);
  const user = git(options.root, 'config', 'user.name');

  async function run(): Promise<AddResult> {
    // Tags and edits have their own files, where they can be changed, so they are not stored with a session.
    const inputs = findInputs(options, new Map());

    // The sources count as they were before reading, so that one that grows meanwhile is read again next time.
    const lastAdd = cachePath(options.cache, 'last-add');
    const asked = [inputs.state, request.author, request.project, request.only, request.since, user];
    const state = () =>
      digestOf(JSON.stringify([asked, scanContent(options).files.map(({ path, stamp }) => [path, stamp])]));
    if (!filter && !reread && readChecksummed(lastAdd)?.toString() === state())
      return { ...emptyResult(), isRepeat: true };

    // These sources are not the site's, so they stay out of its cache.
    const read = (cache: string) => storeSessions({ ...request, site, options, user, inputs, cache });
    const result = await (sourceCache ? read(sourceCache) : withScratchFolder(read));

    // What calls for a person's attention is reported every time.
    const { problems, sessions, excluded, unmatchedProjects } = result;
    const isSettled = problems.length + unmatchedProjects.length === 0 && sessions.length + excluded > 0;
    if (!dryRun && !filter && isSettled) writeChecksummed(lastAdd, state());
    return result;
  }

  return dryRun ? run() : withCache(options.cache, run);
}

interface AddRun extends AddRequest {
  site: Options;
  /** The site's, with the private rules. */
  options: Options;
  /** Git's name for whoever is adding. */
  user: string | undefined;
  inputs: Inputs;
  cache: string;
}

async function storeSessions(run: AddRun): Promise<AddResult> {
  const { options, dryRun } = run;
  const archive = await openArchive({ ...options, cache: run.cache }, run.onProgress, run.inputs);
  const { skipped, excluded, problems, findings } = archive.report();
  const result = { ...emptyResult(), skipped, excluded, problems, found: archive.summaries().length };

  function write(changes: FileChanges): void {
    if (!dryRun) writeContent(options, changes);
    result.changedPaths.push(...changes.keys());
  }

  const content = scanContent(options);
  const storedFiles = findStoredFiles(options, content);

  const earlierRules = readRules(options);
  const completed = missingFingerprints(earlierRules, archive, storedFiles);
  const rules = createRules(earlierRules, [...earlierRules.retractions, ...completed]);

  result.retractions = newlyExcluded(run, archive, storedFiles).map((id) =>
    planRemoval(options, id, storedFiles, fingerprintsOf(id, storedFiles)),
  );
  result.tidied = overdueChanges(rules, content, storedFiles, hiddenIds(rules));
  if (completed.length > 0) result.tidied = new Map([...retractionFiles(options.root, completed), ...result.tidied]);
  write(new Map([...result.tidied, ...result.retractions.flatMap(({ changes }) => [...changes])]));
  if (!dryRun) clearCache(options.cache, (part) => part === 'drafts' || result.retractions.length > 0);
  for (const id of retractedIds(rules.retractions)) storedFiles.delete(id);

  const { ids, unmatchedProjects } = chooseSessions(run, archive, rules);
  const known = [...archive.summaries().map(({ id }) => id), ...archive.leftOut().keys()];
  const unshared = new Set([...known, ...options.exclude.ids].filter((id) => !ids.has(id) && !storedFiles.has(id)));

  const planner = createPlanner(rules, storedFiles, run.reread ?? false);
  const [author, project, user] = [run.author, run.project, run.user].map((name) =>
    name?.trim() ? rules.redactor.text(name.trim()) : undefined,
  );

  for (const id of ids) {
    const loaded = archive.load(id);
    const read = withoutLinksTo(unshared, completed.length > 0 ? applyRetractions(loaded, rules) : loaded);
    if (onlyRepeatedWithheld(read, loaded, rules)) continue;

    const session = { ...read, author: author ?? read.author ?? user ?? null, project: project ?? read.project };
    const addedBy = !author && read.author && read.author !== user ? user : undefined;
    const { action, changes, returning, problems } = planner.plan({ session, sources: archive.pathsOf(id), addedBy });
    const written = [...changes.keys()];

    write(changes);
    if (action === 'added' && !dryRun) planner.noteAdded(session, written[0] ?? '');
    result.problems.push(...problems);
    result.sessions.push({ id, title: session.title, action, written, returning });

    // Lets Ctrl-C be handled.
    await setImmediate();
  }

  const written = new Set(result.sessions.flatMap(({ id, written }) => (written.length > 0 ? id : [])));
  for (const { id, kind, count } of findings) {
    if (written.has(id)) result.redacted[kind] = (result.redacted[kind] ?? 0) + count;
  }

  const projects = [...new Set(archive.summaries().flatMap(({ project }) => project ?? []))].sort();
  return { ...result, projects, unmatchedProjects, changedPaths: [...new Set(result.changedPaths)] };
}

function chooseSessions({ filter, only, since }: AddRun, archive: Archive, { root }: SiteRules) {
  const unmatched = new Set(only);
  const ids = new Set<string>();

  for (const summary of archive.summaries()) {
    const { id } = summary;
    if (filter && !filter(summary, archive.pathsOf(id))) continue;

    const session = only && archive.load(id);
    const projects = session && only.filter((name) => isInProjects([name], session, archive.pathsOf(id), root));
    for (const name of projects ?? []) unmatched.delete(name);
    if (projects?.length !== 0 && matchesFilters(summary, { since }, 'utc')) ids.add(id);
  }

  return { ids, unmatchedProjects: [...unmatched] };
}

/** Not even the id of a session that is held back may reach the team. */
function withoutLinksTo(
  unshared: Set<string>,
  { continues, continuedBy, movedAnchors = {}, ...session }: Session,
): Session {
  const [earlier, later] = [continues, continuedBy].map((ids) => ids?.filter((id) => !unshared.has(id)));
  const moves = Object.entries(movedAnchors).filter(([, target]) => !unshared.has(target.split('#')[0] ?? ''));

  return {
    ...session,
    ...(earlier?.length && { continues: earlier }),
    ...(later?.length && { continuedBy: later }),
    ...(moves.length > 0 && { movedAnchors: Object.fromEntries(moves) }),
  };
}

export function withPrivateRules(options: Options, { privateRules = {} }: AddRequest): Options {
  const { redact, exclude } = options;
  const { ids = [], projects = [], patterns = [] } = privateRules.exclude ?? {};

  return {
    ...options,
    heldSessions: privateRules.heldSessions ?? [],
    redact: { ...redact, patterns: [...redact.patterns, ...(privateRules.patterns ?? [])] },
    exclude: {
      ids: [...exclude.ids, ...ids],
      projects: [...exclude.projects, ...projects],
      patterns: [...exclude.patterns, ...patterns],
    },
  };
}

/** A stored copy that lacks what now excludes its session would stay published. */
function newlyExcluded({ site }: AddRun, archive: Archive, storedFiles: StoredFiles): string[] {
  const rules = readRules(site);
  const isPublished = (id: string) => {
    const { copies } = readStoredFiles(storedFiles.get(id));
    return copies.length > 0 && !copies.some(({ path, session }) => isLeftOut({ session, paths: [path] }, rules));
  };

  // One person's private exclusion retracts nothing, so the site's own rules are asked again.
  const isExcluded = (id: string, paths: string[]) =>
    readAgain(paths, id).some((read) => safeId(read.session.id) === id && isLeftOut(read, rules));

  return [...archive.leftOut()].flatMap(([id, paths]) => (isPublished(id) && isExcluded(id, paths) ? id : []));
}
