import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { encodingProblems } from '../../src/archive/sources/read.ts';
import { temporaryFolder } from '../support/files.ts';
import { fakeToken, specStory } from '../support/transcripts.ts';
import { pantryLog, siteWith } from './support.ts';

test('a named file that is no transcript is named back', async () => {
  const { run } = siteWith({ 'notes.md': '# Notes' });
  expect((await run('list', '--source', 'notes.md')).stderr).toContain('notes.md: skipped');
});

test("a transcript among Claude Code's saved tool output is passed over quietly", async () => {
  const { run } = siteWith({
    'logs/kiln.jsonl': pantryLog('kiln', ['One']),
    'logs/kiln/tool-results/b1.txt': specStory('printed', [['One', 'Yes']]),
  });
  expect((await run('add', 'logs')).stderr).toBe('1 added, 0 updated, 0 unchanged.\n');
});

test('the report in the cache holds no absolute path and no secret', async () => {
  const { root, run } = siteWith();
  const source = temporaryFolder({ [`${fakeToken}.md`]: '# Notes' });
  await run('build', source);

  expect(readFileSync(join(root, '.threadpress/report.txt'), 'utf8')).toMatch(
    new RegExp(`^${basename(source)}.\\[REDACTED:[\\w-]+\\].md: skipped`),
  );
});

test('a Latin-1 file is reported with its line', async () => {
  const { run } = siteWith({ 'content/a.md': Buffer.from(specStory('one', [['Un café noir', 'Oui']]), 'latin1') });
  expect((await run('list')).stderr).toContain('content/a.md:9: not UTF-8');
});

test.each([
  ['one\ncaf\xe9\n', [2]],
  ['caf\xe9 cr\xe8', [1]],
  ['one\ncut \xe5\x87', []],
  ['cut \xe5\x87\n... (truncated)\n', []],
])('of the bytes %j, the lines %j are not UTF-8', (bytes, lines) => {
  expect(encodingProblems('a', Buffer.from(bytes, 'latin1')).map(({ line }) => line)).toEqual(lines);
});
