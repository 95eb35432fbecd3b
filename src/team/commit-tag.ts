import { basename, dirname, resolve } from 'node:path';
import type { Site } from '../archive/archive.ts';
import { anchorNumbers } from '../model/permalinks.ts';
import { passagesOf } from '../model/passages.ts';
import type { Session } from '../model/session.ts';
import type { Summary } from '../model/summary.ts';
import { commitTag } from '../model/work/commits.ts';
import { changedFiles } from '../model/work/files.ts';
import { baseName, normalisePath, pathBelow, rootOf } from '../model/work/paths.ts';
import { createRedactor } from '../redact/index.ts';
import { setTag } from './edit.ts';
import { filesOfCommit, git, isRepositoryFile } from './git.ts';

const hour = 3_600_000;

/** How long before a commit a session may have changed one of its files. */
const longestWait = {
  uncommitted: 7 * 24 * hour,
  /** The file has been committed since, as it is when work goes into several commits or one is amended. */
  committedSince: 3 * hour,
};

/** How far a recorded time may be from the true one, when its zone is known and when it is not. */
const clockError = { known: hour / 12, unknown: 14 * hour };

/** A session that changed one of the commit's files, and the last time that it did before the commit. */
interface Evidence {
  summary: Summary;
  file: string;
  time: number;
}

/** Tags the sessions behind the repository's last commit. Gives a line for each. */
export function tagCommit(site: Site, repository: string): string[] {
  const branch = git(repository, 'symbolic-ref', '--quiet', 'HEAD')?.replace('refs/heads/', '');
  const [hash, seconds, subject = ''] =
    git(repository, 'log', '-1', '--no-show-signature', '--format=%H%n%ct%n%s')?.split('\n') ?? [];
  // A rebase repeats old commits, on no branch.
  if (!branch || !hash) return [];

  const now = Number(seconds) * 1000;
  const committer = git(repository, 'config', 'user.name');
  const credited = new Set<string>();

  for (const [file, all] of Map.groupBy(evidenceFor(site, repository, hash, now), ({ file }) => file)) {
    const own = preferring(all, ({ summary }) => summary.author === null || summary.author === committer);
    const likely = preferring(own, ({ summary }) => summary.branch === null || summary.branch === branch);
    const previous = git(
      repository,
      '--literal-pathspecs',
      'log',
      '-1',
      '--no-show-signature',
      '--format=%ct',
      'HEAD^',
      '--',
      file,
    );

    const uncommitted = likely.filter(({ time }) => time >= Number(previous ?? 0) * 1000);
    const latest = likely
      .filter(({ time }) => now - time <= longestWait.committedSince)
      .sort((a, b) => b.time - a.time);
    for (const { summary } of uncommitted.length > 0 ? uncommitted : latest.slice(0, 1)) credited.add(summary.id);
  }

  return [...credited].map((id) => {
    setTag(site, id, `${commitTag}:${hash}`, subject);
    return setTag(site, id, commitTag, hash);
  });
}

function preferring<Item>(items: Item[], isPreferred: (item: Item) => boolean): Item[] {
  return items.some(isPreferred) ? items.filter(isPreferred) : items;
}

function evidenceFor(site: Site, repository: string, hash: string, now: number): Evidence[] {
  const committed = Map.groupBy(filesOfCommit(repository, hash), baseName);
  const { ranHere, holds } = repositoryTests(site, repository);

  return site.archive.summaries().flatMap((summary) => {
    const error = summary.zoneUnknown ? clockError.unknown : clockError.known;
    const isRecent = (time: number) => now - time <= longestWait.uncommitted + error;
    if (!isRecent(Date.parse(summary.endedAt ?? summary.startedAt ?? '')) || !ranHere(summary)) return [];

    const session = site.archive.load(summary.id);
    // A one-shot session calls no tools. The person copies its answer, so it is enough that it names the file.
    const touched =
      session.command !== undefined && summary.counts.toolCalls === 0
        ? namedFiles(session, [...committed.values()].flat())
        : changedFiles(session, summary).flatMap(({ path, anchors }) =>
            (committed.get(baseName(path)) ?? [])
              .filter((file) => holds(summary, path, file))
              .map((file) => ({ file, anchors })),
          );

    return touched.flatMap(({ file, anchors }) => {
      const periods = anchors
        .map((anchor) => periodOfTurn(session, anchor))
        .filter(({ start }) => start <= now + error);
      const time = Math.min(now, periods.at(-1)?.end ?? -Infinity);
      return isRecent(time) ? { summary, file, time } : [];
    });
  });
}

function namedFiles(session: Session, files: string[]): { file: string; anchors: string[] }[] {
  const passages = [...passagesOf(session)];
  return files.map((file) => ({
    file,
    anchors: passages.filter(({ text }) => text.includes(baseName(file))).map(({ anchor }) => anchor),
  }));
}

/** A log dates its turns, so a call was made between the start of its turn and that of the next. */
function periodOfTurn({ turns, startedAt, endedAt }: Session, anchor: string): { start: number; end: number } {
  const index = turns.findIndex(({ number }) => number === anchorNumbers(anchor)?.[0]);
  const start = Date.parse(turns[index]?.at ?? startedAt ?? '');
  return { start, end: Date.parse(turns[index + 1]?.at ?? endedAt ?? '') || start };
}

function repositoryTests({ options }: Site, repository: string) {
  const top = git(repository, 'rev-parse', '--show-toplevel') ?? repository;
  const mainWorkTree = dirname(resolve(repository, git(repository, 'rev-parse', '--git-common-dir') ?? '.git'));
  const remote = git(repository, 'remote', 'get-url', 'origin') ?? '';
  const names = new Set([top, mainWorkTree, remote].map((place) => basename(place, '.git')));

  // As a session's folder reads after redaction.
  const folder = normalisePath(createRedactor(options.redact).text(top));
  const placeOf = (summary: Summary) => pathBelow(folder, `${rootOf(summary) ?? ''}/`);

  return {
    ranHere: (summary: Summary) =>
      placeOf(summary) !== null ||
      (summary.project === null && summary.folder === undefined) ||
      [summary.project, rootOf(summary), summary.repositoryUrl].some(
        (name) => name && names.has(basename(name, '.git')),
      ),

    /** Whether a session's path is this file of the repository. */
    holds(summary: Summary, path: string, file: string): boolean {
      const place = placeOf(summary);
      return place && !place.startsWith('.') ? place + path === file : isRepositoryFile(summary, path, file);
    },
  };
}
