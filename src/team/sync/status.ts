// Every command reads this, so it loads nothing heavy.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { isObject, parseJson } from '../../formats/json-lines.ts';

/** How the last sync of one site went. It is disposable. */
export interface SyncStatus {
  site: string;
  /** When a sync last ended, or the schedule was set up. */
  at: string;
  isScheduled: boolean;
  failure?: { since: string; message: string };
}

const defaultFolders = { CONFIG: '.config', STATE: '.local/state', CACHE: '.cache' };

/** One of the person's own folders, by the XDG Base Directory convention. None lies in a repository. */
export function personalFolder(kind: keyof typeof defaultFolders): string {
  const given = process.env[`XDG_${kind}_HOME`] ?? '';
  return join(isAbsolute(given) ? given : join(homedir(), defaultFolders[kind]), 'threadpress');
}

export const statusFileName = 'status.json';

export function readStatus(folder: string): SyncStatus | undefined {
  const path = join(folder, statusFileName);
  const status = existsSync(path) ? parseJson(readFileSync(path, 'utf8')) : undefined;
  return isObject(status) && typeof status.site === 'string' ? (status as unknown as SyncStatus) : undefined;
}

/** A schedule that has been silent for this long has probably broken, as it does when its Node is uninstalled. */
const longestSilence = 7 * 24 * 60 * 60 * 1000;

/** What the person should know about syncs that ran, or did not run, while they were not looking. */
export function syncWarnings(): string[] {
  const folder = personalFolder('STATE');
  const statuses = existsSync(folder)
    ? readdirSync(folder).flatMap((name) => readStatus(join(folder, name)) ?? [])
    : [];

  return statuses.flatMap(({ site, at, isScheduled, failure }) => {
    if (!existsSync(site)) return [];
    if (failure) {
      const since = `${failure.since.slice(0, 16).replace('T', ' ')} UTC`;
      return `\`threadpress sync\` has failed in ${site} since ${since}. ${failure.message}`;
    }

    const isSilent = isScheduled && Date.now() - Date.parse(at) > longestSilence;
    return isSilent
      ? `The scheduled sync of ${site} has not run since ${at.slice(0, 10)}. Run \`threadpress setup\` there.`
      : [];
  });
}
