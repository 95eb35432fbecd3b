import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { writeAtomically } from '../../cache/files.ts';
import { withLock } from '../../cache/lock.ts';
import { realPath } from '../../cache/paths.ts';
import { digestOf } from '../../cache/store.ts';
import { isObject, parseJson } from '../../formats/json-lines.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { escapeRegExp } from '../../model/text.ts';
import type { Pattern } from '../../options/schema.ts';
import type { AddRequest } from '../add.ts';
import { personalFolder, readStatus, statusFileName, type SyncStatus } from './status.ts';

const settingsVersion = 1;
const text = z.string().check(z.minLength(1));
const texts = z.prefault(z.array(text), []);

const settingsSchema = z.strictObject({
  version: z.literal(settingsVersion),
  site: text,
  /** The branch that is synced. */
  branch: text,
  /** A project with no `folders` is shared wherever it lies. */
  projects: z.prefault(z.array(z.strictObject({ name: text, folders: texts })), []),
  /** Logs outside the agents' own folders, such as each project's `.specstory`. */
  sources: texts,
  /** The ids of single sessions to share, and to hold back. */
  share: texts,
  hold: texts,
  /** By id, the fingerprints of a held session's turns. They keep those out of a resumed copy once its log is gone. */
  heldTurns: z.prefault(z.record(text, z.array(text)), {}),
  exclude: texts,
  redact: texts,
  idleHours: z.prefault(z.number().check(z.gte(0)), 4),
});

/** What one person shares with one site. */
export type Settings = z.output<typeof settingsSchema>;

/** Names a clone of a site among the person's files and scheduled jobs. */
export function siteKey(root: string): string {
  const real = realPath(root);
  return `${basename(real)
    .replace(/[^\w-]+/g, '-')
    .slice(0, 40)}-${digestOf(real).slice(0, 8)}`;
}

export function settingsPath(root: string): string {
  return join(personalFolder('CONFIG'), `${siteKey(root)}.json`);
}

/** A folder for one site that only this user can open. */
export function privateFolder(kind: 'STATE' | 'CACHE', root: string): string {
  const folder = join(personalFolder(kind), siteKey(root));
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** Runs `work` while no sync of this site does. */
export function withSyncLock<Result>(root: string, work: () => Promise<Result>): Promise<Result> {
  return withLock(join(privateFolder('STATE', root), 'lock'), work);
}

/** Notes the time, and forgets the last failure unless `change` gives one. */
export function updateStatus(root: string, change: (last: SyncStatus | undefined) => Partial<SyncStatus>): void {
  const folder = privateFolder('STATE', root);
  const last = readStatus(folder);
  const status = { site: root, at: new Date().toISOString(), isScheduled: last?.isScheduled ?? false, ...change(last) };
  writeAtomically(join(folder, statusFileName), JSON.stringify(status));
}

/** A new or moved clone starts with all that the person keeps back from their others, and with no project. */
export function defaultSettings(root: string, branch: string): Settings {
  const folder = personalFolder('CONFIG');
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
  const others = names.map((name) => parseSettings(join(folder, name)));
  const joined = (list: 'hold' | 'exclude' | 'redact') => [...new Set(others.flatMap((other) => other[list]))];

  return settingsSchema.parse({
    version: settingsVersion,
    site: realPath(root),
    branch,
    hold: joined('hold'),
    heldTurns: Object.assign({}, ...others.map(({ heldTurns }) => heldTurns)),
    exclude: joined('exclude'),
    redact: joined('redact'),
  });
}

/** Undefined before `setup`. */
export function readSettings(root: string): Settings | undefined {
  const path = settingsPath(root);
  return existsSync(path) ? { ...parseSettings(path), site: realPath(root) } : undefined;
}

/** Passing over a damaged file could share what was held back, so that is an error. */
function parseSettings(path: string): Settings {
  const value = parseJson(new TextDecoder().decode(readFileSync(path)));
  if (isObject(value) && Number(value.version) > settingsVersion) {
    throw new UserError(`${path}: was written by a later Threadpress. Upgrade this one.`);
  }

  const { data, error } = settingsSchema.safeParse(value);
  if (data) return data;

  const [issue] = error.issues;
  const field = [...(issue?.path ?? []), ...(issue?.code === 'unrecognized_keys' ? issue.keys : [])].join('.');
  throw new UserError(`${path}: ${field ? `${field} is not valid` : 'is not a JSON object'}. Mend the file.`);
}

export function requireSettings(root: string): Settings {
  const settings = readSettings(root);
  if (!settings) throw new UserError('Nothing has been chosen to share with this site. Run `threadpress setup` first.');
  return settings;
}

export function writeSettings(settings: Settings): void {
  const path = settingsPath(settings.site);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeAtomically(path, `${JSON.stringify(settings, null, 2)}\n`);
}

export function privateRulesOf({
  hold,
  heldTurns,
  exclude,
  redact,
}: Settings): NonNullable<AddRequest['privateRules']> {
  const heldSessions = hold.map((id) => ({ id, fingerprints: heldTurns[id] ?? [] }));
  return { patterns: redact.map(toPattern), exclude: { ids: hold, patterns: exclude.map(toPattern) }, heldSessions };
}

/** `/…/` is a regular expression. Any other text stands for itself, in any letter case. */
function toPattern(written: string): Pattern {
  const [, source, flags = ''] = /^\/(.+)\/([imsu]*)$/s.exec(written) ?? [];
  if (source === undefined) return { source: escapeRegExp(written), flags: 'i' };

  try {
    return { source: new RegExp(source, flags).source, flags };
  } catch (error) {
    throw new UserError(`The pattern ${written} cannot be used. ${messageOf(error)}`);
  }
}
