import type { Session } from '../../model/session.ts';
import type { Summary } from '../../model/summary.ts';
import { type Commit, commitUrl, gitActivity, type PullRequest, pullRequestLink } from '../../model/work/commits.ts';
import { type ChangedFile, changedFiles } from '../../model/work/files.ts';

/** What a session did, for its header, overview and outline. `href` leads to the repository, where that is known. */
export interface SessionWork {
  files: ChangedFile[];
  commits: (Commit & { href: string | undefined })[];
  pullRequests: (PullRequest & { href: string | undefined })[];
}

export interface WorkOptions {
  /** It knows the project's root, and has the commits already. */
  summary?: Pick<Summary, 'folder' | 'subfolder' | 'commits' | 'pullRequests' | 'continuedBy'> | undefined;
  repositoryUrl?: string | undefined;
}

export function workOf(
  session: Session,
  { summary, repositoryUrl = session.repositoryUrl }: WorkOptions = {},
): SessionWork {
  const { commits = [], pullRequests = [] } = summary ?? gitActivity(session);

  return {
    files: changedFiles(session, summary),
    commits: commits.map((commit) => ({ ...commit, href: commitUrl(commit, repositoryUrl) })),
    pullRequests: pullRequests.map((request) => ({ ...request, href: pullRequestLink(request, repositoryUrl) })),
  };
}
