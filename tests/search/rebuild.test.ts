import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { digestOf } from '../../src/cache/store.ts';
import { output, reply, session } from './sessions.ts';
import { indexOf, unpackedText } from './support.ts';

const sizes = { full: 6000, recent: 1500, leastDocument: 0 };

const numbered = (day, more = [], fields = {}) =>
  session(
    `s${day}`,
    day,
    [[`common prompt${day}x`, reply(`shared reply${day}x`), output('common log')], ...more],
    fields,
  );

const sessions = Array.from({ length: 30 }, (_, index) => numbered(index + 1));
const replaced = (next) => sessions.map((old) => (old.id === next.id ? next : old));

async function expectSameAsCold(site, current) {
  const cold = await indexOf(current);

  for (const query of ['"common"', '"shared"', '"fresh"', 'prompt3x', 's3']) {
    expect(await site.find(query)).toEqual(await cold.find(query));
  }
  expect((await site.find('common shared')).sort()).toEqual((await cold.find('common shared')).sort());
}

async function rebuilt(current, before = sessions) {
  const { folder } = await indexOf(before, { sizes });
  const site = await indexOf(current, { folder, sizes });
  await expectSameAsCold(site, current);
  return site;
}

describe('a rebuild', () => {
  test('right after one that added a session gives the same files in the same order', async () => {
    const current = [...sessions, numbered(31)];
    const first = await rebuilt(current);
    const second = await indexOf(current, { folder: first.folder, sizes });

    expect([...second.files]).toEqual([...first.files]);
  });

  test('with no change indexes nothing and gives the same files', async () => {
    const first = await indexOf(sessions, { sizes });
    const second = await indexOf(sessions, { folder: first.folder, sizes });

    expect(first.shards.length).toBeGreaterThan(2);
    expect(second.indexed).toBe(0);
    expect([...second.files.keys()].sort()).toEqual([...first.files.keys()].sort());
  });

  test('indexes only an old session that grew', async () => {
    const site = await rebuilt(replaced(numbered(3, [['fresh and common']], { tags: { new: 'tag' } })));

    expect(site.indexed).toBe(1);
    expect(await site.find('fresh')).toEqual(['s3#t2']);
    expect(await site.find('prompt3x', { tag: ['new:tag'] })).toEqual(['s3#t1']);
  });

  test('indexes only an added session', async () => {
    const site = await rebuilt([...sessions, session('added', 15, [['fresh and common']])]);

    expect(site.indexed).toBe(1);
    expect(await site.find('fresh')).toEqual(['added#t1']);
  });

  test('ranks a session in a small shard beside those in a large one', async () => {
    const about = (id, day, count) =>
      session(
        id,
        day,
        Array.from({ length: count }, (_, turn) => [`kiln ${turn}`]),
      );
    const before = [...sessions, about('passing', 1, 1), about('chiefly', 2, 9)];
    const { folder } = await indexOf(before);
    const site = await indexOf([...before, about('partly', 3, 3)], { folder, sizes: { ...sizes, full: 1e6 } });

    expect(site.shards).toHaveLength(2);
    expect(await site.ids('kilns')).toEqual(['chiefly', 'partly', 'passing']);
  });

  test.each([
    ['an edited line', numbered(3, [['the zanzibar code']]), sessions],
    ['a changed title', numbered(3, [], { title: 'zanzibar' }), sessions],
    ['a removed tag', numbered(3, [], { tags: { client: 'zanzibar' } }), sessions],
    ['a removed session', numbered(3, [['zanzibar']]), sessions.filter(({ id }) => id !== 's3')],
  ])('leaves nothing of %s in any file', async (_, old, current) => {
    const { folder } = await indexOf(replaced(old), { sizes });
    expect(unpackedText(folder)).toContain('zanzibar');

    const site = await indexOf(current, { folder, sizes });
    expect(unpackedText(folder)).not.toContain('zanzibar');
    expect(site.indexed).toBeLessThan(sessions.length / 2);
    await expectSameAsCold(site, current);
  });

  test('clears a superseded copy when its session later loses text', async () => {
    const site = await rebuilt(replaced(numbered(3, [['zanzibar'], ['fresh']])), replaced(numbered(3, [['zanzibar']])));
    expect(site.shards.flatMap(({ superseded }) => superseded)).toEqual(['s3']);

    await indexOf(replaced(numbered(3, [['[redacted]'], ['fresh']])), { folder: site.folder, sizes });
    expect(unpackedText(site.folder)).not.toContain('zanzibar');
  });

  test('keeps shards few as sessions are added one at a time', async () => {
    let site = await indexOf(sessions.slice(0, 1), { sizes });

    for (let count = 2; count <= sessions.length; count += 1) {
      site = await indexOf(sessions.slice(0, count), { folder: site.folder, sizes });
      expect(site.shards.length).toBeLessThanOrEqual(6);
    }
    await expectSameAsCold(site, sessions);
  });

  test('follows a write-up without indexing sessions again', async () => {
    const page = (text) => [{ path: 'pages/notes/', title: 'Notes', text }];
    const { folder } = await indexOf(sessions, { pages: page('zanzibar') });
    const site = await indexOf(sessions, { folder, pages: page('fresh') });

    expect(site.indexed).toBe(0);
    expect(await site.find('fresh')).toEqual(['pages/notes/#']);
    expect(unpackedText(folder)).not.toContain('zanzibar');
  });

  test('replaces a damaged file', async () => {
    const { folder, files } = await indexOf(sessions, { sizes });
    const [, pack] = [...files].find(([path]) => path.includes('/text-'));
    writeFileSync(join(folder, 'files', digestOf(pack)), 'damaged');

    await expectSameAsCold(await indexOf(sessions, { folder, sizes }), sessions);
  });

  test('never gives an old name to new content, but for the two files that are fetched anew', async () => {
    const before = await indexOf(sessions, { sizes });
    const after = await indexOf(replaced(numbered(3, [], { title: 'Other' })), { folder: before.folder, sizes });
    const changed = [...after.files].filter(([path, bytes]) => before.files.get(path)?.equals(bytes) === false);

    expect(changed.map(([path]) => path).filter((path) => path !== 'pagefind/pagefind-entry.json')).toEqual([
      'search/manifest.json',
    ]);
  });
});
