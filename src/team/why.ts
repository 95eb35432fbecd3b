import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Site } from '../archive/archive.ts';
import { anchorNumbers, permalink } from '../model/permalinks.ts';
import { UsageError } from '../model/errors.ts';
import type { Summary } from '../model/summary.ts';
import { clipped } from '../model/text.ts';
import { type Commit, isCommitHash } from '../model/work/commits.ts';
import { type ChangedFile, changedFiles } from '../model/work/files.ts';
import { parsePullRequest, workTest } from '../model/work/filters.ts';
import {
  baseName,
  isAbsolute,
  isInProject,
  normalisePath,
  pathBelow,
  pathEndsWith,
  rootOf,
} from '../model/work/paths.ts';
import { filesOfCommit, git, isRepositoryFile } from './git.ts';

export interface TurnBehind {
  /** The session's id and title. */
  id: string;
  title: string;
  url: string;
  /** Null where only the session as a whole is known. */
  anchor: string | null;
  at: string | null;
  /** What happened there, such as `Edited src/cart.ts`. */
  action: string;
  /** The start of the turn's prompt, or `''`. */
  prompt: string;
}

interface Event {
  anchor: string | null;
  action: string;
}

type EventFinder = (summary: Summary, files: () => ChangedFile[]) => Event[];

const promptLength = 120;
const namedFiles = 3;

/**
 * The turns behind a commit, a file or a pull request, newest session first. Given the `folder` that the person is in,
 * it also understands git's names for a commit, and paths from that folder.
 */
export function turnsBehind(site: Site, subject: string, folder?: string): TurnBehind[] {
  const text = subject.trim();
  if (!text) throw new UsageError('Name a commit, a file or a pull request.');

  const finders = [
    () => parsePullRequest(text) && pullRequestFinder(text),
    () => isCommitHash(text) && commitFinder(text, folder),
    () => fileFinder(text, folder),
  ];

  const found = finders.flatMap((make) => turnsFound(site, make()));
  if (found.length > 0 || !folder || !/^\w/.test(text)) return found;

  const hash = git(folder, 'rev-parse', '--verify', '--quiet', `${text}^{commit}`);
  return hash ? turnsFound(site, commitFinder(hash, folder)) : [];
}

function turnsFound({ archive, options }: Site, find: EventFinder | false | undefined): TurnBehind[] {
  if (!find) return [];

  return archive.summaries().flatMap((summary) => {
    const { id, title, startedAt } = summary;
    let loaded: ReturnType<typeof archive.load> | undefined;
    const session = () => (loaded ??= archive.load(id));

    return find(summary, () => changedFiles(session(), summary)).map(({ anchor, action }) => {
      const turn = session().turns.find(({ number }) => number === turnOf(anchor));
      // A turn that a notice opened still follows from the person's last prompt.
      const asked = turn && session().turns.findLast(({ number, prompt }) => prompt && number <= turn.number);
      const url = permalink(options, id, anchor ?? undefined);
      const prompt = clipped(asked?.prompt?.text ?? '', promptLength);
      return { id, title, url, anchor, at: turn?.at ?? startedAt, action, prompt };
    });
  });
}

const turnOf = (anchor: string | null) => anchorNumbers(anchor ?? '')?.[0];

function compareAnchors(a: string, b: string): number {
  const [first, second] = [anchorNumbers(a) ?? [], anchorNumbers(b) ?? []];
  return first.map((number, depth) => number - (second[depth] ?? 0)).find(Boolean) ?? first.length - second.length;
}

/** An event for each turn in which these files were changed, at its first such call. */
function editEvents(files: ChangedFile[], isWanted: (anchor: string) => boolean = () => true): Event[] {
  const edits = files.flatMap((file) => file.edits).filter(({ anchor }) => isWanted(anchor));
  edits.sort((a, b) => compareAnchors(a.anchor, b.anchor));

  return [...Map.groupBy(edits, ({ anchor }) => turnOf(anchor)).values()].map((own) => {
    const paths = [...new Set(own.map(({ path }) => path))];
    const status =
      paths.length > 1 ? 'changed' : (own.findLast(({ status }) => status !== 'edited')?.status ?? 'edited');
    const more = paths.length > namedFiles ? ` and ${paths.length - namedFiles} more` : '';
    const verb = status.charAt(0).toUpperCase() + status.slice(1);

    return { anchor: own[0]?.anchor ?? null, action: `${verb} ${paths.slice(0, namedFiles).join(', ')}${more}` };
  });
}

