import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import type { Archive } from '../../archive/archive.ts';
import { openArchive } from '../../archive/open.ts';
import { isDatabase } from '../../archive/sources/database.ts';
import { findInputs } from '../../archive/sources/inputs.ts';
import { realPath, slashed } from '../../cache/paths.ts';
import type { Progress } from '../../cache/pool.ts';
import { escapeRegExp } from '../../model/text.ts';
import type { Summary } from '../../model/summary.ts';
import type { Options } from '../../options/schema.ts';
import { withPrivateRules } from '../add.ts';
import { privateFolder, privateRulesOf, type Settings } from './settings.ts';

/** The sessions in a person's own logs, shared or not. */
export interface Logs {
  archive: Archive;
  /** The site's options, with these logs as the sources. */
  options: Options;
  /** The same, with the person's own exclusions and patterns. */
  privateOptions: Options;
  cache: string;
}

/** The variables that move an agent's folder or ours. A scheduled sync must be given them. */
export const locationVariables = [
  'CLAUDE_CONFIG_DIR',
  'CODEX_HOME',
  'COPILOT_HOME',
  'GEMINI_CLI_HOME',
  'OPENCODE_DB',
  'PI_CODING_AGENT_DIR',
  'PI_CODING_AGENT_SESSION_DIR',
  'XDG_CACHE_HOME',
  'XDG_CONFIG_HOME',
  'XDG_DATA_HOME',
  'XDG_STATE_HOME',
] as const;

function agentLogs(): string[] {
  const home = homedir();
  const folder = (name: (typeof locationVariables)[number], usual: string) => process.env[name] || join(home, usual);
  const matching = (cwd: string, pattern: string) =>
    globSync(pattern, { cwd, absolute: true, onlyDirectories: true, expandDirectories: false, dot: true });

  const applicationData =
    { darwin: join(home, 'Library/Application Support'), win32: process.env.APPDATA }[process.platform as string] ??
    folder('XDG_CONFIG_HOME', '.config');
  const openCodeData = join(folder('XDG_DATA_HOME', '.local/share'), 'opencode');

  return [
    join(folder('CLAUDE_CONFIG_DIR', '.claude'), 'projects'),
    ...['sessions', 'archived_sessions'].map((name) => join(folder('CODEX_HOME', '.codex'), name)),
    ...matching(join(folder('GEMINI_CLI_HOME', ''), '.gemini/tmp'), '*/chats'),
    join(folder('COPILOT_HOME', '.copilot'), 'session-state'),
    ...['Code', 'Code - Insiders', 'VSCodium'].flatMap((editor) =>
      matching(
        join(applicationData, editor, 'User'),
        '{workspaceStorage/*/chatSessions,globalStorage/emptyWindowChatSessions}',
      ),
    ),
    resolve(openCodeData, process.env.OPENCODE_DB || 'opencode.db'),
    ...globSync('opencode-*.db', { cwd: openCodeData, absolute: true }),
    ...matching(join(home, '.cursor/projects'), '*/agent-transcripts'),
    process.env.PI_CODING_AGENT_SESSION_DIR || join(folder('PI_CODING_AGENT_DIR', '.pi/agent'), 'sessions'),
    join(home, '.csm/history'),
  ];
}

/** SpecStory writes into each project, so its folders have to be looked for. */
export function findSpecStoryFolders(): string[] {
  return globSync(
    ['.specstory', '*/.specstory', '*/*/.specstory', '*/*/*/.specstory', '*/*/*/*/.specstory'].map(
      (path) => `${path}/history`,
    ),
    {
      cwd: homedir(),
      absolute: true,
      onlyDirectories: true,
      expandDirectories: false,
      followSymbolicLinks: false,
      ignore: ['**/node_modules/**', 'Library/**', 'AppData/**'],
    },
  ).sort();
}

/** Sessions that were held back after a sync had stored them. They count as logs, so they can be shared later. */
export function withdrawnFolder(root: string): string {
  return join(privateFolder('STATE', root), 'withdrawn');
}

export async function openLogs(site: Options, settings: Settings, onProgress?: Progress): Promise<Logs> {
  const projectFolders = settings.projects.flatMap(({ folders }) => folders.map((path) => path.replace(/^~/, homedir)));
  const paths = [
    ...agentLogs(),
    ...settings.sources,
    withdrawnFolder(site.root),
    ...projectFolders.map((path) => join(path, '.specstory/history')),
  ];

  const sources = [...new Set(paths.filter(existsSync).map(realPath))].map((path) => ({ path }));
  const options = { ...site, sources };
  const cache = privateFolder('CACHE', site.root);

  // Read exactly as `addSessions` reads them, so that one cache serves both.
  const privateOptions = withPrivateRules(options, { privateRules: privateRulesOf(settings) });
  const archive = await openArchive({ ...privateOptions, cache }, onProgress, findInputs(privateOptions, new Map()));

  return { archive, options, privateOptions, cache };
}

/** A folder as sessions record it, with `~` for the home folder. */
export function shortenHome(folder: string): string {
  const home = slashed(realPath(homedir()));
  return `${slashed(realPath(resolve(folder)))}/`
    .replace(new RegExp(`^${escapeRegExp(home)}/`), '~/')
    .replace(/\/+$/, '');
}

/**
 * Tells two projects of one name apart. Undefined where the log does not say, and for a worktree that an agent made
 * somewhere else.
 */
export function projectFolderOf(archive: Archive, { id, project }: Summary): string | undefined {
  const holder = archive
    .pathsOf(id)
    .map((path) => /^(.*)\/\.specstory\//.exec(slashed(path))?.[1])
    .find(Boolean);
  const folder = holder ? shortenHome(holder) : archive.load(id).cwd;

  const parts = folder?.split(/[\\/]/) ?? [];
  const own = parts.slice(0, parts.lastIndexOf(project ?? '') + 1);
  return own.length === 0 || /\/\.([^/]+\/)?worktrees\//.test(own.join('/')) ? undefined : own.join('/');
}

/** In milliseconds. A file that holds several sessions changes with any of them, so their own times count there. */
export function lastActivityOf(archive: Archive, { id, endedAt, startedAt, zoneUnknown }: Summary): number {
  const recorded = (!zoneUnknown && Date.parse(endedAt ?? startedAt ?? '')) || Infinity;

  const times = archive.pathsOf(id).map((path) => {
    const modified = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    // A database's newest rows lie in another file, so its own time says nothing.
    if (isDatabase(path) && recorded < Infinity) return recorded;
    return archive.idsIn(path).length > 1 ? Math.min(modified, recorded) : modified;
  });
  return Math.max(0, ...times);
}
