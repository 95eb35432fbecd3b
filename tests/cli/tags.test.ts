import { expect, test } from 'vitest';
import { logChanges, readAnnotations } from '../../src/archive/records/annotations.ts';
import { temporaryFolder } from '../support/files.ts';
import { fakeToken } from '../support/transcripts.ts';
import { commitAll, csm, filesHolding, git, siteWith, startRepository } from './support.ts';

test('a tag is set, changed, shown and deleted', async () => {
  const { run, json } = siteWith({ 'content/day.jsonl': csm({ id: 'jam-1', tags: { own: 'yes' } }) });

  await run('tag', 'jam', '--key', 'ticket', '--value', 'J-1');
  await run('tag', 'jam', '--key', 'ticket', '--value', 'J-2');
  expect((await run('tag', 'jam')).stdout).toBe('own:yes\nticket:J-2\n');

  await run('tag', 'jam', '--key', 'ticket', '--delete');
  expect((await json('list'))[0].tags).toEqual({ own: 'yes' });
});

test('a secret in a tag is not written', async () => {
  const { root, run } = siteWith({ 'content/day.jsonl': csm({ id: 'jam-1' }) });

  expect(await run('tag', 'jam', '--key', 'note', '--value', fakeToken)).toMatchObject({ code: 0 });
  expect(filesHolding(root, fakeToken)).toEqual([]);
});

test("any key is a plain key, and a new value wins over a colleague's fast clock", () => {
  const early = { version: 1, at: '2999-01-01T00:00:00.000Z', id: 'a', key: '__proto__', value: 'old' };
  const root = temporaryFolder({ 'content/.threadpress/tags/colleague.jsonl': JSON.stringify(early) });

  logChanges(root, 'tags', [{ id: 'a', key: '__proto__', value: 'new' }]);
  expect(Object.entries(readAnnotations(root).get('a').tags)).toEqual([['__proto__', 'new']]);
});

test("two branches of one clone merge each other's tags", () => {
  const root = temporaryFolder();
  startRepository(root, 'Ada');
  commitAll(root);

  for (const key of ['left', 'right']) {
    git(root, 'switch', '--create', key, 'main');
    logChanges(root, 'tags', [{ id: 'a', key, value: '' }]);
    commitAll(root);
  }

  git(root, 'merge', '--no-edit', 'left');
  expect(readAnnotations(root).get('a').tags).toEqual({ left: '', right: '' });
});
