import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isSupported } from '../../scripts/node.js';
import { temporaryFolder, writeFiles } from '../support/files.ts';

// Stands in for micromamba, and gives a "Node 24" that is the Node running these tests.
const fetching = `#!/bin/sh
[ "$1" = create ] || exit 0
echo "$@"
/bin/mkdir -p "$5/bin" && /bin/ln -s '${process.execPath}' "$5/bin/node"
`;

/** A copy of the launcher whose CLI is `main`, started by a Node that says it is version 20. */
function onNode20({ micromamba, main = 'console.log(process.argv.slice(2)); process.exitCode = 7;' }) {
  const root = temporaryFolder({
    'package.json': '{ "type": "module" }',
    'lib/cli-main.js': main,
    'old.cjs': "Object.defineProperty(process.versions, 'node', { value: '20.20.2' });",
    ...(micromamba && { 'path/micromamba': micromamba }),
  });
  for (const path of ['bin', 'scripts/node.js']) cpSync(path, join(root, path), { recursive: true });
  if (micromamba) chmodSync(join(root, 'path/micromamba'), 0o755);

  const options = { cwd: root, encoding: 'utf8', env: { PATH: join(root, 'path'), HOME: root } };
  const start = (how, ...args) => how(process.execPath, ['--require', './old.cjs', ...args], options);
  return { root, start, run: (...args) => start(spawnSync, 'bin/threadpress.js', ...args) };
}

test('Node is supported from the version that Astro needs', () => {
  const versions = ['20.30.9', '22.9.9', '22.23.3', '22.23.4', '22.100.0', '24.0.0'];
  expect(versions.filter((version) => isSupported(version))).toEqual(['22.23.4', '22.100.0', '24.0.0']);
});

test('an old Node with no micromamba stops with the version needed', () => {
  expect(onNode20({}).run()).toMatchObject({ status: 1, stderr: expect.stringContaining('needs Node 22.23.4') });
});

test('Node 24 is fetched once, off standard output, and the arguments and exit code pass through', () => {
  const { run } = onNode20({ micromamba: fetching });

  expect(run('a b')).toMatchObject({
    status: 7,
    stdout: "[ 'a b' ]\n",
    stderr: expect.stringContaining('conda-forge nodejs=24'),
  });
  expect(run()).toMatchObject({ status: 7, stderr: '' });
});

test('a failed fetch leaves nothing behind, and the next run tries again', () => {
  const { root, run } = onNode20({ micromamba: `${fetching}exit 1` });
  expect(run().status).toBe(1);
  expect(readdirSync(join(root, '.cache/threadpress'))).toEqual([]);

  writeFiles(root, { 'path/micromamba': fetching });
  expect(run().status).toBe(7);
});

test('nothing is run from a folder that others can write to', () => {
  const { root, run } = onNode20({ micromamba: fetching });
  mkdirSync(join(root, '.cache/threadpress'), { recursive: true });
  chmodSync(join(root, '.cache/threadpress'), 0o777);

  expect(run()).toMatchObject({ status: 1, stderr: expect.stringContaining('XDG_CACHE_HOME') });
});

test('a signal reaches the command, and ends the launcher too', async () => {
  const { start } = onNode20({ micromamba: fetching, main: 'console.log(process.pid); setTimeout(() => {}, 60_000);' });
  const launcher = start(spawn, 'bin/threadpress.js');
  const [pid] = await once(launcher.stdout, 'data');
  launcher.kill('SIGTERM');

  expect(await once(launcher, 'exit')).toEqual([null, 'SIGTERM']);
  expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH');
});

test("a clone's install links the fetched Node for npm run, and only on an old Node", () => {
  const { root, start } = onNode20({ micromamba: fetching });
  const link = join(root, 'node_modules/.bin/node');

  spawnSync(process.execPath, ['scripts/node.js'], { cwd: root });
  expect(existsSync(link)).toBe(false);
  start(spawnSync, 'scripts/node.js');
  expect(realpathSync(link)).toBe(realpathSync(process.execPath));
});
