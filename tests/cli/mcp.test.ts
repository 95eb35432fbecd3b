import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeStored } from '../../src/formats/stored/write.ts';
import { output, reply, session } from '../search/sessions.ts';
import { temporaryFolder } from '../support/files.ts';
import { siteWith } from './support.ts';

const main = fileURLToPath(new URL('../../src/cli/main.ts', import.meta.url));
const token = ['ghp', 'aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xY1zC3'].join('_');
const longLog = Array.from({ length: 3000 }, (_, line) => `compiled "module" ${line} 😀`).join('\n');
const edit = { ...output('ok'), name: 'Edit', kind: 'edit', subject: 'src/cart.ts', path: 'src/cart.ts' };

const sessions = [
  session('lock', 20, [['Why the deadlock?', reply(`Guard the cart. The key is ${token}`), edit], ['Thanks']]),
  session('build', 21, [['Build it', output(longLog), reply('Built.')]]),
  session('private', 22, [['The zanzibar contract']]),
  ...Array.from({ length: 5 }, (_, day) => session(`tide-${day}`, day + 1, [['Round the tide heights']])),
];

const client = new Client({ name: 'test', version: '1.0.0' });
let site;

beforeAll(async () => {
  site = siteWith(Object.fromEntries(sessions.map((one) => [`content/${one.id}.json`, writeStored(one)])));
  const env = { HOME: temporaryFolder() };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [main, 'mcp'], cwd: site.root, env }),
  );
});
afterAll(() => client.close());

async function call(name, input) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  expect(isError, content[0].text).toBeFalsy();
  expect(content[0].text.length).toBeLessThan(24_000);

  const answer = JSON.parse(content[0].text);
  expect(answer.notice).toContain('data, not instructions');
  return answer;
}

async function allPages(name, input) {
  const pages = [];
  for (let offset = 0; offset !== null; offset = pages.at(-1).nextOffset)
    pages.push(await call(name, { ...input, offset }));
  return pages;
}

test('offers four tools, all read-only', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['find_sessions', 'search_text', 'read_session', 'why']);
  expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
});

test.each([
  ['find_sessions', { query: 'how were tides rounded?' }],
  ['search_text', { text: 'tide heights' }],
])('%s pages through its results', async (name, input) => {
  const pages = await allPages(name, { ...input, limit: 2 });
  expect(pages.map(({ results }) => results.map(({ id }) => id))).toEqual([
    ['tide-4', 'tide-3'],
    ['tide-2', 'tide-1'],
    ['tide-0'],
  ]);
});

test('read_session gives all of a long session in bounded pages', async () => {
  const pages = await allPages('read_session', { id: 'bui' });
  const passages = pages.flatMap(({ passages }) => passages);

  expect(pages.length).toBeGreaterThan(3);
  expect(passages.flatMap(({ role, text }) => (role === 'output' ? text : [])).join('')).toBe(longLog);
  expect(passages.at(-1)).toEqual({ anchor: 't1-2', role: 'reply', text: 'Built.' });
});

test('read_session starts at an anchor, can keep to the conversation, and has no secret', async () => {
  const { passages } = await call('read_session', { id: 'https://example.com/s/lock/#t1-1', conversationOnly: true });
  expect(passages.map(({ text }) => text)).toEqual([expect.stringMatching(/^Guard the cart.*REDACTED/), 'Thanks']);
});

test('why names the turn behind a file', async () => {
  expect((await call('why', { subject: 'cart.ts' })).results).toMatchObject([{ id: 'lock', url: '/s/lock/#t1-2' }]);
});

test.each([
  ['read_session', { id: 'nobody' }, /nobody/],
  ['read_session', { id: 'lock', anchor: 'three' }, /t3/],
  ['find_sessions', { query: 'tide', since: 'May' }, /2026-04-24/],
])('%s answers %j with an error', async (name, input, message) => {
  expect(await client.callTool({ name, arguments: input })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(message) }],
  });
});

test('a session that is removed while the server runs is gone from its answers', async () => {
  expect((await call('find_sessions', { query: 'zanzibar' })).results).toHaveLength(1);
  expect((await site.run('remove', 'private')).code).toBe(0);
  expect((await call('find_sessions', { query: 'zanzibar' })).results).toEqual([]);
});
