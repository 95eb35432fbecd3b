import { expect, test } from 'vitest';
import { jsonl } from '../formats/native-logs.ts';
import { temporaryFolder } from '../support/files.ts';
import { shellCall, specStory } from '../support/transcripts.ts';
import { records, teamSite, turnsFrom } from './support.ts';

const withoutOutput = { thinking: true, toolOutput: false, images: false };
const story = (...calls) => temporaryFolder({ 'a.md': specStory('a', [['Where are we?', ...calls, 'Here.']]) });

test('a folder that only `pwd` printed is nowhere on a site without tool output', async () => {
  const site = teamSite();
  site.rules.publish = withoutOutput;
  await site.add(story(shellCall('pwd', '/srv/quince')));
  expect([await site.ids(), site.holding('quince')]).toEqual([['a'], []]);
});

test('it leaves a stored file once tool output is left out', async () => {
  const site = teamSite();
  const source = story(shellCall('pwd', '/srv/quince'));
  await site.add(source, { project: 'bakery' });
  expect(site.holding('quince')).toHaveLength(1);

  site.rules.publish = withoutOutput;
  await site.add(source, { project: 'bakery' });
  expect(site.holding('quince')).toEqual([]);
});

test('it stays where a command shows it too', async () => {
  const site = teamSite();
  site.rules.publish = withoutOutput;
  await site.add(story(shellCall('pwd', '/srv/quince'), shellCall('ls /srv/quince/src', 'a.ts')));
  expect(await site.load('a')).toMatchObject({ cwd: '/srv/quince', project: 'quince' });
});

test('a pull request goes with the turn that named it', async () => {
  const [open, hidden] = ['https://github.com/acme/bakery/pull/1', 'https://github.com/acme/quince/pull/2'];
  const links = [open, hidden].map((prUrl) => ({ type: 'pr-link', prUrl }));
  const log = jsonl('', [...records('a', [`Review ${open}`, `Review ${hidden}`]), ...links]).text;
  const source = temporaryFolder({ 'a.jsonl': log });

  const site = teamSite();
  await site.add(source);
  await site.hide('a', { turns: turnsFrom(2, 2) });
  await site.add(source);
  expect([(await site.load('a')).pullRequestUrls, site.holding('quince')]).toEqual([[open], []]);
});
