import { execFile } from 'node:child_process';
import { cpSync, lstatSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { packageRoot } from '../../src/options/installation.ts';
import { readFiles, temporaryFolder, writeFiles } from '../support/files.ts';
import { csmLine, shellCall, specStory } from '../support/transcripts.ts';
import { asReaderSees, build, filesHolding } from './support.ts';

const queries = ['bell', 'quince', 'medlar', 'damson', 'rope'];
const firstTurn = ['Toll the bell', shellCall('pull rope', 'quince'), 'It rang.'];
let built;

beforeAll(async () => {
  built = temporaryFolder({
    'content/one.md': specStory('one', [firstTurn]),
    'content/two.md': specStory('second-session', [['Pick the medlar', 'Picked.']]),
    'content/day.jsonl': csmLine('three'),
  });
  await build(built);
});

/** A copy of the built site with its cache, in which every file time differs, as after a checkout. */
function checkout() {
  const root = temporaryFolder();
  cpSync(built, root, { recursive: true });
  return root;
}

async function expectSameAsCold(root) {
  const cold = temporaryFolder();
  await build(root, '--cache', join(cold, 'cache'), '--out', join(cold, 'site'));

  const seen = await asReaderSees(join(root, 'dist'), queries);
  expect(seen).toEqual(await asReaderSees(join(cold, 'site'), queries));
  return seen;
}

test('a fresh checkout renders nothing again, and a second build changes nothing', async () => {
  const root = checkout();
  rmSync(join(root, 'dist'), { recursive: true });

  expect((await build(root)).stdout).toContain('(0 rendered)');
  expect((await build(root)).stdout).toContain('(nothing changed)');
  expect(readFiles(join(root, 'dist'))).toEqual(readFiles(join(built, 'dist')));
});

test('a grown session is the only one rendered', async () => {
  const root = checkout();
  writeFiles(root, { 'content/one.md': specStory('one', [firstTurn, ['Now the damson', 'Done.']]) });

  expect((await build(root)).stdout).toContain('(1 rendered)');
  expect((await expectSameAsCold(root)).hits.damson).toEqual(['one#t2']);
});

test('a new session with a known prompt is linked from the older ones', async () => {
  const root = checkout();
  writeFiles(root, { 'content/next.jsonl': csmLine('fourth-session', { output: 'A damson fell.' }) });
  await build(root);

  expect((await expectSameAsCold(root)).pages['s/three/index.html']).toContain('fourth-session');
});

test.each([
  ['an edit', 'quince', { 'content/one.md': specStory('one', [['Ring the bell', 'It rang.']]) }],
  [
    'a new redaction rule',
    'quince',
    { 'threadpress.config.mjs': 'export default { redact: { patterns: [/quince/] } };' },
  ],
  [
    'a change of options',
    'quince',
    { 'threadpress.config.mjs': 'export default { title: "Tower", publish: { toolOutput: false } };' },
  ],
])('after %s the old text is in no file of the site or the cache', async (_, word, files) => {
  const root = checkout();
  expect(filesHolding(join(root, '.threadpress'), word)).not.toEqual([]);
  writeFiles(root, files);
  await build(root);

  expect([...filesHolding(join(root, 'dist'), word), ...filesHolding(join(root, '.threadpress'), word)]).toEqual([]);
  await expectSameAsCold(root);
});

test('a removed transcript leaves nothing behind', async () => {
  const root = checkout();
  rmSync(join(root, 'content/two.md'));
  await build(root);

  expect([...filesHolding(root, 'medlar'), ...filesHolding(root, 'second-session')]).toEqual([]);
  await expectSameAsCold(root);
});

test('a damaged cache is rebuilt', async () => {
  const root = checkout();
  for (const [path, bytes] of readFiles(join(root, '.threadpress'))) {
    if (path.includes('files/')) writeFileSync(join(root, '.threadpress', path), bytes.reverse());
  }
  await build(root);
  expect(await asReaderSees(join(root, 'dist'), queries)).toEqual(await asReaderSees(join(built, 'dist'), queries));

  for (const listing of ['archive/catalogue', 'pages/units', 'search/units']) {
    const path = join(root, '.threadpress', listing);
    writeFileSync(path, readFileSync(path).subarray(0, -9));
  }
  expect((await build(root)).stdout).toContain('3 sessions');
});

test('a page that was changed in the output is put right', async () => {
  const root = checkout();
  await build(root);
  writeFileSync(join(root, 'dist/s/one/index.html'), 'scribble');
  await build(root);

  expect(readFiles(join(root, 'dist/s'))).toEqual(readFiles(join(built, 'dist/s')));
});

test('changed source code trusts nothing that was cached before', async () => {
  const next = temporaryFolder({ 'package.json': readFileSync(join(packageRoot, 'package.json')) });
  cpSync(join(packageRoot, 'src'), join(next, 'src'), { recursive: true });
  cpSync(join(packageRoot, 'scripts'), join(next, 'scripts'), { recursive: true });
  symlinkSync(join(packageRoot, 'node_modules'), join(next, 'node_modules'));
  const providers = join(next, 'src/model/providers.ts');
  writeFileSync(providers, readFileSync(providers, 'utf8').replace("name: 'Codex'", "name: 'Renamed'"));

  const root = checkout();
  const { stdout } = await promisify(execFile)(process.execPath, [join(next, 'src/cli/main.ts'), 'build'], {
    cwd: root,
  });

  expect(stdout).toContain('(3 rendered)');
  expect(readFileSync(join(root, 'dist/s/three/index.html'), 'utf8')).toContain('Renamed');
});

test('two builds at once do not corrupt each other', async () => {
  const root = checkout();
  writeFiles(root, { 'content/next.jsonl': csmLine('four', { output: 'A damson fell.' }) });
  await Promise.all([build(root), build(root), build(root, '--out', 'other')]);

  expect(await asReaderSees(join(root, 'other'), queries)).toEqual(await expectSameAsCold(root));
});

test('the output is ordinary files, which share nothing with the cache', () => {
  const links = [...readFiles(join(built, 'dist')).keys()].map((path) => lstatSync(join(built, 'dist', path)).nlink);
  expect(new Set(links)).toEqual(new Set([1]));
});

test('no file that pages fetch keeps its name when its content changes', async () => {
  const long = (word) => specStory('long', [['Run it', shellCall('run', `${word} line\n`.repeat(9000)), word]]);
  const root = checkout();
  const fetched = async (word) => {
    writeFiles(root, { 'content/long.md': long(word) });
    await build(root);
    return [...readFiles(join(root, 'dist'))].filter(([path]) => /^(data|assets|grammars|s\/long\/parts)\//.test(path));
  };

  const [before, after] = [new Map(await fetched('quince')), await fetched('damson')];
  const renamed = after.filter(([path]) => !before.has(path)).map(([path]) => path);

  for (const start of ['data/list', 's/long/parts/export', 's/long/parts/rest'])
    expect(renamed.join()).toContain(start);
  expect(after.filter(([path, bytes]) => before.get(path)?.equals(bytes) === false)).toEqual([]);
});

test("a page that Astro's cache has lost track of is deleted from it", async () => {
  const root = checkout();
  rmSync(join(root, '.threadpress/astro/incremental-build.json'));
  rmSync(join(root, 'content/two.md'));
  await build(root);

  expect(filesHolding(root, 'medlar')).toEqual([]);
});
