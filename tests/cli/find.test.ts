import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unpackedText } from '../search/support.ts';
import { csm, siteWith } from './support.ts';

const records = [
  { id: 'jars', input: 'Why are the jars leaking?', output: 'The lids were loose. Tighten each lid.' },
  {
    id: 'shelf',
    input: 'Label the shelves',
    output: 'One lid is on the zanzibar shelf.',
    meta: { cwd: '/srv/cellar' },
  },
];

test('find ranks sessions, corrects typos and follows the filters', async () => {
  const { run, json } = siteWith({ 'content/log.jsonl': csm(...records) });

  expect(await json('find', 'loose', 'lid')).toEqual([
    {
      id: 'jars',
      title: 'Why are the jars leaking?',
      url: '/s/jars/#t1-1',
      anchor: 't1-1',
      excerpt: 'The lids were loose. Tighten each lid.',
    },
  ]);
  expect(await json('find', 'lids', '--project', 'cellar')).toMatchObject([{ id: 'shelf' }]);

  const corrected = await run('find', 'tihgten');
  expect(corrected.stdout).toContain('/s/jars/#t1-1');
  expect(corrected.stderr).toContain('so this is a search for “tighten”');

  expect((await run('find', 'loose', '--project', 'cellar')).stderr).toContain('The filters leave out every match.');
  expect((await run('search', 'loose lid')).stderr).toContain('threadpress find');
});

test('find keeps its index up to date, and nothing in it that a session lost', async () => {
  const { root, json } = siteWith({ 'content/log.jsonl': csm(...records) });
  expect(await json('find', 'zanzibar')).toHaveLength(1);

  writeFileSync(join(root, 'content/log.jsonl'), csm(records[0]));
  expect(await json('find', 'zanzibar')).toEqual([]);
  expect(unpackedText(join(root, '.threadpress/search'))).not.toContain('zanzibar');
});
