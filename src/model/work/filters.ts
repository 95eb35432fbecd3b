import type { Filters } from '../filters.ts';
import type { Summary } from '../summary.ts';
import { isCommitHash, isSameCommit } from './commits.ts';
import { normalisePath, pathEndsWith } from './paths.ts';

/** Sessions can also be selected by what they did. */
export const workKinds = ['file', 'commit', 'pr', 'tool'] as const;
export type WorkKind = (typeof workKinds)[number];
export type ListFilters = Filters & Partial<Record<WorkKind, string[]>>;

/** A session's files, commits, pull requests or tools, each with how often it was changed or called. */
export function workOf(summary: Summary, kind: WorkKind): [name: string, count: number][] {
  switch (kind) {
    case 'file':
      return summary.files;
    case 'tool':
      return summary.tools;
    case 'commit':
      return summary.commits?.map(({ hash }) => [hash, 1]) ?? [];
    case 'pr':
      return summary.pullRequests?.map(({ url, number }) => [url ?? `#${number}`, 1]) ?? [];
  }
}

/** From `12`, `#12`, `shop#12` or a web address. */
export function parsePullRequest(text: string): { repository: string; number: string } | undefined {
  const [, repository = '', number] =
    /^https?:\/\/(.+?)(?:\/-)?\/(?:pulls?|merge_requests|pull-requests)\/(\d+)(?:[/?#].*)?$/.exec(text) ??
    /^(?:([\w./-]*)[#!])?(\d+)$/.exec(text) ??
    [];
  return number === undefined ? undefined : { repository: repository.toLowerCase(), number };
}

const nameTests: Record<WorkKind, (typed: string) => (name: string) => boolean> = {
  tool: (typed) => (name) => name === typed,

  /** A path's last whole parts. With a slash in front, the whole path from the project's root. */
  file(typed) {
    const path = normalisePath(typed).normalize();
    if (path.startsWith('/')) return (name) => name.normalize() === path || `/${name.normalize()}` === path;
    return (name) => pathEndsWith(name.normalize(), path);
  },

  commit: (typed) => (hash) => isCommitHash(typed) && isSameCommit(hash, typed.toLowerCase()),

  pr(typed) {
    const wanted = parsePullRequest(typed);

    return (name) => {
      const own = parsePullRequest(name);
      if (!own || own.number !== wanted?.number) return false;
      return !own.repository || !wanted.repository || pathEndsWith(own.repository, wanted.repository);
    };
  },
};

/** Whether a name from `workOf` is one of those that a person typed. */
export function workTest(kind: WorkKind, typed: string[]): (name: string) => boolean {
  const tests = typed.map((text) => nameTests[kind](text.trim()));
  return (name) => tests.some((test) => test(name));
}
