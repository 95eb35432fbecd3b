// Installs Threadpress as users do. It needs the npm registry, so it runs apart from the rest: `npm run test:install`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { removeTemporaryFolders, temporaryFolder } from '../support/files.ts';
import { shellCall, specStory } from '../support/transcripts.ts';

const repository = join(import.meta.dirname, '../..');
const transcripts = join(repository, 'tests/fixtures/specstory');

// `npm run` puts this clone's tools first on PATH, perhaps with a fetched Node. Users start from the system's.
const PATH = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
const env = { ...process.env, PATH: PATH.join(delimiter), XDG_CACHE_HOME: temporaryFolder() };

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
const install = (cwd, ...args) => run(cwd, 'npm', 'install', '--prefix', '.', '--no-audit', '--no-fund', ...args);
const threadpress = (cwd, ...args) => run(cwd, join(cwd, 'node_modules/.bin/threadpress'), ...args);

/** A folder's time shows even a file that was made in it and deleted again. */
function stateOf(folder) {
  return ['.', ...readdirSync(folder, { recursive: true })].map((path) => [
    path,
    lstatSync(join(folder, path)).mtimeMs,
  ]);
}

function assertPublished(site) {
  const sessions = JSON.parse(readFileSync(join(site, 'dist/sessions.json'), 'utf8'));
  assert.ok(sessions.length > 10);
  for (const { id } of sessions) assert.ok(existsSync(join(site, 'dist/s', id, 'index.html')), id);
}

function installAndBuild(source) {
  const site = temporaryFolder();
  install(site, source);
  const installed = stateOf(join(site, 'node_modules'));

  threadpress(site, 'build', transcripts);
  assertPublished(site);
  assert.deepEqual(stateOf(join(site, 'node_modules')), installed);
  return site;
}

after(removeTemporaryFolders);

test("from npm pack's file it builds a site, and writes nothing where it is installed", async (context) => {
  const packed = temporaryFolder();
  run(repository, 'npm', 'pack', '--pack-destination', packed);
  const site = installAndBuild(join(packed, readdirSync(packed)[0]));

  await context.test('and reads and renders a large archive in worker threads', () => {
    const output = 'one more line of output\n'.repeat(40_000);
    const sessions = Array.from({ length: 30 }, (_, n) => [
      `${n}.md`,
      specStory(`s${n}`, [['Run', shellCall('run', output)]]),
    ]);
    const root = temporaryFolder({
      ...Object.fromEntries(sessions.map(([name, text]) => [`content/${name}`, text])),
      'count.cjs': "process.on('worker', () => console.log('A thread started.'));",
    });

    const stdout = run(
      root,
      process.execPath,
      '--require',
      join(root, 'count.cjs'),
      join(site, 'node_modules/.bin/threadpress'),
      'build',
    );
    assert.ok(stdout.match(/A thread started/g).length >= 2);
    assertPublished(root);
  });

  await context.test("and init's workflow builds that site elsewhere, with the file gone", () => {
    threadpress(site, 'init');
    install(site);
    threadpress(site, 'add', transcripts, '--author', 'Ada');
    rmSync(packed, { recursive: true });

    const runner = temporaryFolder();
    run(site, 'git', 'init');
    run(site, 'git', 'add', '--all');
    run(site, 'git', 'checkout-index', '--all', `--prefix=${runner}/`);

    const workflow = readFileSync(join(runner, '.github/workflows/threadpress.yml'), 'utf8');
    for (const [, step] of workflow.matchAll(/- run: (.*)/g)) run(runner, 'sh', '-c', step);
    assertPublished(runner);
  });
});

test('from a local git URL it builds a site, and writes nothing where it is installed', () => {
  installAndBuild(`git+${pathToFileURL(repository).href.replace(/\/$/, '')}`);
});
