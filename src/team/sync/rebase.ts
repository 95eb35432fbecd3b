import { mergeStoredFiles } from '../../archive/merge/join.ts';
import { readRetractionFiles } from '../../archive/records/retractions.ts';
import { UserError } from '../../model/errors.ts';
import { type Clone, isRecordPath, recordLinesOf, sessionIdOf, syncMessage, syncTrailer } from './clone.ts';
import { type Changes, type GitCommit, isDeletion } from './repository.ts';

/** What a branch holds that its upstream does not. */
export interface Unpushed {
  /** The commit at which the branch left its upstream. */
  base: string;
  head: string;
  /** Newest first. */
  commits: (GitCommit & { changes: Changes })[];
  /** The changes that are for `sync` to push, and those that are the person's own. */
  shared: Changes;
  personal: Changes;
  /** Every path that `sync` speaks for in these commits, even if a later one took its change back. */
  sharedPaths: Set<string>;
}

const isBySync = ({ message }: GitCommit) => message.includes(syncTrailer);

export async function findUnpushed(clone: Clone, base: string): Promise<Unpushed> {
  const { repository, root, content } = clone;
  const head = await repository.hashOf('HEAD');
  const unpushed: Unpushed = {
    base,
    head,
    commits: [],
    shared: new Map(),
    personal: new Map(),
    sharedPaths: new Set(),
  };
  if (head === base) return unpushed;

  // A published session that a record changes follows that record, whoever committed it.
  const published = await repository.filesAt(base, content);
  const retracted = new Set(
    readRetractionFiles(root)
      .values()
      .map(({ id }) => id),
  );

  for (const commit of await repository.commitsSince(base)) {
    const changes = await repository.changesBetween(`${commit.hash}^`, commit.hash);
    unpushed.commits.push({ ...commit, changes });

    for (const path of changes.keys()) {
      const id = sessionIdOf(clone, path);
      const isShared =
        id === undefined ? isRecordPath(clone, path) : isBySync(commit) || (retracted.has(id) && published.has(path));
      if (isShared) unpushed.sharedPaths.add(path);
    }
  }

  for (const [path, entry] of await repository.changesBetween(base, head)) {
    (unpushed.sharedPaths.has(path) ? unpushed.shared : unpushed.personal).set(path, entry);
  }
  return unpushed;
}

/**
 * Moves the branch onto `tip`. All that is to be shared becomes one commit, which is returned, so text that was taken
 * back before a push is in no commit. The person's own commits follow it, and are theirs to push. Everything is worked
 * out before the branch moves, so this cannot stop halfway as `git rebase` can.
 */
export async function rebase(clone: Clone, unpushed: Unpushed, tip: string): Promise<string> {
  const { repository } = clone;
  const { base, head, commits } = unpushed;
  const incoming: Changes = tip === base ? new Map() : await repository.changesBetween(base, tip);

  async function merged(changes: Changes): Promise<Changes> {
    const result: Changes = new Map();

    for (const [path, ours] of changes) {
      const theirs = incoming.get(path);
      const entry = theirs && theirs !== ours ? await mergeFile(clone, path, { base, ours, theirs }) : ours;
      if (entry !== theirs) result.set(path, entry);
    }
    return result;
  }

  /** A commit that is already what it should be is kept. */
  async function commitOn(parent: string, changes: Changes, message: string, author?: GitCommit['author']) {
    const tree = changes.size > 0 ? await repository.treeWith(parent, changes) : undefined;
    if (!tree || tree === (await repository.hashOf(`${parent}^{tree}`))) return parent;

    const same = commits.find(
      (commit) => commit.tree === tree && commit.parents === parent && commit.message.trim() === message.trim(),
    );
    return same?.hash ?? repository.commitTree(tree, parent, message, author);
  }

  const personal = await merged(unpushed.personal);
  const shared = await commitOn(tip, await merged(unpushed.shared), syncMessage);
  let local = shared;

  for (const { changes, message, author, parents } of commits.toReversed()) {
    const own = [...changes].flatMap(([path, entry]): [string, string][] => {
      const replayed = incoming.has(path) ? personal.get(path) : entry;
      return replayed && !unpushed.sharedPaths.has(path) ? [[path, replayed]] : [];
    });
    if (!parents.includes(' ')) local = await commitOn(local, new Map(own), message.replace(syncTrailer, ''), author);
  }
  local = await commitOn(local, personal, 'Keep the changes of a merge');

  if (local !== head) await repository.moveBranch(head, local);
  return shared;
}

/** The commit that both sides started from, and each side's entry for a file. */
type Sides = Record<'base' | 'ours' | 'theirs', string>;

/** Of a file that one side deleted, the other's is kept. If a retraction deleted it, it is deleted again before a push. */
async function mergeFile(clone: Clone, path: string, { base, ours, theirs }: Sides): Promise<string> {
  const { repository } = clone;
  const isRecord = isRecordPath(clone, path);

  if (isRecord || sessionIdOf(clone, path)) {
    if (isDeletion(ours) || isDeletion(theirs)) return isDeletion(ours) ? theirs : ours;

    const [first, second] = await Promise.all([repository.readFile(theirs), repository.readFile(ours)]);
    const text = isRecord
      ? mergeLines(await repository.readFileAt(base, path), first, second)
      : mergeStoredFiles(first, second);
    if (text !== undefined) return repository.writeFile(text);
  }
  throw new UserError(`${path} was changed both here and on the remote. Run \`git pull --rebase\`.`);
}

/** A line that either side added is kept. One that either side took out, as `hide` does, stays out. */
function mergeLines(base: string, theirs: string, ours: string): string {
  const linesOf = (text: string) => new Set(recordLinesOf(text));
  const [first, second] = [linesOf(theirs), linesOf(ours)];
  const removed = linesOf(base).difference(first.intersection(second));

  return [...first.union(second).difference(removed)].map((line) => `${line}\n`).join('');
}
