import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openArchive } from '../../src/archive/open.ts';
import { retractionFiles } from '../../src/archive/records/retractions.ts';
import { describeText } from '../../src/archive/withhold/text.ts';
import { describeTurn, sessionFingerprints } from '../../src/archive/withhold/turns.ts';
import { writeContent } from '../../src/team/content.ts';
import { temporaryFolder } from '../support/files.ts';
import { specStory } from '../support/transcripts.ts';
import { teamSite } from '../team/support.ts';

const original = ['Price the pears', 'Ask the people at Quince whether they will pay for it'];

const log = (id, prompts) =>
  temporaryFolder({
    'log.md': specStory(
      id,
      prompts.map((prompt) => [prompt, 'Yes']),
      { time: `2026-03-0${id === 'c' ? 2 : 1} 09:00:00Z` },
    ),
  });

test.each([
  ['a session', (session) => ({ id: 'a', kind: 'session', fingerprints: sessionFingerprints(session) })],
  ['a turn', (session) => describeTurn(session, session.turns[1])],
  ['a text', (session) => describeText(session, 'Quince')],
])('retracting %s reads again only the sessions that hold it, and so does undoing that', async (_, recordOf) => {
  const site = teamSite();
  const options = await site.options([log('a', original), log('b', [...original, 'Bake']), log('c', ['Sweep'])]);

  async function open() {
    let read = 0;
    const archive = await openArchive(options, (_done, total) => (read = total));
    const holding = archive.summaries().filter(({ id }) => archive.bytes(id).includes('Quince'));
    return { archive, read, holding: holding.length };
  }

  const { archive } = await open();
  writeContent(options, retractionFiles(site.root, [recordOf(archive.load('a'))]));
  expect(await open()).toMatchObject({ read: 2, holding: 0 });

  rmSync(join(site.root, 'content/.threadpress/removed'), { recursive: true });
  expect(await open()).toMatchObject({ read: 2, holding: 2 });
});
