import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderName } from '../../src/team/store-session.ts';
import { runCli } from '../support/cli.ts';
import { readFiles, temporaryFolder, writeFiles } from '../support/files.ts';
import { fakeToken, specStory, thought } from '../support/transcripts.ts';
import { pantryLog, commitAll, csm, filesHolding, git, siteWith, startRepository } from '../cli/support.ts';

const logOf = (...prompts) => temporaryFolder({ 'log.jsonl': pantryLog('kiln-1', prompts) });
const contentOf = (root) => [...readFiles(join(root, 'content')).keys()];
const stored = (root, path = 'ada/pantry/kiln-1.json') => JSON.parse(readFileSync(join(root, 'content', path), 'utf8'));

test('add stores a session redacted under its author and project, and leaves the source alone', async () => {
  const { root, run, json } = siteWith();
  const source = logOf(`Deploy with ${fakeToken}`);
  const before = readFiles(source);
  startRepository(root, 'Ada Park');

  expect(await run('add', source)).toMatchObject({ code: 0, stderr: expect.stringContaining('1 added') });
  expect(contentOf(root)).toEqual(['ada-park/pantry/kiln-1.json']);
  expect(await json('list')).toMatchObject([{ id: 'kiln-1', author: 'Ada Park', provider: 'Claude Code' }]);
  expect(filesHolding(root, fakeToken)).toEqual([]);
  expect(readFiles(source)).toEqual(before);
  expect((await run('add', source)).stderr).toContain('Nothing has changed');
  expect((await run('add', source, '--since', '2020-01-01')).stderr).toContain('0 added, 0 updated, 1 unchanged');
});

test('a dry run writes nothing, and --only picks a project', async () => {
  const { root, run } = siteWith();
  const source = temporaryFolder({ 'day.jsonl': csm({ id: 'a' }, { id: 'b', meta: { cwd: '/srv/diary' } }) });

  const { stdout } = await run('add', source, '--dry-run', '--only', 'pantry');
  expect(stdout).toBe('added    content/unknown/pantry/a.json  Count the jars\n');
  expect(readFiles(root).size).toBe(0);
});

test('a grown session is updated wherever it lies, and a shorter copy changes nothing', async () => {
  const { root, run } = siteWith();
  await run('add', logOf('One'), '--author', 'Ada');
  mkdirSync(join(root, 'content/best'));
  renameSync(join(root, 'content/ada/pantry/kiln-1.json'), join(root, 'content/best/kiln.json'));

  await run('add', logOf('One', 'Two'), '--author', 'Bo');
  expect(contentOf(root)).toEqual(['best/kiln.json']);
  expect(stored(root, 'best/kiln.json')).toMatchObject({ author: 'Ada', turns: [{ number: 1 }, { number: 2 }] });

  const grown = readFiles(join(root, 'content'));
  await run('add', logOf('One'), '--author', 'Ada');
  expect(readFiles(join(root, 'content'))).toEqual(grown);
});

test('a new redaction rule reaches what was stored before it', async () => {
  const { root, run } = siteWith();
  const source = logOf('Ship order ACME-12345678901234567890123 today');
  await run('add', source, '--author', 'Ada');

  writeFiles(root, { 'threadpress.config.mjs': 'export default { redact: { patterns: [/ACME-\\d+/] } };' });
  await run('add', source, '--author', 'Ada');
  expect(filesHolding(join(root, 'content'), 'ACME-1')).toEqual([]);
  expect(stored(root).turns).toHaveLength(1);
});

test('adding content/ applies new rules to every stored copy', async () => {
  const { root, run } = siteWith();
  await run('add', temporaryFolder({ 'a.md': specStory('kiln-1', [['Ship ACME-1', thought('quince'), 'Sent.']]) }));
  writeFiles(root, {
    'content/kiln-1@bo.json': readFileSync(join(root, 'content/unknown/unknown/kiln-1.json')),
    'threadpress.config.mjs': 'export default { redact: { patterns: [/ACME-\\d+/] }, publish: { thinking: false } };',
  });

  expect((await run('add', 'content')).stderr).toContain('1 updated');
  expect([filesHolding(root, 'ACME-1'), filesHolding(root, 'quince')]).toEqual([[], []]);
  expect(contentOf(root)).toHaveLength(2);
});

