import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { walkSession } from '../../src/model/walk.ts';
import { setTag } from '../../src/team/edit.ts';
import { undoRemovals } from '../../src/team/remove.ts';
import { teamSite } from './support.ts';

// Threadpress 0.1.0 wrote released-site/, by adding these made-up sources, tagging one session and retracting another.
const fixtures = fileURLToPath(new URL('../fixtures', import.meta.url));
const sources = [
  'reported/claude-replayed-history',
  'reported/codex-compaction-tokens',
  'reported/specstory-skill-body',
  'reported/teammate-message',
  'specstory/2026-07-01_08-00-00Z-label-the-jam-jars.md',
  'specstory/2026-07-26_21-31-13Z-the-banner-markup-is.md',
].map((path) => join(fixtures, path));

const tagged = '5b1d0000-0000-4000-8000-000000000011';
const retracted = '18c0ffee-1a2b-4c3d-8e4f-5a6b7c8d9e18';

function releasedSite() {
  const site = teamSite();
  cpSync(join(fixtures, 'released-site'), site.root, { recursive: true });
  return site;
}

const anchorsOf = (session) => [
  ...session.turns.map(({ number }) => `t${number}`),
  ...walkSession(session).map(({ anchor }) => anchor),
  ...Object.keys(session.movedAnchors ?? {}),
];

test('tags and retractions of version 1 hold, and can be changed', async () => {
  const site = releasedSite();
  await site.add(sources);
  expect(await site.ids()).not.toContain(retracted);

  setTag(await site.open(), tagged, 'seen', 'yes');
  expect((await site.load(tagged)).tags).toEqual({ ticket: 'JAR-1', seen: 'yes' });

  await undoRemovals(await site.options(), [retracted]);
  await site.add(sources);
  expect(await site.ids()).toContain(retracted);
});

test("a session of version 1 keeps its anchors, and gains all that today's readers make of its source", async () => {
  const [site, fresh] = [releasedSite(), teamSite()];
  const { archive: before } = await site.open();
  const stored = before.summaries().map(({ id }) => before.load(id));
  expect(stored).toHaveLength(5);

  await fresh.add(sources, { project: 'bakery' });
  expect((await site.add(sources)).sessions).toMatchObject(stored.map(() => ({ action: 'updated', returning: [] })));

  for (const session of stored) {
    const { tags, ...grown } = await site.load(session.id);
    expect({ ...grown, tags: {} }).toEqual(await fresh.load(session.id));

    // What lay below a turn that has moved follows it.
    const known = new Set(anchorsOf(grown));
    expect(
      anchorsOf(session).filter((anchor) => !known.has(anchor) && !grown.movedAnchors?.[anchor.split('-')[0]]),
    ).toEqual([]);
  }
});
