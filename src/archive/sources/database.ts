// OpenCode keeps all its sessions in one SQLite database, which grows to gigabytes and changes whenever any of them
// does. So each session is treated as a file of its own. The tables of accounts and credentials are never read.

import { existsSync } from 'node:fs';
import type { DatabaseSync } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import { digestOf } from '../../cache/store.ts';
import { parseJson } from '../../formats/json-lines.ts';
import { familiesOf } from '../../formats/native/log-format.ts';
import { jsonOf, objectOf } from '../../formats/native/values.ts';
import { messageOf, UserError } from '../../model/errors.ts';

export const isDatabase = (path: string) => /\.(db|sqlite3?)$/i.test(path);

/** Sessions that must be read together: one with its subagents and its forks. */
export interface SessionSet {
  sessionIds: string[];
  size: number;
  stamp: string;
}

/** The tables of each version of OpenCode. A session that was migrated is in both, and the newer counts. */
const layouts = [
  { sessions: 'session', messages: 'message', parts: 'part', messageOrder: 'time_created, id', partOrder: 'id' },
  {
    sessions: 'session_v2',
    messages: 'session_message',
    parts: 'session_part',
    messageOrder: 'seq',
    partOrder: 'ordinal',
  },
];

type Layout = (typeof layouts)[number] & { hasParts: boolean };

/** Node 22 prints a warning that the module is experimental when it is first loaded. */
function loadSqlite() {
  const { emitWarning } = process;
  process.emitWarning = () => {};

  try {
    return process.getBuiltinModule('node:sqlite');
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** Runs queries on one snapshot, which includes the write-ahead log. A failure is a `UserError` without the path. */
function withDatabase<Result>(path: string, query: (database: DatabaseSync, found: Layout[]) => Result): Result {
  // Without a log nobody has it open. SQLite would then create a log even to read, or fail in a read-only folder.
  const uri = pathToFileURL(path).href + (existsSync(`${path}-wal`) ? '' : '?immutable=1');
  let database: DatabaseSync | undefined;

  try {
    database = new (loadSqlite().DatabaseSync)(uri, { readOnly: true, timeout: 5000 });
    database.exec('BEGIN');

    const rows = database.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").all();
    const tables = new Set(rows.map(({ name }) => name));
    const found = layouts
      .filter(({ sessions, messages }) => tables.has(sessions) && tables.has(messages))
      .map((layout) => ({ ...layout, hasParts: tables.has(layout.parts) }));

    if (found.length === 0) throw new Error('it has no table of sessions');
    return query(database, found);
  } catch (error) {
    const remedy = 'copy it again with its -wal file, or save sessions with `opencode export`';
    throw new UserError(`not read as OpenCode's database (${messageOf(error)}); ${remedy}`);
  } finally {
    database?.close();
  }
}

function sessionRows(database: DatabaseSync, found: Layout[]) {
  const rows = found.flatMap((layout) => {
    const opening = `SELECT min(time_created) FROM ${layout.messages} WHERE session_id = own.id`;
    const all = `SELECT id, parent_id, title, directory, time_created, (${opening}) AS opening FROM ${layout.sessions} own`;
    return database.prepare(`${all} ORDER BY time_created, id`).all();
  });

  return [...new Map(rows.map((row) => [row.id, { row, id: String(row.id) }])).values()];
}

/** A fork has copies of its origin's messages, so its first message has the same time. */
function sessionSets(database: DatabaseSync, found: Layout[]) {
  const families = familiesOf(sessionRows(database, found), ({ row }) => String(row.parent_id));
  const forks = Map.groupBy(families, ({ root }) => root.row.opening ?? root.id);
  return [...forks.values()].map((set) => set.flatMap(({ root, descendants }) => [root, ...descendants]));
}

/** The stamps come from the rows, so they change as soon as the write-ahead log does. No message's text is loaded. */
export function listSessionSets(path: string): SessionSet[] {
  return withDatabase(path, (database, found) => {
    const tables = found.flatMap(({ messages, parts, hasParts }) => (hasParts ? [messages, parts] : [messages]));
    const measures = 'session_id, count(*) AS count, max(time_updated) AS updated, sum(octet_length(data)) AS size';
    const rows = tables.flatMap((table) =>
      database.prepare(`SELECT ${measures} FROM ${table} GROUP BY session_id`).all(),
    );
    const bySession = Map.groupBy(rows, ({ session_id }) => session_id);

    return sessionSets(database, found).map((sessions) => {
      const contents = sessions.flatMap(({ id }) => bySession.get(id) ?? []);
      return {
        sessionIds: sessions.map(({ id }) => id),
        size: contents.reduce((sum, { size }) => sum + Number(size), 0),
        stamp: digestOf(JSON.stringify([sessions, contents])),
      };
    });
  });
}

/** The ids of the set that holds the wanted session. */
export function sessionsReadWith(path: string, isWanted: (id: string) => boolean): string[] {
  const set = withDatabase(path, sessionSets).find((sessions) => sessions.some(({ id }) => isWanted(id)));
  return set?.map(({ id }) => id) ?? [];
}

function messagesOf(database: DatabaseSync, layout: Layout, id: string): unknown[] {
  const select = (table: string, order: string) =>
    database.prepare(`SELECT * FROM ${table} WHERE session_id = ? ORDER BY ${order}`).all(id);
  const dataOf = ({ type, data }: Record<string, unknown>) => ({ type, ...objectOf(parseJson(String(data))) });
  const parts = Map.groupBy(layout.hasParts ? select(layout.parts, layout.partOrder) : [], (row) => row.message_id);

  return select(layout.messages, layout.messageOrder).map((row) => {
    const info = { time: { created: row.time_created }, content: undefined, ...dataOf(row) };
    return { info, parts: parts.get(row.id)?.map(dataOf) ?? info.content };
  });
}

function exportSession(database: DatabaseSync, found: Layout[], id: string): string {
  for (const layout of found.toReversed()) {
    const row = database.prepare(`SELECT * FROM ${layout.sessions} WHERE id = ?`).get(id);
    if (!row) continue;

    const { parent_id: parentID, title, directory, time_created: created } = row;
    const info = { id, parentID, title, directory, time: { created } };
    return `${jsonOf({ info, messages: messagesOf(database, layout, id) })}\n`;
  }

  return '';
}

/** Sessions as `opencode export` writes them, one on each line. */
export function exportSessions(path: string, sessionIds: string[]): string {
  return withDatabase(path, (database, found) => sessionIds.map((id) => exportSession(database, found, id)).join(''));
}
