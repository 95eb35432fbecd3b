// A session can be held back, excluded or unchosen after a sync committed it and before that commit was pushed. It is
// then taken out of the clone and kept in the person's own folder, as its log may have expired meanwhile.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readStoredFiles } from '../../archive/sources/stored-files.ts';
import { isLeftOut } from '../../archive/withhold/rules.ts';
import { type FileChanges, writeAtomically } from '../../cache/files.ts';
import { withCache } from '../../cache/folder.ts';
import { isObject, parseJson } from '../../formats/json-lines.ts';
import type { Session } from '../../model/session.ts';
import { applyRecords, readRules, writeContent } from '../content.ts';
import { chosenSessions, isSameName } from './choice.ts';
import { changeAndCommit, type Clone, isRecordPath, recordLinesOf, sessionIdOf } from './clone.ts';
import { type Logs, withdrawnFolder } from './logs.ts';
import type { Unpushed } from './rebase.ts';
import { isDeletion } from './repository.ts';
import { privateFolder } from './settings.ts';

export interface UnpushedSession {
  id: string;
  path: string;
  session: Session | undefined;
  /** The file's entry on the remote, if it is there. */
  published: string | undefined;
  isWithheld: boolean;
}

export async function unpushedSessions(
  clone: Clone,
  { archive, privateOptions }: Logs,
  unpushed: Unpushed,
): Promise<UnpushedSession[]> {
  const { repository, settings } = clone;
  const paths = [...unpushed.shared].flatMap(([path, entry]) =>
    sessionIdOf(clone, path) && !isDeletion(entry) ? path : [],
  );
  if (paths.length === 0) return [];

  const publishedFiles = await repository.filesAt(unpushed.base, clone.content);
  const rules = readRules(privateOptions);
  const logged = new Set([...archive.summaries().map(({ id }) => id), ...archive.leftOut().keys(), ...settings.hold]);
  const chosen = new Set(chosenSessions(archive, settings).map(({ id }) => id));

  const isStillChosen = (session: Session) =>
    (settings.share.includes(session.id) || settings.projects.some(({ name }) => isSameName(session.project, name))) &&
    !isLeftOut({ session, paths: [] }, rules);

  return paths.map((path) => {
    const [id, published, file] = [
      sessionIdOf(clone, path) ?? '',
      publishedFiles.get(path),
      join(repository.top, path),
    ];
    const session = existsSync(file) ? readStoredFiles([{ path: file }]).copies[0]?.session : undefined;

    // A published file with no log here is a colleague's, which a retraction changed.
    const isWithheld = logged.has(id)
      ? !chosen.has(id)
      : !published && session !== undefined && !isStillChosen(session);
    return { id, path, session, published, isWithheld };
  });
}

/** The lines of each record file that are about a withdrawn session. */
interface WithdrawnRecords {
  version: 1;
  lines: Record<string, string[]>;
}

const recordsPath = ({ root }: Clone, id: string) =>
  join(privateFolder('STATE', root), 'withdrawn-records', `${id}.json`);
const linesOf = (path: string) => (existsSync(path) ? recordLinesOf(readFileSync(path, 'utf8')) : []);
const textOf = (lines: string[]) => (lines.length > 0 ? lines.map((line) => `${line}\n`).join('') : null);

/** Gives the ids of the unpushed sessions that remain. */
export async function withdrawWithheld(clone: Clone, logs: Logs, unpushed: Unpushed): Promise<string[]> {
  const sessions = await unpushedSessions(clone, logs, unpushed);
  const { withheld, waiting = [] } = Object.groupBy(sessions, ({ isWithheld }) =>
    isWithheld ? 'withheld' : 'waiting',
  );

  if (withheld) await withdraw(clone, logs, unpushed, withheld);
  return waiting.map(({ id }) => id);
}

/** Puts these sessions' files back as the remote has them. One that it lacks takes its tags, edits and hides along. */
async function withdraw(
  clone: Clone,
  { options }: Logs,
  unpushed: Unpushed,
  sessions: UnpushedSession[],
): Promise<void> {
  const { repository, root } = clone;
  const changes: FileChanges = new Map();
  const records = new Map(
    [...unpushed.shared.keys()].flatMap((path) =>
      isRecordPath(clone, path) ? [[path, linesOf(join(repository.top, path))]] : [],
    ),
  );

  for (const { id, path, published } of sessions) {
    const file = join(repository.top, path);
    if (existsSync(file)) writeAtomically(join(withdrawnFolder(root), basename(path)), readFileSync(file));
    changes.set(file, published ? await repository.readFile(published) : null);
    if (published) continue;

    const withdrawn: WithdrawnRecords = { version: 1, lines: {} };
    for (const [recordPath, lines] of records) {
      const { own = [], other = [] } = Object.groupBy(lines, (line) => (idOfRecord(line) === id ? 'own' : 'other'));
      if (own.length === 0) continue;

      withdrawn.lines[recordPath] = own;
      records.set(recordPath, other);
      changes.set(join(repository.top, recordPath), textOf(other));
    }
    if (Object.keys(withdrawn.lines).length > 0) writeAtomically(recordsPath(clone, id), JSON.stringify(withdrawn));
  }

  const ids = sessions.map(({ id }) => id);
  await changeAndCommit(clone, ids, () =>
    withCache(options.cache, async () => {
      writeContent(options, changes);
      return [...changes.keys(), ...(await applyRecords(options, ids))];
    }),
  );
}

function idOfRecord(line: string): unknown {
  const record = parseJson(line);
  return isObject(record) && record.id;
}

/** Brings back the records of withdrawn sessions that are to be shared after all. */
export function restoreRecords(clone: Clone, ids: string[]): void {
  for (const saved of ids.map((id) => recordsPath(clone, id)).filter(existsSync)) {
    const { lines }: WithdrawnRecords = JSON.parse(readFileSync(saved, 'utf8'));

    for (const [path, own] of Object.entries(lines)) {
      const file = join(clone.repository.top, path);
      writeAtomically(file, textOf([...new Set([...linesOf(file), ...own])]) ?? '');
    }
    rmSync(saved);
  }
}
