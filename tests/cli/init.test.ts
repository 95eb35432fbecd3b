import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadOptions } from '../../src/options/load.ts';
import { writeFiles } from '../support/files.ts';
import { commitAll, git, siteWith, startRepository } from './support.ts';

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
  const manifest = { scripts: { build: 'make' }, devDependencies: { threadpress: 'git+https://example.com/t.git' } };
  const files = { 'threadpress.config.mjs': 'export default {};', [workflow]: 'name: Mine', '.gitignore': '*.log' };
  const { root, run } = siteWith({ ...files, 'package.json': JSON.stringify(manifest) });

  expect(await run('init', '--public')).toMatchObject({ code: 1, stderr: expect.stringContaining('was edited') });
  expect(JSON.parse(read(root, 'package.json'))).toMatchObject(manifest);
  expect(read(root, workflow)).toBe('name: Mine');
  expect(read(root, 'threadpress.config.mjs')).toBe('export default {};');
  expect(read(root, '.gitignore')).toMatch(/^\*\.log\n\/node_modules/);
});
