import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadOptions } from '../../src/options/load.ts';
import { writeFiles } from '../support/files.ts';
import { commitAll, filesHolding, git, siteWith, startRepository } from './support.ts';

const read = (root, path) => readFileSync(join(root, path), 'utf8');
const workflow = '.github/workflows/threadpress.yml';

test('init makes a site that carries its own Threadpress, and deploys only when made public', async () => {
  const { root, run } = siteWith();
  await run('init', '--title', `Acme's "best"`);

  const { threadpress } = JSON.parse(read(root, 'package.json')).dependencies;
  expect(threadpress).toMatch(/^file:vendor\/threadpress-.+\.tgz$/);
  expect(existsSync(join(root, threadpress.slice('file:'.length)))).toBe(true);
  expect((await loadOptions({ site: root })).title).toBe(`Acme's "best"`);
  expect(read(root, workflow)).toContain('actions/cache');
  expect(read(root, workflow)).not.toContain('pages');

  await run('init', '--public');
  expect(read(root, workflow)).toContain('actions/deploy-pages');

  writeFiles(root, { 'content/.threadpress/removed/a.json': '' });
  writeFiles(root, { '.threadpress/cached': '', 'dist/index.html': '' });
  startRepository(root, 'Ada');
  commitAll(root);
  expect(git(root, 'ls-files', '*.threadpress/*', 'dist')).toBe('content/.threadpress/removed/a.json');
});

test('init keeps what is there', async () => {
  const manifest = { name: 'mine', scripts: { build: 'make' }, devDependencies: { threadpress: '^0.2.0' } };
  const files = { 'threadpress.config.mjs': 'export default {};', [workflow]: 'name: Mine', '.gitignore': '*.log' };
  const { root, run } = siteWith({ ...files, 'package.json': JSON.stringify(manifest) });

  expect(await run('init', '--public')).toMatchObject({ code: 1, stderr: expect.stringContaining('was edited') });
  expect(await run('init')).toMatchObject({ code: 0 });
  expect(JSON.parse(read(root, 'package.json'))).toMatchObject(manifest);
  expect(read(root, workflow)).toBe('name: Mine');
  expect(read(root, 'threadpress.config.mjs')).toBe('export default {};');
  expect(read(root, '.gitignore')).toMatch(/^\*\.log\n\/node_modules/);
});

test('init --encrypt upgrades a released site: a password in no file, no cache in CI, and no git dependency', async () => {
  const { root, run } = siteWith({
    'threadpress.config.mjs': 'export default { title: "Acme" };',
    'package.json': JSON.stringify({ dependencies: { threadpress: 'git+https://example.com/t.git' } }),
    [workflow]: read(import.meta.dirname, '../fixtures/workflow-0.1.0.yml'),
  });
  const { stdout } = await run('init', '--encrypt');
  const [, password] = /^THREADPRESS_PASSWORD=(\S{23})$/m.exec(stdout);

  expect(filesHolding(root, password)).toEqual([]);
  expect(await loadOptions({ site: root })).toMatchObject({ title: 'Acme', encrypt: true });
  expect(read(root, workflow)).toContain('secrets.THREADPRESS_PASSWORD');
  expect(read(root, workflow)).not.toMatch(/actions\/(cache|upload-artifact)/);
  expect(JSON.parse(read(root, 'package.json'))).toMatchObject({
    name: expect.stringMatching(/^threadpress-test-/),
    dependencies: { threadpress: expect.stringMatching(/^file:vendor/) },
  });

  await run('init');
  expect(read(root, workflow)).toContain('secrets.THREADPRESS_PASSWORD');
});
