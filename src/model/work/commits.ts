import { stripColours } from '../text.ts';
import type { Session, ToolCall } from '../session.ts';
import { partText, turnAnchor, walkBlocks } from '../walk.ts';
import { folderOf, joinPath, pathBelow } from './paths.ts';

export interface Commit {
  /** In lower case, and as long as it was recorded. */
  hash: string;
  subject: string;
  /** The call that made it. Null for a commit that only a tag records. */
  anchor: string | null;
  /** The web address of its repository, where the session pushed to one. Null for an unknown one outside the project. */
  repository?: string | null;
}

export interface PullRequest {
  number: number;
  /** Null where the session named it only by number. */
  url: string | null;
  /** Where it was opened, or else first named. Null if only the log's metadata names it. */
  anchor: string | null;
  /** The session opened it. Otherwise it reviewed it, or was asked about it. */
  opened: boolean;
}

/** The tag that the hook sets to a session's latest commit. Each commit also has a key of its own, `git_commit:<hash>`. */
export const commitTag = 'git_commit';

export const isCommitHash = (text: string) => /^[0-9a-f]{4,64}$/i.test(text);

/** Either may be abbreviated. */
export const isSameCommit = (a: string, b: string) => a.startsWith(b) || b.startsWith(a);

const commitLine =
  /^\[(?:detached HEAD|[^\s\]]+)(?: \([^)\n]+\))? ([0-9a-f]{7,64})\] (.*)(\n(?: .*\n){0,3} \d+ files? changed)?/gm;
