import { basename } from 'node:path';
import { mergeStoredFiles } from '../../archive/merge/join.ts';
import { UserError } from '../../model/errors.ts';
import { type Changes, isDeletion, type Repository, type Upstream } from './repository.ts';

const trailer = 'Made-by: threadpress sync';

/** It names no session, since a message outlives a retraction. */
export const syncMessage = `Sync sessions\n\n${trailer}`;

/** Which files `sync` speaks for, by their path in the repository. */
export interface Ownership {
  /** A record, or a stored session that a record changes. These go out whoever committed them. */
  followsRecords(path: string): boolean;
  /** A session that an earlier sync committed, and that has been held back since. */
  isWithheld(path: string): boolean;
}

export interface Pulled {
  /** The commit to push, if there is anything to share. */
  commit: string | undefined;
  paths: string[];
}

/**
 * Brings the branch up to date with its upstream. What earlier syncs committed becomes one new commit on top of the
 * upstream, so text that was taken back before a push is in no pushed commit. The person's own commits are merged in
 * locally, and are theirs to push. All of it is worked out before the branch moves, so it never leaves a conflict.
 */
export async function pull(repository: Repository, upstream: Upstream, ownership: Ownership): Promise<Pulled> {
  const [head, tip] = await Promise.all([repository.hashOf('HEAD'), repository.hashOf(upstream.trackingRef)]);
  if (head === tip) return { commit: undefined, paths: [] };

  const base = await repository.forkPoint(upstream);
  const unpushed = await repository.commitsOf(head, tip, base);
  const syncCommits = unpushed.filter(({ message }) => message.includes(trailer));
  const synced = new Set<string>();
  for (const { hash } of syncCommits) {
    for (const path of (await repository.changesBetween(`${hash}^`, hash)).keys()) synced.add(path);
  }

  const incoming = await repository.changesBetween(base, tip);
  const outgoing: Changes = new Map();
  const personal: Changes = new Map();

  for (const [path, ours] of await repository.changesBetween(base, head)) {
    const followsRecords = ownership.followsRecords(path);
    if (synced.has(path) && !followsRecords && !isDeletion(ours) && ownership.isWithheld(path)) continue;

    const theirs = incoming.get(path);
    const entry = theirs && theirs !== ours ? await mergeFile(repository, path, { base, ours, theirs }) : ours;
    if (entry !== theirs) (synced.has(path) || followsRecords ? outgoing : personal).set(path, entry);
  }

  let shared = tip;
  if (outgoing.size > 0) {
    const tree = await repository.treeWith(tip, outgoing);
    const earlier = syncCommits.find((commit) => commit.tree === tree && commit.parents === tip);
    shared = earlier?.hash ?? (await repository.commitTree(tree, [tip], syncMessage));
  }

  let local = shared;
  if (personal.size > 0) {
    if (!(await repository.isAncestor(base, tip))) throw needsPerson("The remote's history was rewritten");

    const tree = await repository.treeWith(shared, personal);
    const isCurrent =
      tree === (await repository.hashOf(`${head}^{tree}`)) && (await repository.isAncestor(shared, head));
    local = isCurrent ? head : await repository.commitTree(tree, [head, shared], 'Merge synced sessions');
  }

  if (local !== head) await repository.moveBranch(head, local);
  return { commit: shared === tip ? undefined : shared, paths: [...outgoing.keys()] };
}

/** The commit that both sides started from, and each side's entry for a file. */
type Sides = Record<'base' | 'ours' | 'theirs', string>;

/** Of a file that one side deleted, the other's is kept. If a retraction deleted it, it is deleted again before a push. */
async function mergeFile(repository: Repository, path: string, { base, ours, theirs }: Sides): Promise<string> {
  if (/(^|\/)content\/.+\.jsonl?$/.test(path)) {
    if (isDeletion(ours) || isDeletion(theirs)) return isDeletion(ours) ? theirs : ours;

    const [first, second] = await Promise.all([repository.readFile(theirs), repository.readFile(ours)]);
    const merged = isRecordPath(path)
      ? mergeLines(await repository.readFileAt(base, path), first, second)
      : mergeStoredFiles(first, second);
    if (merged !== undefined) return repository.writeFile(merged);
  }
  throw needsPerson(`${path} was changed both here and on the remote`);
}

/** A line that either side added is kept. One that either side took out, as `hide` does, stays out. */
function mergeLines(base: string, theirs: string, ours: string): string {
  const linesOf = (text: string) => new Set(text.split(/\r?\n/).filter(Boolean));
  const [first, second] = [linesOf(theirs), linesOf(ours)];
  const removed = linesOf(base).difference(first.intersection(second));

  return [...first.union(second).difference(removed)].map((line) => `${line}\n`).join('');
}

/** Tags, retractions and the like, with the files that tell git how to treat them. */
export function isRecordPath(path: string): boolean {
  return /(^|\/)content\/(\.gitignore|\.threadpress\/(.+\.jsonl?|(.+\/)?\.gitattributes))$/.test(path);
}

/** The id in the name that `add` gives a session's file. */
export function idOfPath(path: string): string {
  return /^(.+?)(@.+)?\.json$/.exec(basename(path))?.[1] ?? '';
}

const needsPerson = (reason: string) =>
  new UserError(`${reason}, and you have commits of your own. Run \`git pull --rebase\`.`);
