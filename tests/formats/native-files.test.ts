import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { claudeCode } from '../../src/formats/claude-code/index.ts';
import { codex } from '../../src/formats/codex/index.ts';
import { archiveOf, idsOf, reopen } from '../archive/support.ts';
import { temporaryFolder, writeFiles } from '../support/files.ts';
import * as log from './native-logs.ts';

const { assistant, blocksOf, chain, event, jsonl, promptsOf, result, rollout, sessionId, threadId, use, user } = log;
const ask = (message) => event('user_message', { message });
const sessionsOf = (format, ...files) => format.read(files).sessions.map(({ session }) => session);

describe('a resumed Claude Code session', () => {
  const laterId = '5b1f0c52-7a0e-4c1d-9f43-2e8d6a1b7c02';
  const earlier = [user('Go'), use('t', 'Bash', { command: 'ls' })];
  const original = jsonl(`${sessionId}.jsonl`, chain([...earlier, result('t', 'a')]));
  const resumed = (...records) => jsonl(`${laterId}.jsonl`, chain([...earlier, result('t', 'a'), ...records]));

  it('has only its own turns, under the numbers that they have when it is read alone', () => {
    const copy = resumed(user('More'), assistant('Done'));
    const [, session] = sessionsOf(claudeCode, copy, original);

    expect(session.turns).toEqual(sessionsOf(claudeCode, copy)[0].turns.slice(1));
    expect(session).toMatchObject({
      continues: [sessionId],
      movedAnchors: { t1: `${sessionId}#t1` },
      startedAt: log.timeAt(3),
    });
  });

  it('keeps the places of repeated blocks in a turn that it carries on', () => {
    const [, session] = sessionsOf(claudeCode, resumed(assistant('Done')), original);

    expect(session.turns).toMatchObject([{ number: 1, prompt: null, blocks: [{ type: 'omitted' }, { text: 'Done' }] }]);
    expect(session.movedAnchors).toEqual({ 't1-1': `${sessionId}#t1-1` });
  });

  it('keeps a call whose result only it has', () => {
    const [, session] = sessionsOf(claudeCode, resumed(), jsonl(original.path, chain(earlier)));
    expect(blocksOf(session)).toMatchObject([{ output: [{ text: 'a' }] }]);
  });

  it('keeps its permalink when it adds nothing', () => {
    expect(sessionsOf(claudeCode, resumed(), original)[1]).toMatchObject({
      id: laterId,
      turns: [],
      continues: [sessionId],
    });
  });
});

it('counts a slash command and its expansion as one prompt', () => {
  const timestamp = log.timeAt(0);
  const records = chain([
    user('<command-name>/audit</command-name>'),
    user('Audit the code.', { timestamp }),
    user('Thanks'),
  ]);
  const [session] = sessionsOf(claudeCode, jsonl('a.jsonl', records));

  expect(promptsOf(session)).toEqual(['/audit', undefined, 'Thanks']);
});

it('keeps tokens by model and day, with subagents apart and compactions included', () => {
  const usage = { input_tokens: 1, output_tokens: 2 };
  const compacted = { ...usage, iterations: [{ type: 'compaction', input_tokens: 100, output_tokens: 10 }] };
  const nextDay = { timestamp: '2026-03-05T00:00:00.000Z' };
  const records = [
    ...chain([
      user('Go'),
      assistant('a', { usage }),
      user('On', nextDay),
      { ...assistant('b', { usage: compacted }), ...nextDay },
    ]),
    ...log.sidechain('x', [user('Look'), assistant('c', { usage })]),
    ...log.sidechain('acompact-1', [user('Sum up'), assistant('d', { usage })]),
  ];
  const [{ turns, usageByModel }] = sessionsOf(claudeCode, jsonl('a.jsonl', records));

  expect(usageByModel.map(({ day, subagent, input }) => [day, subagent, input])).toEqual([
    ['2026-03-04', undefined, 2],
    ['2026-03-04', true, 1],
    ['2026-03-05', undefined, 101],
  ]);
  expect(turns.flatMap((turn) => turn.usage)).toEqual(usageByModel);
});

describe('Codex threads', () => {
  const task = (number) => event('task_started', { turn_id: `019c0000-${number}-7000-8000-000000000000` });
  const thread = (id, records, meta) => jsonl(`rollout-${id}.jsonl`, rollout(records, { id, ...meta }));

  it('that are forks have only their own turns', () => {
    const origin = thread(threadId, [task(1001), ask('Go')]);
    const fork = thread('fork', [task(1001), ask('Go'), task(2001), ask('Go')], { forked_from_id: threadId, start: 9 });

    expect(codex.detect(fork)).toContain(threadId);
    expect(sessionsOf(codex, fork, origin)[1]).toMatchObject({
      turns: [{ number: 2, prompt: { text: 'Go' } }],
      continues: [threadId],
      movedAnchors: { t1: `${threadId}#t1` },
    });
  });

  it("tie a subagent's own subagent to the root", () => {
    const grandchild = thread('grandchild', [ask('Count')], { parent_thread_id: 'child', session_id: threadId });

    expect(codex.read([grandchild]).sessions).toMatchObject([{ parentId: 'child', rootId: threadId }]);
  });

  const name = (id, thread_name) => `${JSON.stringify({ id, thread_name })}\n`;
  const home = () =>
    temporaryFolder({
      '.codex/sessions/2026/rollout-a.jsonl': thread('a', [ask('Go')]).text,
      '.codex/archived_sessions/rollout-b.jsonl': thread('b', [ask('Go')]).text,
      '.codex/session_index.jsonl': name('a', 'Old') + name('a', 'Rye') + name('b', 'Spelt') + name('c', 'a'),
      '.codex/history.jsonl': '{"session_id":"a","text":"Go"}\n',
      '.codex/auth.json': '{}',
    });
  const open = (path) => archiveOf({}, JSON.stringify({ sources: [path] }));

  it("are read from Codex's whole folder, archived ones too, and nothing else in it is", async () => {
    const { archive } = await open(join(home(), '.codex'));

    expect(idsOf(archive).map((id) => archive.load(id).title)).toEqual(['Rye', 'Spelt']);
    expect(archive.report()).toMatchObject({ problems: [], skipped: [] });
  });

  it('have their latest names when only the folder of logs is named', async () => {
    const folder = home();
    const { archive, root } = await open(join(folder, '.codex/sessions'));
    expect(archive.summaries()).toMatchObject([{ id: 'a', title: 'Rye' }]);

    writeFiles(folder, { '.codex/session_index.jsonl': name('a', 'Barley') });
    expect((await reopen(root)).summaries()).toMatchObject([{ title: 'Barley' }]);
  });
});

it('never takes saved tool output for a transcript, and says nothing of warm-ups and empty logs', async () => {
  const { archive } = await archiveOf({
    [`content/${sessionId}/tool-results/a.txt`]: jsonl('', rollout([ask('Go')])).text,
    [`content/${sessionId}/tool-results/page.jpg`]: 'picture',
    'content/agent-x.jsonl': jsonl('', log.sidechain('x', [user('Warmup')])).text,
    'content/empty.jsonl': '',
  });

  expect(idsOf(archive)).toEqual([]);
  expect(archive.report()).toMatchObject({ problems: [], skipped: [] });
});
