import { join } from 'node:path';
import { readChecksummed, writeChecksummed } from '../../cache/files.ts';
import { digestOf } from '../../cache/store.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { loadOptions } from '../../options/load.ts';
import { applyRecords } from '../content.ts';
import { candidateSessions, chosenSessions } from './choice.ts';
import { changeAndCommit, type Clone, commitOwnFiles, isRecordPath, openClone, syncMessage } from './clone.ts';
import { type Logs, openLogs } from './logs.ts';
import { addFromLogs, dueTimeOf, type SyncRequest } from './plan.ts';
import { findUnpushed, rebase, type Unpushed } from './rebase.ts';
import { isDeletion, type Upstream } from './repository.ts';
import { privateFolder, requireSettings, updateStatus, withSyncLock } from './settings.ts';
import { restoreRecords, withdrawWithheld } from './withdraw.ts';

/** A push is tried again only when a colleague's push came first. */
const mostAttempts = 5;

/** Stores the chosen sessions, commits them, pulls and pushes. Gives the number of files that were pushed. */
export async function sync(root: string, request: SyncRequest): Promise<number> {
  requireSettings(root);

  return withSyncLock(root, async () => {
    try {
      const pushed = await exchange(await openClone(root), request);
      updateStatus(root, () => ({}));
      return pushed;
    } catch (error) {
      const message = messageOf(error);
      updateStatus(root, (last) => ({ failure: { since: last?.failure?.since ?? new Date().toISOString(), message } }));
      throw error;
    }
  });
}

/** Gives the error of a step that must not hold up the following ones. */
const failureOf = (step: Promise<unknown>) =>
  step.then(
    () => undefined,
    (error: Error) => error,
  );

async function exchange(clone: Clone, request: SyncRequest): Promise<number> {
  const { root, repository, settings } = clone;
  const readLogs = async () => openLogs(await loadOptions({ site: root }), settings);
  await commitOwnFiles(clone);

  const upstream = await repository.upstream();
  if (!upstream) {
    await storeDueSessions(clone, await readLogs(), request, []);
    throw new UserError(
      `The site has not been pushed yet. Run \`git push --set-upstream origin ${repository.branch}\` once.`,
    );
  }

  const unpushed = async () => findUnpushed(clone, await repository.forkPoint(upstream));
  let rejection: { error: Error; tip: string } | undefined;

  for (let attempt = 1; ; attempt++) {
    // Pulling comes first, so that colleagues' retractions and rules apply. Sessions are stored even if it fails.
    const fetchFailure = await failureOf(repository.fetch(upstream));
    const tip = await repository.hashOf(upstream.trackingRef);
    if (rejection && (rejection.tip === tip || attempt > mostAttempts)) throw rejection.error;
    const pullFailure = await failureOf(rebase(clone, await unpushed(), tip));

    const logs = await readLogs();
    const waiting = await withdrawWithheld(clone, logs, await unpushed());
    const refusal = await storeDueSessions(clone, logs, request, waiting);

    const outgoing = await unpushed();
    const commit = await rebase(clone, outgoing, outgoing.base);
    if (fetchFailure) throw fetchFailure;
    if (pullFailure) {
      await failureOf(pushRetractions(clone, outgoing, upstream, tip));
      throw pullFailure;
    }

    const error = commit === tip ? undefined : await failureOf(repository.push(commit, upstream));
    rejection = error && { error, tip };
    if (rejection) continue;

    if (refusal) throw refusal;
    return outgoing.shared.size;
  }
}

/** Sessions wait for a pull, which may bring stricter rules. A retraction need not, and should not. */
async function pushRetractions(
  clone: Clone,
  { base, shared }: Unpushed,
  upstream: Upstream,
  tip: string,
): Promise<void> {
  const { repository, content } = clone;
  const incoming = await repository.changesBetween(base, tip);
  const changes = [...shared].filter(
    ([path, entry]) =>
      !incoming.has(path) &&
      (isRecordPath(clone, path) ? path.startsWith(`${content}.threadpress/removed/`) : isDeletion(entry)),
  );
  if (changes.length === 0) return;

  const tree = await repository.treeWith(tip, new Map(changes));
  await repository.push(await repository.commitTree(tree, tip, syncMessage), upstream);
}

/**
 * `waiting` names the sessions that earlier syncs committed and could not push. Gives the error for a session that
 * could not be stored, which must not hold up the others.
 */
async function storeDueSessions(clone: Clone, logs: Logs, request: SyncRequest, waiting: string[]) {
  const { root, repository, settings } = clone;
  const { archive, options } = logs;
  const idle = new Set(
    candidateSessions(archive, settings).filter(
      (summary) => dueTimeOf(archive, summary, settings, request) <= Date.now(),
    ),
  );

  const lastRun = join(privateFolder('STATE', root), 'last-run');
  const inputs = JSON.stringify([
    [...idle].map(({ digest }) => digest),
    [...archive.leftOut().keys()],
    settings,
    options,
  ]);
  const state = async () => digestOf(inputs + (await repository.hashOf('HEAD^{tree}')));
  if (readChecksummed(lastRun)?.toString() === (await state())) return undefined;

  const due = chosenSessions(archive, settings).filter((summary) => idle.has(summary));
  const dueIds = due.map(({ id }) => id);
  let refused: string[] = [];

  await changeAndCommit(clone, [...dueIds, ...waiting], async () => {
    restoreRecords(clone, dueIds);
    const { sessions, changedPaths } = await addFromLogs(logs, settings, due);
    refused = sessions.flatMap(({ id, action }) => (action === 'refused' ? id : []));

    // What was committed earlier must follow today's rules, even where its log is gone.
    const revised = await applyRecords(logs.privateOptions, waiting);
    return [...changedPaths, ...revised];
  });

  if (refused.length > 0) {
    return new UserError(
      `The stored file of ${refused.join(', ')} is damaged. \`threadpress list\` says how to mend it.`,
    );
  }
  writeChecksummed(lastRun, await state());
  return undefined;
}
