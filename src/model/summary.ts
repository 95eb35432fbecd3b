import type { LineCounts } from './changes.ts';
import type { Session, Usage } from './session.ts';
import { type PricedUsage, type Prices, sessionCost } from './usage.ts';
import type { Commit, PullRequest } from './work/commits.ts';
import { isInProject, type Workspace } from './work/paths.ts';

export interface Counts {
  prompts: number;
  /** Subagents' thinking and tool calls are included. */
  thinking: number;
  toolCalls: number;
}

/** All that lists, filters and charts need of a session, without its body. */
export interface Summary
  extends Omit<Session, 'turns' | 'command' | 'stdin' | 'cwd' | 'cwdInferred' | 'movedAnchors'>, Workspace {
  counts: Counts;
  /** At list prices. `pricedUsage` applies the team's own. */
  usageByModel?: PricedUsage[];
  /** A plain line from the last reply, or `''`. */
  outcome: string;
  /** Nothing was asked or answered: only a command such as `/exit`. */
  trivial: boolean;
  /** Equal for sessions whose first real prompt is the same. */
  promptKey: string | null;
  /** Calls by tool name. */
  tools: [name: string, calls: number][];
  /** Edits by path from the project's root. A file outside the project has its absolute path. */
  files: [path: string, edits: number][];
  /** Absent unless the log holds the lines of every edit. */
  lines?: LineCounts;
  commits?: Commit[];
  pullRequests?: PullRequest[];
  /** Equal for sessions that open with the very same turn, as a resumed or forked copy and its original do. */
  openingKey?: string;
  /** The id of the oldest of the sessions that continue one another, where this is one of them. */
  chain?: string;
  /** Of the session's own content. Its links to other sessions and its `subfolder` can change without it. */
  digest: string;
  /** The session's size as JSON. */
  bytes: number;
}

/** An entry of `list --json` and `/sessions.json`. */
export type ListedSession = Pick<
  Summary,
  'id' | 'title' | 'provider' | 'models' | 'startedAt' | 'project' | 'author' | 'branch' | 'tags' | 'counts'
> & {
  url: string;
  files: string[];
  commits: Pick<Commit, 'hash' | 'subject' | 'anchor'>[];
  usage: Usage | null;
  costUsd: number | null;
};

export function listedSession(summary: Summary, url: string, prices: Prices): ListedSession {
  const { id, title, provider, models, startedAt, project, author, branch, tags, counts, usage = null } = summary;

  // Where the project's root is unknown, so is which files lie outside it.
  const files = summary.files.map(([path]) => path).filter((path) => !summary.folder || isInProject(path));
  const commits = summary.commits?.map(({ hash, subject, anchor }) => ({ hash, subject, anchor })) ?? [];
  const work = { files, commits, usage, costUsd: sessionCost(summary, prices) };

  return { id, title, url, provider, models, startedAt, project, author, branch, tags, counts, ...work };
}

/** Newest first, then by id, so that the order never depends on the order of files. */
export function newestFirst(a: Pick<Summary, 'id' | 'startedAt'>, b: Pick<Summary, 'id' | 'startedAt'>): number {
  const [first, second] = [a.startedAt ?? '', b.startedAt ?? ''];
  if (first !== second) return first > second ? -1 : 1;
  return a.id < b.id ? -1 : Number(a.id > b.id);
}
