import { existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { writeAtomically } from '../../cache/files.ts';
import { realPath, slashed } from '../../cache/paths.ts';
import { UserError } from '../../model/errors.ts';
import { Repository } from './repository.ts';
import { privateFolder, requireSettings, type Settings } from './settings.ts';

/** One person's clone of a site. */
export interface Clone {
  root: string;
  repository: Repository;
  settings: Settings;
  /** The path of content/ in the repository, with a slash at its end. */
  content: string;
}

export const syncTrailer = 'Made-by: threadpress sync';

/** It names no session, since a message outlives a retraction. */
export const syncMessage = `Sync sessions\n\n${syncTrailer}`;

export async function openClone(root: string): Promise<Clone> {
  const settings = requireSettings(root);
  const repository = await Repository.open(root);

  if (repository.branch !== settings.branch) {
    throw new UserError(
      `Sessions are synced on the branch ${settings.branch}. Switch to it, or run \`threadpress setup\` to sync ${repository.branch}.`,
    );
  }
  return { root: realPath(root), repository, settings, content: `${pathIn(repository, join(root, 'content'))}/` };
}

const pathIn = ({ top }: Repository, path: string) => slashed(relative(top, realPath(path)));

/** Tags, retractions and the like, with the files that tell git how to treat them. */
export function isRecordPath({ content }: Clone, path: string): boolean {
  return (
    path.startsWith(content) &&
    /^(\.gitignore|\.threadpress\/(.+\.jsonl?|(.+\/)?\.gitattributes))$/.test(path.slice(content.length))
  );
}

/** A record file holds a record on each line. */
export const recordLinesOf = (text: string) => text.split(/\r?\n/).filter(Boolean);

/** The id in the name that `add` gives a session's file. Undefined for any other file. */
export function sessionIdOf(clone: Clone, path: string): string | undefined {
  const isStored =
    path.startsWith(clone.content) && !path.startsWith(`${clone.content}pages/`) && !isRecordPath(clone, path);
  return isStored ? /^(.+?)(@.+)?\.json$/.exec(basename(path))?.[1] : undefined;
}

const journalPath = ({ root }: Clone) => join(privateFolder('STATE', root), 'journal');

/**
 * Runs `change`, which may write the files of these sessions and gives the paths that it wrote, and commits them. If the
 * run is killed, the journal tells the next one which uncommitted files are its own and not the person's.
 */
export async function changeAndCommit(clone: Clone, ids: string[], change: () => Promise<string[]>): Promise<void> {
  const uncommitted = await clone.repository.uncommittedFiles(clone.content);
  const edited = new Set(uncommitted.flatMap(({ path, isNew }) => (isNew ? [] : sessionIdOf(clone, path))));

  writeAtomically(journalPath(clone), ids.filter((id) => !edited.has(id)).join('\n'));
  await commitOwnFiles(clone, await change());
}

/** Commits what this or a killed sync wrote, and what `remove`, `hide`, `edit` and `tag` changed. */
export async function commitOwnFiles(clone: Clone, written: string[] = []): Promise<void> {
  const { repository, content } = clone;
  const journal = journalPath(clone);
  const journaled = new Set(existsSync(journal) ? readFileSync(journal, 'utf8').split('\n') : []);
  const writtenPaths = new Set(written.map((path) => pathIn(repository, path)));
  const files = await repository.uncommittedFiles(content);

  // A retraction can change any stored session that repeats its text. A new session that a person added by hand stays
  // theirs, as they may not have read it yet.
  const hasRetraction = files.some(({ path }) => path.startsWith(`${content}.threadpress/removed/`));
  const own = files.flatMap(({ path, isNew }) => {
    const id = sessionIdOf(clone, path);
    const isOwnSession = id !== undefined && (journaled.has(id) || (hasRetraction && !isNew));
    return isOwnSession || isRecordPath(clone, path) || writtenPaths.has(path) ? path : [];
  });

  if (own.length > 0) await repository.commitOnly(own, syncMessage);
  rmSync(journal, { force: true });
}
