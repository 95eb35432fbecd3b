import { mkdirSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readAgain } from '../../../src/archive/sources/read.ts';
import { scan } from '../../../src/archive/sources/scan.ts';
import { archiveOf, idsOf, reopen } from '../../archive/support.ts';
import { temporaryFolder } from '../../support/files.ts';
import { shellCall, specStory } from '../../support/transcripts.ts';
import { jsonl, promptsOf } from '../native-logs.ts';
import * as logs from './logs.ts';

const { idOf } = logs;
const linesOf = (records) => jsonl('', records).text;
const filesIn = (path) => scan({ sources: [{ path }], root: path, cache: join(path, 'cache') }).files;

it('opens only the logs in the folders of agents, and finds their projects beside them', async () => {
  const project = join(realpathSync(temporaryFolder()), 'corner-shop');
  const dashed = project.slice(1).replaceAll('/', '-');
  mkdirSync(project);

  const workspace = 'Code/User/workspaceStorage/1f';
  const own = {
    '.gemini/tmp/x/chats/session.jsonl': linesOf(logs.gemini()),
    [`.copilot/session-state/${idOf(2)}/events.jsonl`]: linesOf(logs.copilotCli()),
    [`${workspace}/chatSessions/chat.jsonl`]: linesOf(logs.copilotChat()),
    [`.cursor/projects/${dashed}/agent-transcripts/${idOf(5)}.jsonl`]: linesOf(logs.cursor()),
    '.pi/agent/sessions/x/session.jsonl': linesOf(logs.pi()),
  };
  const others = {
    '.gemini/tmp/x/.project_root': '/work/mill\n',
    '.gemini/oauth_creds.json': '{}',
    '.copilot/config.json': '{}',
    [`.copilot/session-state/${idOf(2)}/files/rows.jsonl`]: '{}',
    [`${workspace}/workspace.json`]: '{"folder":"file:///c%3A/work/tea%20room"}',
    '.cursor/mcp.json': '{}',
    '.pi/agent/auth.json': '{}',
    'opencode/auth.json': '{}',
  };

  const home = temporaryFolder({ ...own, ...others });
  const { archive } = await archiveOf({}, JSON.stringify({ sources: [home] }));

  expect(filesIn(home)).toHaveLength(Object.keys(own).length);
  expect(Object.fromEntries(archive.summaries().map(({ provider, project }) => [provider, project]))).toEqual({
    'Gemini CLI': 'mill',
    'Copilot CLI': 'corner-bakery',
    Copilot: 'tea room',
    Cursor: 'corner-shop',
    Pi: 'corner-bakery',
  });
});

it.each([
  ['gemini', idOf(1), logs.gemini()],
  ['copilot-cli', idOf(2), logs.copilotCli()],
  ['copilot-chat', idOf(3), logs.copilotChat()],
  ['opencode', 'ses_1', logs.openCode()],
  ['pi', idOf(6), logs.pi()],
  // Only SpecStory has the results of Cursor's tools.
  ['specstory', idOf(5), logs.cursor()],
])("makes one page, from %s, of a log and SpecStory's copy", async (format, id, records) => {
  const story = specStory(id, [
    ['Why is it pale?', shellCall('make', 'burnt')],
    ['/tidy', 'All tidy.'],
  ]);
  const { archive } = await archiveOf({ [`content/${id}.jsonl`]: linesOf(records), 'content/story.md': story });

  expect(idsOf(archive)).toEqual([id]);
  expect(archive.load(id).format).toBe(format);
});

describe("OpenCode's database", () => {
  function createDatabase() {
    const folder = realpathSync(temporaryFolder());
    const path = join(folder, 'opencode.db');
    const database = new DatabaseSync(path);
    onTestFinished(() => void (database.isOpen && database.close()));

    const session = 'id, parent_id, title, directory, time_created';
    const row = 'id, session_id, time_created, time_updated, data';
    database.exec(`PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0;
      CREATE TABLE session (${session}); CREATE TABLE message (${row}); CREATE TABLE part (${row}, message_id);
      CREATE TABLE session_v2 (${session}); CREATE TABLE session_message (${row}, type, seq)`);

    let count = 1000;
    const insert = (table, ...values) =>
      database.prepare(`INSERT INTO ${table} VALUES (${values.map(() => '?')})`).run(...values);

    function addMessage(sessionId, { info, parts, type, ...data }) {
      const id = `msg_${++count}`;
      const { created } = (info ?? data).time;
      if (type) return insert('session_message', id, sessionId, created, created, JSON.stringify(data), type, count);

      insert('message', id, sessionId, created, created, JSON.stringify(info));
      for (const part of parts) insert('part', `prt_${++count}`, sessionId, created, created, JSON.stringify(part), id);
    }

    const sessions = [...logs.openCode(), logs.openCodeVersion2()];
    for (const { info, messages } of sessions) {
      insert(
        info.location ? 'session_v2' : 'session',
        info.id,
        info.parentID ?? null,
        info.title,
        logs.cwd,
        info.time.created,
      );
      for (const message of messages) addMessage(info.id, message);
    }

    return { folder, path, database, sessions, addMessage };
  }

  it('gives the same sessions as exports do, and leaves no file behind', async () => {
    const { folder, path, database, sessions } = createDatabase();
    database.close();

    const { archive } = await archiveOf({}, JSON.stringify({ sources: [folder] }));
    const { archive: exported } = await archiveOf({ 'content/sessions.jsonl': linesOf(sessions) });

    expect(archive.idsIn(path).sort()).toEqual(['ses_1', 'ses_3']);
    for (const id of idsOf(exported)) expect(archive.load(id)).toEqual(exported.load(id));
    expect(readAgain([path], 'ses_3')).toMatchObject([{ session: { id: 'ses_3' } }]);
    expect(readdirSync(folder)).toEqual(['opencode.db']);
  });

  it('shows what is only in the write-ahead log, and takes no other session for changed', async () => {
    const { path, database, addMessage } = createDatabase();
    const { root } = await archiveOf({}, JSON.stringify({ sources: [path] }));
    const before = filesIn(path);

    addMessage('ses_1', logs.openCodeMessage('user', 9, 'One more'));
    database.exec("BEGIN; DELETE FROM part WHERE session_id = 'ses_1'");

    expect(promptsOf((await reopen(root)).load('ses_1')).at(-1)).toBe('One more');
    expect(filesIn(path).map(({ stamp }, index) => stamp === before[index].stamp)).toEqual([false, true]);
  });

  it('is reported if it is no database', async () => {
    const { archive } = await archiveOf({ 'content/opencode.db': 'Not a database at all' });
    expect(archive.problems()).toMatchObject([{ message: expect.stringContaining("not read as OpenCode's database") }]);
  });
});
