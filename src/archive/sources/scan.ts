import { existsSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { nameIndexFile } from '../../formats/codex/names.ts';
import { uuidIn } from '../../formats/native/values.ts';
import type { Problem } from '../../formats/format.ts';
import { codeOf, messageOf, UserError } from '../../model/errors.ts';
import type { Options, Source } from '../../options/schema.ts';
import { cacheMarker } from '../../cache/folder.ts';
import { isInside, realPath, slashed } from '../../cache/paths.ts';
import { isDatabase, listSessionSets } from './database.ts';

export interface FoundFile {
  /** Absolute, with links resolved. */
  path: string;
  size: number;
  /** Changes whenever the file does. */
  stamp: string;
  /** Set where this stands for some of a database's sessions, as do `size` and `stamp` then. */
  sessionIds?: string[];
  source: Source;
  /** The git work tree that holds it. */
  repository: string | undefined;
}

export interface Scan {
  /** In order of path. Each is there once, but a database once for each set of its sessions. */
  files: FoundFile[];
  problems: Problem[];
  skipped: Problem[];
}

// Content tells the format. This only keeps a search of a whole project from reading its code and media.
const transcriptName = /^[^.]+$|\.(md|markdown|txt|log|json|jsonl|ndjson|zst|bak|\d+)$|^opencode[\w-]*\.db$/i;
const housekeepingName =
  /^\.(what-is-this\.md|project\.json|git(ignore|keep|attributes)|DS_Store)$|^sessions-index\.json$|\.db-(wal|shm)$/;
const codexLogFolder = /^(archived_)?sessions$/;
const skippedFolder = /^(node_modules|\.git|.*\.threadpress)$/;

/** The file that marks a folder as a built site. */
export const siteMarker = '.threadpress-site';

export function cannotOpen(path: string, error: unknown): UserError {
  return new UserError(
    `${path}: cannot be opened (${codeOf(error)}). Make it readable, or move it out of the sources.`,
  );
}

export function scan({ sources, root, cache }: Pick<Options, 'sources' | 'root' | 'cache'>): Scan {
  const result: Scan = { files: [], problems: [], skipped: [] };
  const seen = new Set([realPath(cache), realPath(join(root, 'content', 'pages'))]);
  const roots = sources.map((source) => {
    if (!existsSync(source.path)) throw new UserError(`${source.path}: no such file or folder. Check the path.`);
    return { ...source, path: realpathSync.native(source.path) };
  });

  function addDatabase(path: string, source: Source, repository: string | undefined) {
    try {
      for (const set of listSessionSets(path)) result.files.push({ path, ...set, source, repository });
    } catch (error) {
      result.problems.push({ path, message: messageOf(error) });
    }
  }

  function addFile(path: string, stats: Stats, source: Source, repository: string | undefined) {
    seen.add(path);
    if (isDatabase(path)) return addDatabase(path, source, repository);

    result.files.push({
      path,
      size: stats.size,
      stamp: `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`,
      source,
      repository,
    });
  }

  // A link into the sources leads to something that is found anyway, which also settles loops.
  function checkLink(path: string) {
    if (!existsSync(path)) {
      if (/\.(md|jsonl?|zst)$/i.test(path)) attempt(path, () => statSync(path));
      result.skipped.push({ path, message: 'a link that leads nowhere' });
    } else if (!roots.some((source) => isInside(realpathSync.native(path), source.path))) {
      result.problems.push({
        path,
        message: 'a link that leads out of the sources was not followed; name its target as a source to publish it',
      });
    }
  }

  function addFolder(folder: string, source: Source, outerRepository: string | undefined) {
    seen.add(folder);
    const entries = attempt(folder, () => readdirSync(folder, { withFileTypes: true }));
    if (entries.some(({ name }) => name === siteMarker || name === cacheMarker)) return;
    const repository = entries.some(({ name }) => name === '.git') ? folder : outerRepository;
    const wanted = wantedNames(
      folder,
      entries.map(({ name }) => name),
    );

    for (const entry of entries.filter(({ name }) => wanted?.test(name) ?? true)) {
      const path = folder + sep + entry.name;
      if (seen.has(path) || skippedFolder.test(entry.name) || housekeepingName.test(entry.name)) continue;

      if (entry.isSymbolicLink()) checkLink(path);
      else if (entry.isDirectory()) {
        if (!holdsAgentsOwnFiles(folder, entry.name)) addFolder(path, source, repository);
      } else if (entry.isFile() && transcriptName.test(entry.name)) {
        addFile(
          path,
          attempt(path, () => statSync(path)),
          source,
          repository,
        );
      } else
        result.skipped.push({
          path,
          message: 'not a kind of file that holds transcripts; name it as a source to read it',
        });
    }
  }

  // The innermost source goes first, so that its author and project apply to its files.
  for (const source of roots.toSorted((a, b) => b.path.length - a.path.length)) {
    if (seen.has(source.path)) continue;
    const stats = statSync(source.path);

    if (stats.isDirectory()) addFolder(source.path, source, repositoryOf(source.path));
    else if (stats.isFile()) addFile(source.path, stats, source, repositoryOf(source.path));
    else throw new UserError(`${source.path}: neither a file nor a folder. Save the transcript to a file first.`);
  }

  // Codex keeps the names of its threads beside the folders of their logs.
  for (const source of roots.filter(({ path }) => codexLogFolder.test(basename(path)))) {
    const path = join(dirname(source.path), nameIndexFile);
    if (!seen.has(path) && existsSync(path))
      addFile(
        path,
        attempt(path, () => statSync(path)),
        source,
        undefined,
      );
  }

  result.files.sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
  return result;
}

/** SpecStory's dumps and Claude Code's notes to itself, which may quote a transcript. */
function holdsAgentsOwnFiles(parent: string, name: string): boolean {
  if (name === 'debug') return basename(parent) === '.specstory';
  if (name === 'memory') return basename(dirname(parent)) === 'projects' && /^([A-Z]-)?-/.test(basename(parent));
  return name === 'tool-results' && !uuidIn(basename(parent)) && existsSync(`${parent}.jsonl`);
}

/** For each of an agent's folders: how its path ends, a name that it holds, and the names in it that are of use. */
const agentFolders: [path: RegExp, sign: RegExp, wanted: RegExp][] = [
  [/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\/tool-results$/i, /./, /\.(txt|json)$/],
  [/\/\.gemini$/, /^(tmp|oauth_creds\.json)$/, /^tmp$/],
  [/\/\.gemini\/tmp\/[^/]+$/, /./, /^chats$/],
  [/\/\.copilot$/, /./, /^session-state$/],
  [/\/session-state\/[\da-f-]{36}$/, /./, /^events\.jsonl$/],
  [/\/User$/, /^workspaceStorage$/, /^(workspace|global)Storage$/],
  [/\/User\/globalStorage$/, /./, /^emptyWindowChatSessions$/],
  [/\/workspaceStorage\/[^/]+$/, /./, /^chatSessions$/],
  [/\/opencode$/, /^(auth\.json|log|snapshot)$/, /^opencode[\w-]*\.db$/],
  [/\/\.cursor$/, /^projects$/, /^projects$/],
  [/\/\.cursor\/projects\/[^/]+$/, /./, /^agent-transcripts$/],
  [/\/\.pi\/agent$/, /./, /^sessions$/],
];

/** In some of an agent's folders only a few names are of use, and the rest, such as its credentials, are not opened. */
function wantedNames(folder: string, names: string[]): RegExp | undefined {
  const path = slashed(folder);
  const known = agentFolders.find(([ending, sign]) => ending.test(path) && names.some((name) => sign.test(name)));
  if (known) return known[2];

  const hasCodexFiles =
    basename(folder) === '.codex' || ['config.toml', 'history.jsonl'].every((name) => names.includes(name));
  const isCodexHome = hasCodexFiles && names.some((name) => codexLogFolder.test(name));
  return isCodexHome ? /^((archived_)?sessions|session_index\.jsonl)$/ : undefined;
}

function repositoryOf(path: string): string | undefined {
  if (existsSync(join(path, '.git'))) return path;
  return path === dirname(path) ? undefined : repositoryOf(dirname(path));
}

function attempt<Result>(path: string, open: () => Result): Result {
  try {
    return open();
  } catch (error) {
    throw cannotOpen(path, error);
  }
}