const logLine = /^([0-9a-f]{7,64}) (?:\(HEAD[^)\n]*\) )?(.{6,})/gm;
const commitsWithGit =
  /(?:^|[;&|(\n])[ \t]*(?:\w+=\S* )*git(?: +-\S+(?: +[^\s-]\S*)?)* +(commit|cherry-pick|revert|rebase)\b/;
const readsFiles = /(?:^|[;&(\n])[ \t]*(?:cat|grep|rg|sed|head|tail|less|awk|jq|echo|printf|git (?:show|diff|log))\b/;

const pullRequestUrl =
  /https?:\/\/[\w.-]+(?::\d+)?(?:\/[\w.-]+){2,8}?\/(?:pull|pulls|merge_requests|pull-requests)\/(\d{1,9})\b/g;
const pullRequestCommand =
  /\b(?:gh pr|glab mr) (create|view|diff|checkout|checks|comment|review|edit|merge|ready)\b(?: #?(\d{1,9})\b)?/g;

// A longer prompt is mostly pasted material, whose links say little about the work.
const longestTypedPrompt = 2000;
const mostPullRequestCommands = 50;

/** A command that the agent or the person ran, with what it printed. */
interface Run {
  anchor: string;
  name: string;
  command: string;
  output(): string;
}

function runOf({ name, kind, input, output }: ToolCall, anchor: string): Run[] {
  if (kind !== 'shell' && !/create_?(pull|merge)_?request/i.test(name)) return [];

  const command = input.find((part) => part.type === 'command')?.text ?? '';
  return [{ anchor, name, command, output: () => stripColours(output.map(partText).join('\n')) }];
}

/** The commits and pull requests of a session, each in order of first appearance. */
export function gitActivity(
  session: Session,
  folder = folderOf(session),
): { commits: Commit[]; pullRequests: PullRequest[] } {
  /** By the start of their hashes, which is as much as git prints. */
  const commits = new Map<string, Commit>();
  const pullRequests: PullRequest[] = [];
  const remotes = new Set<string>();
  let staysInProject = true;

  function addCommit(commit: Commit): void {
    const known = commits.get(commit.hash.slice(0, 7));
    if (!known) commits.set(commit.hash.slice(0, 7), commit);
    else if (commit.hash.length > known.hash.length) known.hash = commit.hash;
  }

  function addPullRequest(found: PullRequest): void {
    const known = pullRequests.find(
      ({ number, url }) => number === found.number && (!url || !found.url || url === found.url),
    );
    if (!known) pullRequests.push(found);
    else Object.assign(known, found.opened && !known.opened && found, { url: known.url ?? found.url });
  }

  for (const turn of session.turns) {
    const anchor = turnAnchor(turn);
    const prompt = turn.prompt?.text ?? '';
    const notices = [turn.notice, ...turn.blocks].flatMap((block) => (block?.type === 'notice' ? block.text : []));
    const named = [prompt.length <= longestTypedPrompt ? prompt : urlFields(prompt), ...notices.map(urlFields)];
    for (const found of pullRequestsIn(named.join('\n'), anchor)) addPullRequest(found);

    const runs = [...walkBlocks(turn.blocks, anchor)].flatMap(({ block, anchor }) =>
      block.type === 'tool' ? runOf(block, anchor) : [],
    );
    if (turn.prompt?.kind === 'shell')
      runs.unshift({ anchor, name: '', command: prompt, output: () => notices.join('\n') });

    for (const run of runs) {
      const remote = /\bpush\b/.test(run.command) && repositoryAddress(/^To (\S+)$/m.exec(run.output())?.[1]);
      if (remote) remotes.add(remote);

      for (const commit of commitsOfRun(run)) {
        const isElsewhere = leavesProject(run.command, folder);
        staysInProject &&= !isElsewhere;
        addCommit({ ...commit, ...(remote ? { repository: remote } : isElsewhere && { repository: null }) });
      }
      for (const found of pullRequestsOfRun(run)) addPullRequest(found);
    }
  }

  // With several repositories, nothing says which remote a commit went to.
  if (remotes.size === 1 && staysInProject)
    for (const commit of commits.values()) commit.repository ??= [...remotes][0];

  for (const commit of taggedCommits(session.tags)) addCommit(commit);
  for (const found of pullRequestsIn(session.pullRequestUrls?.join('\n') ?? '', null)) addPullRequest(found);
  return { commits: [...commits.values()], pullRequests };
}

/** Whether a command first moves to a folder that is neither within the session's nor above it. */
function leavesProject(command: string, folder: string | undefined): boolean {
  const target = /^(?:cd|git -C) ["']?([^\s"';&]+)/.exec(command)?.[1];
  if (!target || !folder) return false;

  const other = joinPath(folder, target);
  return pathBelow(folder, `${other}/`) === null && pathBelow(other, folder) === null;
}

function commitsOfRun({ command, output, anchor }: Run): Commit[] {
  const isCommitting = commitsWithGit.test(command.slice(0, 20_000));
  if (!isCommitting && readsFiles.test(command)) return [];

  // A script or an alias may commit too. It is believed if git's count of files follows.
  const text = output();
  const printed = [...text.matchAll(commitLine)].filter(([, , , count]) => isCommitting || count);

  // `git commit -q && git log -1` names the commit only in the log, under the message that the command gave.
  const logged =
    isCommitting && printed.length === 0 && !text.includes('nothing to commit') ? text.matchAll(logLine) : [];
  const quiet = [...logged].filter(([, , subject = '']) => command.includes(subject.trim())).slice(0, 1);

  return [...printed, ...quiet].map(([, hash = '', subject = '']) => ({ hash, subject: subject.trim(), anchor }));
}

function taggedCommits(tags: Session['tags']): Commit[] {
  const own = Object.entries(tags).flatMap(([key, subject]) =>
    key.startsWith(`${commitTag}:`) ? { hash: key.slice(commitTag.length + 1), subject } : [],
  );

  return [...own, { hash: tags[commitTag] ?? '', subject: '' }]
    .filter(({ hash }) => isCommitHash(hash))
    .map(({ hash, subject }) => ({ hash: hash.toLowerCase(), subject, anchor: null }));
}

/** The `url` that `gh pr view` prints, as text or as JSON. */
function urlFields(text: string): string {
  return text.includes('url') ? (text.match(/^url:[ \t]+\S+|"url": ?"[^"#\s]+"/gm)?.join('\n') ?? '') : '';
}

function pullRequestsIn(text: string, anchor: string | null, opened = false): PullRequest[] {
  return [...text.matchAll(pullRequestUrl)].map(([url, number]) => ({ number: Number(number), url, anchor, opened }));
}

function pullRequestsOfRun({ name, command, output, anchor }: Run): PullRequest[] {
  if (!command) return /create/i.test(name) ? pullRequestsIn(output(), anchor, true).slice(0, 1) : [];

  const uses = command.matchAll(pullRequestCommand).take(mostPullRequestCommands).toArray();
  const text = uses.length > 0 ? output() : '';

  return uses.flatMap(([, action, number]) => {
    if (action === 'create') {
      return pullRequestsIn(text.match(/^ *https?:\S+$/gm)?.join('\n') ?? '', anchor, !text.includes('already exists'));
    }

    const shown = action === 'view' ? pullRequestsIn(urlFields(text), anchor) : [];
    if (!number) return [...pullRequestsIn(command, anchor), ...shown].slice(0, 1);
    return (
      shown.find((found) => found.number === Number(number)) ?? {
        number: Number(number),
        url: null,
        anchor,
        opened: false,
      }
    );
  });
}

/** A repository's web address, from its address as a browser or `git remote` gives it. */
function repositoryAddress(remote: string | undefined): string | undefined {
  const address = remote
    ?.replace(/^(?:ssh:\/\/)?(?:[\w.-]+@)?([\w-]+\.[\w.-]+)(?::\d+\/|[:/])/, 'https://$1/')
    .replace(/^(https?:\/\/)[^/@]*@/, '$1')
    .replace(/(\.git)?\/?$/, '');
  return address && /^https?:\/\/[^\s/]+\/\S+$/.test(address) ? address : undefined;
}

/** `repository` is the project's, from the options or the session. */
export function commitUrl(commit: Pick<Commit, 'hash' | 'repository'>, repository?: string): string | undefined {
  const address = commit.repository === undefined ? repositoryAddress(repository) : commit.repository;
  if (!address) return undefined;
  return `${address}/${address.includes('//bitbucket.org/') ? 'commits' : 'commit'}/${commit.hash}`;
}

export function pullRequestLink({ url, number }: Pick<PullRequest, 'url' | 'number'>, repository?: string) {
  const address = repositoryAddress(repository);
  return url ?? (address && `${address}/${address.includes('gitlab') ? '-/merge_requests' : 'pull'}/${number}`);
}