function pullRequestFinder(text: string): EventFinder {
  const isWanted = workTest('pr', [text]);

  return ({ pullRequests = [] }) =>
    pullRequests
      .filter(({ url, number }) => isWanted(url ?? `#${number}`))
      .map(({ anchor, opened, number }) => ({
        anchor,
        action: `${opened ? 'Opened' : 'Worked on'} pull request ${number}`,
      }));
}

/** The call that made the commit, and then the turns whose edits led up to it. */
function commitFinder(text: string, folder: string | undefined): EventFinder {
  const isWanted = workTest('commit', [text]);

  function eventsOf({ hash, subject, anchor }: Commit, summary: Summary, changed: ChangedFile[]): Event[] {
    const made = { anchor, action: `Committed ${hash.slice(0, 7)} ${subject}`.trim() };
    const committed = folder === undefined ? [] : filesOfCommit(folder, hash);
    const isCommitted = ({ path }: ChangedFile) => committed.some((file) => isRepositoryFile(summary, path, file));

    if (anchor === null) {
      const edits = editEvents(changed.filter(isCommitted));
      return edits.length > 0 ? edits : [made];
    }

    // Without the repository, the edits since the session's previous commit stand for the commit's own.
    const earlier = summary.commits?.flatMap((other) =>
      other.anchor && compareAnchors(other.anchor, anchor) < 0 ? other.anchor : [],
    );
    const since = earlier?.at(-1) ?? 't0';
    const files = changed.filter(committed.length > 0 ? isCommitted : ({ path }) => isInProject(path));
    return [made, ...editEvents(files, (edit) => compareAnchors(since, edit) < 0 && compareAnchors(edit, anchor) < 0)];
  }

  return (summary, files) =>
    (summary.commits ?? [])
      .filter(({ hash }) => isWanted(hash))
      .flatMap((commit) => eventsOf(commit, summary, files()));
}

function fileFinder(text: string, folder: string | undefined): EventFinder {
  // Editors and reviews name a line too.
  const typed = normalisePath(text.replace(/(:\d+){1,2}$|#L\d+(-L\d+)?$/, ''));
  const endsAsTyped = workTest('file', [typed]);

  const isLocal = isAbsolute(typed) || (typed.startsWith('../') && folder !== undefined);
  const absolute = normalisePath(isAbsolute(typed) ? typed : resolve(folder ?? '.', typed));
  // A path that is pasted from a colleague's machine starts at another home folder.
  const home = /^(?:[a-z]:)?\/(?:Users|home)\/[^/]+/i.exec(absolute)?.[0];
  const belowHome = pathBelow(normalisePath(homedir()), absolute) ?? (home && pathBelow(home, absolute));
  const spellings = [absolute, ...(belowHome ? [`~/${belowHome}`] : [])];

  // A clone on this machine may lie anywhere, so a local path is also tried from the root of its repository.
  const parent = resolve(absolute, '..');
  const place =
    isLocal && existsSync(parent) ? git(parent, 'rev-parse', '--show-toplevel', '--show-prefix') : undefined;
  const [top, prefix = ''] = place?.split('\n') ?? [];

  function isInClone(summary: Summary, path: string): boolean {
    const names = [summary.project, rootOf(summary)].map((name) => name && baseName(name).toLowerCase());
    const isSameProject = top !== undefined && names.includes(baseName(top).toLowerCase());
    return isSameProject && isRepositoryFile(summary, path, prefix + baseName(absolute));
  }

  function isWanted(summary: Summary, path: string): boolean {
    if (endsAsTyped(path)) return true;
    if (!pathEndsWith(absolute, baseName(path))) return false;

    const whole = isInProject(path) ? `${rootOf(summary) ?? ''}/${path}` : path;
    return isLocal ? spellings.includes(whole) || isInClone(summary, path) : pathEndsWith(whole, typed);
  }

  return (summary, files) =>
    summary.files.some(([path]) => isWanted(summary, path))
      ? editEvents(files().filter(({ path }) => isWanted(summary, path)))
      : [];
}
