import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { editSession, setTag } from '../../src/team/edit.ts';
import { commitAll, git, startRepository } from '../cli/support.ts';
import { runCli } from '../support/cli.ts';
import { fakeToken } from '../support/transcripts.ts';
import { log, redacting, teamSite, turnsFrom } from './support.ts';

test('a title, a note and a pin survive add, stay out of the stored file, and can be cleared', async () => {
  const site = teamSite();
  const run = async (...args) => (await runCli(['edit', 'a', ...args], { cwd: site.root })).stdout;
  await site.add(log('a', ['One']));

  expect(await run('--title', 'Best loaf', '--note', 'Read this', '--pin')).toBe(
    'Title:  Best loaf\nNote:   Read this\nPinned: yes\n',
  );
  await site.add(log('a', ['One', 'Two']));
  expect(await site.load('a')).toMatchObject({
    title: 'Best loaf',
    note: 'Read this',
    pinned: true,
    turns: { length: 2 },
  });
  expect(readFileSync(site.storedPath('a'), 'utf8')).not.toMatch(/Best loaf|Read this|pinned/);

  expect(await run('--no-title', '--note', '', '--no-pin')).toBe('Title:  One\nPinned: no\n');
});

test('they are redacted when they are written, and by later rules when they are shown', async () => {
  const site = teamSite();
  await site.add(log('a', ['One']));
  editSession(await site.open(), 'a', { title: 'A quince', note: `Use ${fakeToken}` });
  expect(site.holding(fakeToken)).toEqual([]);

  site.rules.redact = redacting([/quince/]);
  expect((await site.load('a')).title).toBe('A [REDACTED:custom]');
});

test("two people's edits, tags, hides and retractions of the same sessions merge in git", async () => {
  const [ada, bo] = [teamSite(), teamSite()];
  const turns = ['One', 'Ask the quince people', 'Three', 'Four', 'Five'];
  startRepository(ada.root, 'Ada');
  await ada.add([log('a', turns), log('gone', ['Oops'], { start: 99, prefix: 'g' })]);
  commitAll(ada.root);
  git(bo.root, 'clone', ada.root, '.');
  startRepository(bo.root, 'Bo');

  for (const [site, edit, hide] of [
    [ada, { title: 'By Ada', pinned: true }, { texts: ['quince'] }],
    [bo, { title: 'By Bo', note: 'See turn 3' }, { turns: turnsFrom(4, 4) }],
  ]) {
    editSession(await site.open(), 'a', edit);
    setTag(await site.open(), 'a', 'by', edit.title);
    await site.hide('a', hide);
    await site.remove('gone');
    commitAll(site.root);
  }

  git(bo.root, 'pull', '--no-rebase', '--no-edit');
  const session = await bo.load('a');
  expect(session).toMatchObject({ title: 'By Bo', note: 'See turn 3', pinned: true, tags: { by: 'By Bo' } });
  expect([await bo.ids(), session.turns[3].hidden, bo.holding('quince')]).toEqual([['a'], true, []]);
});
