import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRetractions } from '../../src/archive/records/retractions.ts';
import { readFiles, temporaryFolder, writeFiles } from '../support/files.ts';
import { csm, filesHolding, pantryLog, siteWith } from '../cli/support.ts';

const records = csm({ id: 'jam-1' }, { id: 'oops-1', input: 'Salaries of the quince team', meta: { cwd: '/srv/pay' } });

test('a removed session leaves the content and the cache, and no later add brings it back', async () => {
  const { root, run, json } = siteWith();
  const source = temporaryFolder({ 'day.jsonl': records });
  await run('add', source, '--author', 'Ada');
  await run('build', '--out', join(temporaryFolder(), 'site'));
  expect(filesHolding(join(root, '.threadpress'), 'quince')).not.toEqual([]);

  const { stdout } = await run('remove', 'oops');
  expect(stdout).toMatch(/next build[^]*git history[^]*already pushed/);
  expect(filesHolding(root, 'quince')).toEqual([]);
  expect([...readFiles(join(root, '.threadpress')).keys()].filter((path) => /^(?!archive)\w/.test(path))).toEqual([]);
  expect(existsSync(join(root, 'content/ada/pay'))).toBe(false);

  await run('add', source, '--author', 'Bo');
  expect(filesHolding(root, 'quince')).toEqual([]);

  await run('remove', 'oops', '--undo');
  await run('add', source, '--author', 'Bo');
  expect(await json('list')).toHaveLength(2);
});

test('a transcript that add did not store is kept and named, and no longer published', async () => {
  const { root, run, json } = siteWith({ 'content/day.jsonl': records });

  expect((await run('remove', 'oops-1')).stdout).toContain('content/day.jsonl');
  expect(filesHolding(root, 'quince')).toEqual(['content/day.jsonl']);
  expect(await json('list')).toMatchObject([{ id: 'jam-1' }]);
  expect(await run('remove', 'oops-1')).toMatchObject({ code: 0 });
});

test('removing the last session empties the site', async () => {
  const { root, run } = siteWith();
  await run('add', temporaryFolder({ 'day.jsonl': csm({ id: 'oops-1' }) }));
  await run('remove', 'oops');

  expect(await run('build')).toMatchObject({ code: 0 });
  expect(readFiles(join(root, 'dist')).get('sessions.json').toString().trim()).toBe('[]');
});

test('a session that repeats the removed turns is named', async () => {
  const { run } = siteWith({
    'content/a.jsonl': pantryLog('first', ['Salaries']),
    'content/b.jsonl': pantryLog('resumed', ['Salaries', 'Go on']),
    'content/c.jsonl': pantryLog('unrelated', ['Jars']),
  });

  expect((await run('remove', 'first')).stdout.match(/session \w+, which repeats/g)).toEqual([
    'session resumed, which repeats',
  ]);
});

test('a session that the options exclude can be removed', async () => {
  const options = 'export default { exclude: { projects: ["pay"] } };';
  const { run } = siteWith({ 'content/day.jsonl': records, 'threadpress.config.mjs': options });

  expect((await run('remove', 'oops')).stdout).toMatch(/Retracted oops-1[^]*content\/day.jsonl/);
});

test("someone's own folder is not taken for a cache", async () => {
  const { root, run } = siteWith({ 'content/day.jsonl': records, 'mine/pages/index.astro': 'x' });

  expect(await run('remove', 'oops', '--cache', 'mine')).toMatchObject({ code: 1 });
  expect(await run('build', '--cache', 'mine')).toMatchObject({ code: 1 });
  expect([...readFiles(join(root, 'mine')).keys()]).toEqual(['pages/index.astro']);
});

test.each([
  ['threadpress.config.mjs', 'export default { exclude: { ids: ["oops-1"] } };'],
  ['content/.threadpress/removed/oops-1.json', '{"version":1,"id":"oops-1"}'],
])("a change to %s reaches the hook's cache and an ended preview", async (path, text) => {
  const { root, run } = siteWith({ 'content/day.jsonl': csm({ id: 'jam-1' }) });
  await run('list');
  await run('hook', 'post-commit', '--run', '--source', temporaryFolder({ 'day.jsonl': records }));
  writeFiles(root, { '.threadpress/dev/1@elsewhere/site/index.html': 'quince' });
  expect(filesHolding(join(root, '.threadpress/hook'), 'quince')).not.toEqual([]);

  writeFiles(root, { [path]: text });
  await run('list');
  expect(filesHolding(root, 'quince')).toEqual([]);
});

test('one wrong id stops the removal of all', async () => {
  const { root, run } = siteWith({ 'content/day.jsonl': records });

  expect(await run('remove', 'oops-1', 'nothing')).toMatchObject({ code: 1 });
  expect(readRetractions(root).size).toBe(0);
});

test.each([
  ['', 'is damaged'],
  ['{"version":1}', 'is damaged'],
  ['{"version":3,"id":"a"}', 'later Threadpress'],
])('the retraction %j stops a command rather than being passed over', (text, message) => {
  expect(() => readRetractions(temporaryFolder({ 'content/.threadpress/removed/a.json': text }))).toThrow(message);
});

test('a retraction survives an editor', () => {
  const root = temporaryFolder({ 'content/.threadpress/removed/a.json': '\ufeff{\r\n"version": 1, "id": "a"}\r\n' });
  expect(readRetractions(root)).toEqual(new Set(['a']));
});
