import { mkdirSync, symlinkSync, truncateSync } from 'node:fs';
import { basename, join } from 'node:path';
import { zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { maxFileBytes } from '../../src/archive/sources/read.ts';
import { temporaryFolder } from '../support/files.ts';
import { claudeLog, csmLine, specStory } from '../support/transcripts.ts';
import { archiveOf, idsOf, reopen } from './support.ts';

const story = (id) => specStory(id, [['Ring the bell', 'It rang.']]);
const named = (problems) => problems.map(({ path, message }) => `${basename(path)}: ${message}`);

test('searches to any depth, but not dependencies, git or debug output', async () => {
  const { archive } = await archiveOf({
    'content/a/b/.specstory/history/one.md': story('deep'),
    'content/a/b/.specstory/debug/two.md': story('debug'),
    'content/debug/three.md': story('own-debug'),
    'content/node_modules/x/four.md': story('dependency'),
    'content/.git/five.md': story('git'),
    'elsewhere/six.md': story('unnamed'),
  });

  expect(idsOf(archive)).toEqual(['deep', 'own-debug']);
});

test('tells formats by content, however the file is named or saved', async () => {
  const { archive } = await archiveOf({
    'content/мои заметки/ONE.MD': `\ufeff${story('upper').replaceAll('\n', '\r\n')}`,
    'content/two.txt': csmLine('text'),
    'content/three': story('bare'),
    'content/four.jsonl.zst': zstdCompressSync(csmLine('packed')),
  });

  expect(idsOf(archive)).toEqual(['bare', 'packed', 'text', 'upper']);
  expect(archive.problems()).toEqual([]);
});

test('names every file that it does not read, with the cause', async () => {
  const { archive } = await archiveOf({
    'content/good.md': story('good'),
    'content/notes.md': '# Notes',
    'content/empty.jsonl': '',
    'content/photo.png': 'x',
    'content/wide.md': Buffer.from(`\ufeff${story('wide')}`, 'utf16le'),
    'content/torn.jsonl.zst': 'not packed',
    'content/other.jsonl': '{"level":"info"}\n',
  });
  const { skipped, problems } = archive.report();

  expect(named(skipped).sort()).toEqual(
    [/^notes.md: not a transcript/, /^photo.png: not a kind/].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(named(problems)).toEqual(
    [/^other.jsonl: no line/, /^torn.jsonl.zst: not whole/, /^wide.md: not UTF-8/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
});

test('refuses a file past the size limit and reads the rest', async () => {
  const root = temporaryFolder({ 'content/good.md': story('good'), 'content/huge.md': story('huge') });
  truncateSync(join(root, 'content/huge.md'), maxFileBytes + 1);
  const archive = await reopen(root);

  expect(idsOf(archive)).toEqual(['good']);
  expect(named(archive.problems())).toEqual([expect.stringMatching(/^huge.md: larger than the limit/)]);
});

test('survives a link loop, and does not follow a link out of the sources', async () => {
  const root = temporaryFolder({ 'content/a/in.md': story('inside'), 'private/out.md': story('outside') });
  symlinkSync(join(root, 'content'), join(root, 'content/a/loop'));
  symlinkSync(join(root, 'content/self'), join(root, 'content/self'));
  symlinkSync(join(root, 'private'), join(root, 'content/leak'));
  const archive = await reopen(root);

  expect(idsOf(archive)).toEqual(['inside']);
  expect(named(archive.problems())).toEqual([expect.stringMatching(/^leak: a link that leads out/)]);
});

test('reads a folder that is named twice only once', async () => {
  const root = temporaryFolder({ 'logs/day.jsonl': `${csmLine('one')}{"id": "broken\n` });
  symlinkSync(join(root, 'logs'), join(root, 'alias'));
  const archive = await reopen(root, {
    source: ['logs', 'logs/', 'alias', 'logs/day.jsonl'].map((path) => join(root, path)),
  });

  expect(idsOf(archive)).toEqual(['one']);
  expect(archive.problems()).toMatchObject([{ line: 2 }]);
});

test('a missing source, or a transcript that cannot be opened, is an error', async () => {
  const root = temporaryFolder();
  await expect(reopen(root)).rejects.toThrow(/content: no such file or folder/);

  mkdirSync(join(root, 'content'));
  symlinkSync(join(root, 'gone.md'), join(root, 'content/kept.md'));
  await expect(reopen(root)).rejects.toThrow(/kept.md: cannot be opened/);
});

test('samples are published only while there is nothing else', async () => {
  const samples = { 'content/samples/one.md': story('sample') };
  const alone = await archiveOf(samples);
  const joined = await archiveOf({ ...samples, 'content/own.jsonl': claudeLog('own', [['Hi', 'Hello']]) });

  expect([idsOf(alone.archive), alone.archive.showsSamples]).toEqual([['sample'], true]);
  expect([idsOf(joined.archive), joined.archive.showsSamples]).toEqual([['own'], false]);
});
