import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chain, event, jsonl, user } from '../formats/native-logs.ts';
import { readFiles, writeFiles } from '../support/files.ts';
import { csmLine, shellCall, specStory, thought } from '../support/transcripts.ts';
import { archiveOf, idsOf, reopen } from './support.ts';

const cached = (root) => Buffer.concat([...readFiles(join(root, '.threadpress')).values()]).toString();

test('sessions are left out by id, project or pattern, and are not cached', async () => {
  const lines = [
    csmLine('kept'),
    csmLine('by-id', { output: 'quince' }),
    csmLine('by-project', { output: 'quince', meta: { cwd: '/srv/payroll' } }),
    csmLine('by-text', { output: 'quince (draft)' }),
    csmLine('by-pattern', { input: 'The Merger', output: 'quince' }),
  ];
  const exclude = `{ ids: ['by-id'], projects: ['payroll'], patterns: ['(draft)', /merger/gi] }`;
  const { archive, root } = await archiveOf({ 'content/day.jsonl': lines.join('') }, `{ exclude: ${exclude} }`);

  expect([idsOf(archive), archive.report().excluded]).toEqual([['kept'], 4]);
  expect(cached(root)).not.toContain('quince');
});

test('without thinking and tool output, the other blocks keep their places', async () => {
  const story = specStory('one', [['Count them', thought('quince'), shellCall('wc -l jars', 'medlar'), 'Twelve.']]);
  const { archive, root } = await archiveOf(
    { 'content/one.md': story },
    '{ publish: { thinking: false, toolOutput: false } }',
  );

  expect(archive.load('one').turns[0].blocks).toMatchObject([
    { type: 'omitted' },
    { subject: 'wc -l jars', output: [] },
    { text: 'Twelve.' },
  ]);
  expect(cached(root)).not.toMatch(/quince|medlar/);
});

test('a project is left out with its subfolders and worktrees', async () => {
  const folders = [
    '/home/kim/payroll/api',
    'C:\\Payroll\\.claude\\worktrees\\tax',
    '/srv/payrolls/.claude/worktrees/tax',
  ];
  const files = {
    'content/day.jsonl': folders.map((cwd, index) => csmLine(`s${index}`, { meta: { cwd } })).join(''),
    'content/payroll/api/.specstory/history/a.md': specStory('story', [['One', 'Yes']]),
  };
  const { archive } = await archiveOf(
    files,
    `{ exclude: { projects: ['payroll'] }, redact: { patterns: [/payroll\\b/] } }`,
  );

  expect(archive.summaries()).toMatchObject([{ id: 's2', project: 'payrolls' }]);
});

test('a password that only left-out output gives away is still removed, and counted only where it is shown', async () => {
  const password = ['Zq7vLm2Rt9', 'xKp4Wn8Bd3'].join('');
  const story = specStory('one', [['Log in', shellCall('cat .env', `DB_PASSWORD=${password}`), `Used ${password}.`]]);
  const { archive, root } = await archiveOf({ 'content/one.md': story }, '{ publish: { toolOutput: false } }');

  expect(cached(root)).not.toContain(password);
  expect(archive.report().findings).toEqual([{ id: 'one', kind: 'password', anchor: 't1-2', count: 1 }]);
});

test('without tool output, what hooks, commands, tasks and the editor printed goes too', async () => {
  const log = chain([
    user('Go'),
    { type: 'system', content: 'PostToolUse hook: quince' },
    user('<local-command-stderr>quince</local-command-stderr>'),
    user('<task-notification><result>quince</result></task-notification>'),
  ]);
  const files = {
    'content/log.jsonl': jsonl('', log).text,
    'content/one.md': specStory('one', [['Look\n<ide_selection>quince</ide_selection>', 'Seen.']]),
  };

  expect(cached((await archiveOf(files)).root).match(/quince/g)).toHaveLength(4);
  expect(cached((await archiveOf(files, '{ publish: { toolOutput: false } }')).root)).not.toContain('quince');
});

test("a retraction covers a Codex subagent whose parent's file is gone", async () => {
  const source = { subagent: { thread_spawn: { parent_thread_id: 'parent' } } };
  const records = [
    { type: 'session_meta', payload: { id: 'child', source } },
    event('user_message', { message: 'Look' }),
  ];
  const { archive, root } = await archiveOf({ 'content/rollout.jsonl': jsonl('', records).text });
  expect(idsOf(archive)).toEqual(['child']);

  writeFiles(root, { 'content/.threadpress/removed/parent.json': '{"version":1,"id":"parent"}' });
  expect(idsOf(await reopen(root))).toEqual([]);
});

test.each([
  ['{ titel: "x" }', /Unrecognized key: "titel"/],
  ['{ publish: { thinking: "no" } }', /publish.thinking: .*expected boolean/],
  ['{ siteUrl: "example.com" }', /siteUrl: expected an address/],
  ['{ base: "../x" }', /base: expected a URL path/],
  ['{ oops', /cannot be loaded/],
])('the options %s are refused by name', async (options, message) => {
  await expect(archiveOf({ 'content/day.jsonl': csmLine('one') }, options)).rejects.toThrow(message);
});
