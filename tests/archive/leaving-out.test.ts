import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readFiles } from '../support/files.ts';
import { csmLine, shellCall, specStory, thought } from '../support/transcripts.ts';
import { archiveOf, idsOf } from './support.ts';

const cached = (root) => Buffer.concat([...readFiles(join(root, '.threadpress')).values()]).toString();

test('sessions are left out by id, project or pattern, and are not cached', async () => {
  const lines = [
    csmLine('kept'),
    csmLine('by-id', { output: 'quince' }),
    csmLine('by-project', { output: 'quince', meta: { cwd: '/srv/payroll' } }),
    csmLine('by-text', { output: 'quince (draft)' }),
    csmLine('by-pattern', { input: 'The Merger', output: 'quince' }),
  ];
  const exclude = `{ ids: ['by-id'], projects: ['payroll'], patterns: ['(draft)', /merger/gi] }`;
  const { archive, root } = await archiveOf({ 'content/day.jsonl': lines.join('') }, `{ exclude: ${exclude} }`);

  expect([idsOf(archive), archive.report().excluded]).toEqual([['kept'], 4]);
  expect(cached(root)).not.toContain('quince');
});

test('without thinking and tool output, the other blocks keep their places', async () => {
  const story = specStory('one', [['Count them', thought('quince'), shellCall('wc -l jars', 'medlar'), 'Twelve.']]);
  const { archive, root } = await archiveOf(
    { 'content/one.md': story },
    '{ publish: { thinking: false, toolOutput: false } }',
  );

  expect(archive.load('one').turns[0].blocks).toMatchObject([
    { type: 'omitted' },
    { subject: 'wc -l jars', output: [] },
    { text: 'Twelve.' },
  ]);
  expect(cached(root)).not.toMatch(/quince|medlar/);
});

test.each([
  ['{ titel: "x" }', /Unrecognized key: "titel"/],
  ['{ publish: { thinking: "no" } }', /publish.thinking: .*expected boolean/],
  ['{ siteUrl: "example.com" }', /siteUrl: expected an address/],
  ['{ base: "../x" }', /base: expected a URL path/],
  ['{ oops', /cannot be loaded/],
])('the options %s are refused by name', async (options, message) => {
  await expect(archiveOf({ 'content/day.jsonl': csmLine('one') }, options)).rejects.toThrow(message);
});
