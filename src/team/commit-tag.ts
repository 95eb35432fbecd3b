import { basename, dirname, resolve } from 'node:path';
import type { Site } from '../archive/archive.ts';
import { slashed } from '../cache/paths.ts';
import type { Summary } from '../model/summary.ts';
import { createRedactor } from '../redact/index.ts';
import { git } from './git.ts';
import { setTag } from './edit.ts';

const everyProjectsBranch = /^(main|master|trunk|dev|develop)$/;

/** Tags the latest session on the repository's branch with its last commit. Undefined if there is no such session. */
export function tagCommit(site: Site, repository: string): string | undefined {
  const branch = git(repository, 'symbolic-ref', '--quiet', 'HEAD')?.replace('refs/heads/', '');
  const commit = git(repository, 'rev-parse', 'HEAD');
  if (!branch || !commit) return undefined;

  const lastActive = ({ endedAt, startedAt }: Summary) => Date.parse(endedAt ?? startedAt ?? '') || 0;
  const all = site.archive.summaries().filter(({ trivial }) => !trivial);
  const onBranch = all.filter((session) => session.branch === branch).sort((a, b) => lastActive(b) - lastActive(a));

  // A clone may be named unlike its project. The branch alone then decides, if it points to one project.
  const ranHere = repositoryTest(site, repository);
  const isTelling = !everyProjectsBranch.test(branch) && new Set(onBranch.map(({ project }) => project)).size === 1;
  const here = onBranch.filter((session) => session.project === null || ranHere(session));
  const candidates = here.length === 0 && isTelling && !all.some(ranHere) ? onBranch : here;

  const committer = git(repository, 'config', 'user.name');
  const session = candidates.find(({ author }) => author === null || author === committer) ?? candidates[0];
  return session && setTag(site, session.id, 'git_commit', commit);
}

function repositoryTest({ options, archive }: Site, repository: string): (session: Summary) => boolean {
  const top = git(repository, 'rev-parse', '--show-toplevel') ?? repository;
  const mainWorkTree = dirname(resolve(repository, git(repository, 'rev-parse', '--git-common-dir') ?? '.git'));
  const remote = git(repository, 'remote', 'get-url', 'origin') ?? '';
  const names = new Set([top, mainWorkTree, remote].map((place) => basename(place, '.git')));

  // As a session's folder reads after redaction.
  const folder = `${slashed(createRedactor(options.redact).text(top))}/`;
  return ({ id, project }) => names.has(project ?? '.') || `${slashed(archive.load(id).cwd ?? '')}/`.startsWith(folder);
}
