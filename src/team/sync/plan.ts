import type { Archive } from '../../archive/archive.ts';
import { completeId } from '../../archive/prefixes.ts';
import { findStoredFiles } from '../../archive/sources/stored-files.ts';
import type { Summary } from '../../model/summary.ts';
import type { Options } from '../../options/schema.ts';
import { type AddResult, addSessions } from '../add.ts';
import { fingerprintsOf } from '../remove.ts';
import { chosenSessions } from './choice.ts';
import { type Clone, commitOwnFiles, openClone } from './clone.ts';
import { lastActivityOf, type Logs, openLogs } from './logs.ts';
import { findUnpushed, rebase, type Unpushed } from './rebase.ts';
import { privateRulesOf, requireSettings, type Settings, withSyncLock, writeSettings } from './settings.ts';
import { unpushedSessions, withdrawWithheld } from './withdraw.ts';

export interface SyncRequest {
  /** Sessions go without waiting until they are idle. */
  now?: boolean | undefined;
}

/** The sessions that have something new for the site. */
export interface SyncPlan {
  due: { id: string; title: string }[];
  /** `until` is in milliseconds. */
  waiting: { id: string; title: string; until: number }[];
  held: string[];
  /** How many sessions are of projects that are not shared. */
  unchosen: number;
}

/** When a session will have been idle for long enough, in milliseconds. */
export function dueTimeOf(archive: Archive, summary: Summary, { idleHours }: Settings, { now }: SyncRequest): number {
  return now || idleHours === 0 ? 0 : lastActivityOf(archive, summary) + idleHours * 60 * 60 * 1000;
}

export function addFromLogs(logs: Logs, settings: Settings, sessions: Summary[], dryRun = false): Promise<AddResult> {
  const ids = new Set(sessions.map(({ id }) => id));
  const privateRules = privateRulesOf(settings);
  return addSessions(logs.options, { filter: ({ id }) => ids.has(id), privateRules, sourceCache: logs.cache, dryRun });
}

export async function planSync(options: Options, request: SyncRequest): Promise<SyncPlan> {
  const clone = await openClone(options.root);
  const { settings } = clone;
  const logs = await openLogs(options, settings);
  const chosen = chosenSessions(logs.archive, settings);
  const dueTimes = new Map(chosen.map((summary) => [summary.id, dueTimeOf(logs.archive, summary, settings, request)]));

  const { sessions } = await addFromLogs(logs, settings, chosen, true);
  const changed = sessions.flatMap(({ id, title, action }) =>
    action === 'unchanged' ? [] : { id, title, until: dueTimes.get(id) ?? 0 },
  );
  const now = Date.now();

  // What an earlier sync committed and could not push goes too.
  const unpushed = await unpushedOf(clone);
  const committed = (unpushed ? await unpushedSessions(clone, logs, unpushed) : []).flatMap(
    ({ id, session, isWithheld }) => (isWithheld ? [] : { id, title: session?.title ?? '' }),
  );
  const due = [...committed, ...changed.filter(({ until }) => until <= now)];

  return {
    due: [...new Map(due.map((session) => [session.id, session])).values()],
    waiting: changed.filter(({ until }) => until > now),
    held: settings.hold,
    unchosen: logs.archive.summaries().length - chosen.length,
  };
}

async function unpushedOf(clone: Clone): Promise<Unpushed | undefined> {
  const upstream = await clone.repository.upstream();
  return upstream && findUnpushed(clone, await clone.repository.forkPoint(upstream));
}

/** Notes in the person's own settings which sessions to hold back or to share, by the start of each id. */
export function markSessions(options: Options, prefixes: { hold: string[]; share: string[] }) {
  requireSettings(options.root);

  return withSyncLock(options.root, async () => {
    const settings = requireSettings(options.root);
    const { archive } = await openLogs(options, settings);
    const storedFiles = findStoredFiles(options);
    const logged = archive.summaries().map(({ id }) => id);
    const known = [...logged, ...storedFiles.keys(), ...settings.hold];
    const complete = (prefix: string) =>
      completeId(prefix, known, `No session in your logs has an id that starts with "${prefix}".`);
    const [held, shared] = [prefixes.hold.map(complete), prefixes.share.map(complete)];

    const hold = new Set([...settings.hold.filter((id) => !shared.includes(id)), ...held]);
    const share = new Set([...settings.share, ...shared].filter((id) => !hold.has(id)));
    const turnsOf = (id: string) =>
      settings.heldTurns[id] ?? fingerprintsOf(id, storedFiles, logged.includes(id) ? archive.load(id) : undefined);
    const heldTurns = Object.fromEntries([...hold].map((id) => [id, turnsOf(id)]));
    writeSettings({ ...settings, hold: [...hold], heldTurns, share: [...share] });

    if (held.some((id) => storedFiles.has(id))) await withdrawNow(options);
    const stillStored = findStoredFiles(options);
    return { held, shared: shared.filter((id) => share.has(id)), stored: held.filter((id) => stillStored.has(id)) };
  });
}

/** A held session leaves the unpushed commits at once, as the person may push before the next sync runs. */
async function withdrawNow(options: Options): Promise<void> {
  const clone = await openClone(options.root);
  await commitOwnFiles(clone);
  const before = await unpushedOf(clone);
  if (!before) return;

  await withdrawWithheld(clone, await openLogs(options, clone.settings), before);
  await rebase(clone, await findUnpushed(clone, before.base), before.base);
}
