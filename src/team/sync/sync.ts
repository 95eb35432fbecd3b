import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readRetractionFiles } from '../../archive/records/retractions.ts';
import { readChecksummed, writeAtomically, writeChecksummed } from '../../cache/files.ts';
import { realPath, slashed } from '../../cache/paths.ts';
import { digestOf } from '../../cache/store.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { loadOptions } from '../../options/load.ts';
import { withPrivateRules } from '../add.ts';
import { applyRecords } from '../content.ts';
import { candidateSessions, chosenSessions } from './choice.ts';
import { type Logs, openLogs } from './logs.ts';
import { addFromLogs, dueTimeOf, type SyncRequest } from './plan.ts';
import { idOfPath, isRecordPath, type Ownership, pull, syncMessage } from './pull.ts';
import { Repository } from './repository.ts';
import {
  privateFolder,
  privateRulesOf,
  requireSettings,
  type Settings,
  updateStatus,
  withSyncLock,
} from './settings.ts';

/** One person's clone of a site. */
interface Clone {
  root: string;
  repository: Repository;
  settings: Settings;
}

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

async function openClone(root: string): Promise<Clone> {
  const settings = requireSettings(root);
  const repository = await Repository.open(root);

  if (repository.branch !== settings.branch) {
    throw new UserError(
      `Sessions are synced on the branch ${settings.branch}. Switch to it from ${repository.branch}.`,
    );
  }
  return { root: realPath(root), repository, settings };
}

async function exchange(clone: Clone, request: SyncRequest): Promise<number> {
  const { root, repository, settings } = clone;
  let rejection: { error: unknown; tip: string } | undefined;

  for (let attempt = 1; ; attempt++) {
    await commitOwnFiles(clone);

    // Pulling comes first, so that colleagues' retractions and rules apply. Sessions are stored even if it fails.
    const pulling = repository
      .fetch()
      .then(async (upstream) => ({ upstream, ...(await pull(repository, upstream, ownershipOf(clone))) }));
    const pulled = await pulling.catch(() => undefined);

    const logs = await openLogs(await loadOptions({ site: root }), settings);
    const refusal = await storeDueSessions(clone, logs, request, pulled?.paths ?? []);

    const { upstream } = await pulling;
    const tip = await repository.hashOf(upstream.trackingRef);
    if (rejection && (rejection.tip === tip || attempt > mostAttempts)) throw rejection.error;

    const { commit, paths } = await pull(repository, upstream, ownershipOf(clone, logs));
    rejection = commit
      ? await repository.push(commit, upstream).then(
          () => undefined,
          (error) => ({ error, tip }),
        )
      : undefined;

    if (rejection) continue;
    if (refusal) throw refusal;
    return paths.length;
  }
}

/** Gives the error for a session that could not be stored, which must not hold up the others. */
async function storeDueSessions(clone: Clone, logs: Logs, request: SyncRequest, outgoing: string[]) {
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

  // If this run is killed, the next one knows by these ids which uncommitted files are its own.
  const due = chosenSessions(archive, settings).filter((summary) => idle.has(summary));
  const earlier = outgoing.filter((path) => !isRecordPath(path)).map(idOfPath);
  writeAtomically(journalPath(root), [...due.map(({ id }) => id), ...earlier].join('\n'));

  const added = await addFromLogs(logs, settings, due);

  // What was committed before this pull must follow the rules that came with it, even where its log is gone.
  const revised = await applyRecords(withPrivateRules(options, { privateRules: privateRulesOf(settings) }), earlier);
  await commitOwnFiles(clone, [...added.changedPaths, ...revised]);

  const refused = added.sessions.filter(({ action }) => action === 'refused').map(({ id }) => id);
  if (refused.length > 0) {
    return new UserError(
      `The stored file of ${refused.join(', ')} is damaged. \`threadpress list\` says how to mend it.`,
    );
  }
  writeChecksummed(lastRun, await state());
  return undefined;
}

const journalPath = (root: string) => join(privateFolder('STATE', root), 'storing');

/** Commits what this or a killed sync stored, and what `remove`, `hide`, `edit` and `tag` changed. */
async function commitOwnFiles({ root, repository }: Clone, changedPaths: string[] = []): Promise<void> {
  const inRepository = (path: string) => slashed(relative(repository.top, realPath(path)));
  const journal = journalPath(root);
  const storing = new Set(existsSync(journal) ? readFileSync(journal, 'utf8').split('\n').filter(Boolean) : []);
  const changed = new Set(changedPaths.map(inRepository));
  const files = await repository.uncommittedFiles(inRepository(join(root, 'content')));

  // A retraction can change any stored session that repeats its text. A new session that a person added by hand stays
  // theirs, as they may not have read it yet.
  const hasRetraction = files.some(({ path }) => isRecordPath(path) && path.includes('/removed/'));
  const own = files.flatMap(({ path, isNew }) => {
    const isRetracting = hasRetraction && !isNew && idOfPath(path) !== '';
    return isRetracting || isRecordPath(path) || changed.has(path) || storing.has(idOfPath(path)) ? path : [];
  });

  if (own.length > 0) await repository.commitOnly(own, syncMessage);
  rmSync(journal, { force: true });
}

function ownershipOf({ root, settings }: Clone, logs?: Logs): Ownership {
  let recorded: Set<string> | undefined;
  let withheld: Set<string> | undefined;

  function withheldIds(): string[] {
    if (!logs) return settings.hold;

    const chosen = new Set(chosenSessions(logs.archive, settings));
    const unchosen = logs.archive.summaries().flatMap((summary) => (chosen.has(summary) ? [] : summary.id));
    return [...settings.hold, ...unchosen, ...logs.archive.leftOut().keys()];
  }

  return {
    followsRecords: (path) =>
      isRecordPath(path) ||
      (recorded ??= new Set(
        readRetractionFiles(root)
          .values()
          .map(({ id }) => id),
      )).has(idOfPath(path)),
    isWithheld: (path) => (withheld ??= new Set(withheldIds())).has(idOfPath(path)),
  };
}