test('a stored word that a later turn shows to be a password goes, also from a turn that was rewound', async () => {
  const { root, run } = siteWith();
  const password = ['Zq7vLm2Rt9', 'xKp4Wn8Bd3Hs6Yc'].join('');
  await run('add', logOf(`Try ${password}`, `Once more, ${password}`), '--author', 'Ada');
  await run('add', logOf(`Try ${password}`, `Set DB_PASSWORD=${password}`), '--author', 'Ada');

  expect(filesHolding(root, password)).toEqual([]);
  expect(stored(root).turns).toHaveLength(3);
});

test('a stored session whose source comes to match an exclusion is retracted', async () => {
  const { root, run } = siteWith({ 'threadpress.config.mjs': 'export default { exclude: { patterns: ["Hush"] } };' });
  await run('add', logOf('Pick the quince'));

  await run('add', logOf('Pick the quince', 'Hush'), '--dry-run');
  expect(filesHolding(root, 'quince')).toHaveLength(1);
  expect((await run('add', logOf('Pick the quince', 'Hush'))).stdout).toContain('Retracted kiln-1');
  expect(filesHolding(root, 'quince')).toEqual([]);
});

test("in a subfolder, the site's rules and content/ are used", async () => {
  const { root } = siteWith({
    'threadpress.config.mjs': 'export default { exclude: { ids: ["b"] } };',
    'logs/day.jsonl': csm({ id: 'a' }, { id: 'b' }),
  });

  await runCli(['add', '.'], { cwd: join(root, 'logs') });
  expect(contentOf(root)).toEqual(['unknown/pantry/a.json']);
});

test('--only takes subfolders too, and names the projects when it matches nothing', async () => {
  const { run } = siteWith({ 'day.jsonl': csm({ id: 'a', meta: { cwd: '/srv/pantry/api' } }) });

  expect((await run('add', 'day.jsonl', '--only', 'pantry')).stderr).toContain('1 added');
  expect(await run('add', 'day.jsonl', '--only', 'pnatry')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Found: api'),
  });
});

test('the same add is done again once its source or a stored file has changed', async () => {
  const { root, run } = siteWith();
  const source = logOf('One');
  await run('add', source);

  writeFiles(source, { 'log.jsonl': pantryLog('kiln-1', ['One', 'Two']) });
  expect((await run('add', source)).stderr).toContain('1 updated');
  rmSync(join(root, 'content'), { recursive: true });
  expect((await run('add', source)).stderr).toContain('1 added');
});

test.each([
  ['damaged', (text) => text.slice(0, -40)],
  ['from a later version', (text) => text.replace('"version": 2', '"version": 99')],
])('a stored file that is %s is not overwritten', async (_, change) => {
  const { root, run } = siteWith();
  const path = join(root, 'content/ada/pantry/kiln-1.json');
  await run('add', logOf('One', 'Two'), '--author', 'Ada');
  const changed = change(readFileSync(path, 'utf8'));
  writeFileSync(path, changed);

  expect(await run('add', logOf('One'), '--author', 'Ada')).toMatchObject({ code: 1 });
  expect(readFileSync(path, 'utf8')).toBe(changed);
});

test("two people's adds, tags and removals merge in git, even of one session", async () => {
  const [ada, bo] = [siteWith(), siteWith()];
  const shared = logOf('One');
  const others = temporaryFolder({ 'day.jsonl': csm({ id: 'jam-1' }) });
  startRepository(shared, 'Ada');
  commitAll(shared);

  startRepository(ada.root, 'Ada');
  await ada.run('add', shared, others);
  commitAll(ada.root);
  git(bo.root, 'clone', ada.root, '.');
  startRepository(bo.root, 'Bo');

  for (const [person, prompts] of [
    [ada, ['One', 'Two', 'Three']],
    [bo, ['One', 'Two']],
  ]) {
    writeFiles(shared, { 'log.jsonl': pantryLog('kiln-1', prompts) });
    await person.run('add', shared);
    await person.run('tag', 'kiln', '--key', 'seen', '--value', String(prompts.length));
    await person.run('remove', 'jam');
    commitAll(person.root);
  }

  git(bo.root, 'pull', '--no-rebase', '--no-edit');
  expect(await bo.json('list')).toMatchObject([{ author: 'Ada', counts: { prompts: 3 }, tags: { seen: '2' } }]);
});

test.each([
  ['../../etc', 'etc'],
  ['.git', 'git'],
  ['Pages', 'pages_'],
  ['node_modules', 'node_modules_'],
  ['CON', 'con_'],
  ['Zoe\u0308 O’Neil', 'zoë-o-neil'],
  ['///', 'unknown'],
])('the name %s becomes the folder %s', (name, folder) => {
  expect(folderName(name)).toBe(folder);
});
