import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test, vi } from 'vitest';
import { setTag } from '../../src/team/edit.ts';
import { runCli, startCli } from '../support/cli.ts';
import { readFiles, temporaryFolder } from '../support/files.ts';
import { csmLine } from '../support/transcripts.ts';
import { log, teamSite } from './support.ts';

const main = fileURLToPath(new URL('../../src/cli/main.ts', import.meta.url));
const many = (count) =>
  temporaryFolder({ 'day.jsonl': Array.from({ length: count }, (_, index) => csmLine(`s${index}`)).join('') });

// A limit on the size of files fails a write as a full disk does: at once, or after its first bytes.
test.skipIf(process.platform === 'win32').each([
  [0, 'remove', 'a'],
  [0, 'edit', 'a', '--pin'],
  [1, 'tag', 'a', '--key', 'long', '--value', 'word '.repeat(400)],
  [1, 'hide', 'a', '--text', 'Two'],
  [1, 'add', 'source'],
])('with room for %i blocks, %s fails and changes nothing', async (blocks, ...args) => {
  const site = teamSite();
  await site.add(log('a', ['One', 'Two', 'Three']));
  setTag(await site.open(), 'a', 'seen', 'yes');
  await site.open();
  const before = readFiles(join(site.root, 'content'));

  const words = args.map((arg) => (arg === 'source' ? log('a', ['One', 'Two', 'Three', 'Four']) : arg));
  const limited = ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, main, ...words];
  const { status, stderr } = spawnSync('sh', limited, { cwd: site.root, encoding: 'utf8' });

  expect([status, stderr]).toEqual([1, expect.stringContaining('EFBIG')]);
  expect(readFiles(join(site.root, 'content'))).toEqual(before);
});

test('two adds at once store every session, and call none damaged', async () => {
  const site = teamSite();
  const source = many(150);
  const runs = await Promise.all(
    ['2020-01-01', '2021-01-01'].map((day) => runCli(['add', source, '--since', day], { cwd: site.root })),
  );

  expect(runs.map(({ code, stderr }) => `${code} ${/\d+ added.*/.exec(stderr)}`).sort()).toEqual([
    '0 0 added, 0 updated, 150 unchanged.',
    '0 150 added, 0 updated, 0 unchanged.',
  ]);
});

test.skipIf(process.platform === 'win32').each([
  ['SIGINT', 0],
  ['SIGKILL', 1],
])('after %s every stored file is whole, and the scratch folder goes by the next add', async (signal, left) => {
  const site = teamSite({ 'content/.gitkeep': '' });
  const [source, scratch] = [many(1000), temporaryFolder()];
  const options = { cwd: site.root, env: { TMPDIR: scratch } };
  const scratchFolders = () => readdirSync(scratch).filter((name) => name.startsWith('threadpress'));

  const child = startCli(['add', source], options);
  await vi.waitFor(() => expect(readdirSync(join(site.root, 'content'))).toHaveLength(2), {
    timeout: 120_000,
    interval: 5,
  });
  child.kill(signal);
  expect([await once(child, 'exit'), scratchFolders().length]).toEqual([[null, signal], left]);

  expect(await runCli(['add', source], options)).toMatchObject({ code: 0 });
  expect([readFiles(join(site.root, 'content')).size, scratchFolders()]).toEqual([1001, []]);
});

test('a file that exhausts the heap is named, and the rest is read', async () => {
  const record = JSON.stringify({ type: 'progress', sessionId: 'huge', data: Array(4_000_000).fill([]) });
  const site = teamSite({ 'content/huge.jsonl': `${record}\n`, 'content/day.jsonl': csmLine('small') });
  const env = { NODE_OPTIONS: '--max-old-space-size=100' };
  const { code, stdout, stderr } = await runCli(['list'], { cwd: site.root, env });

  expect([code, stdout, stderr]).toEqual([
    0,
    expect.stringContaining('small'),
    expect.stringMatching(/huge.jsonl: needs more memory/),
  ]);
});
