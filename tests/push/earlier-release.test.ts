import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { workOf } from '../export/sessions.ts';
import { actions, destination } from './harness.ts';

// The write requests of version 0.1.0 for a push of one turn with `--detail conversation`, and then of two turns.
const recorded = JSON.parse(readFileSync(new URL('../fixtures/push/requests-0.1.0.json', import.meta.url), 'utf8'));

async function pushedByRelease(kind, ...steps) {
  const wiki = await destination(kind);
  const { CONFLUENCE_EMAIL: email } = wiki.environment;
  const authorization = email ? `Basic ${btoa(`${email}:${wiki.token}`)}` : `Bearer ${wiki.token}`;

  for (const request of steps.flatMap((step) => recorded[kind][step])) {
    const [page] = wiki.pages();
    const ids = { parent: wiki.rootId, page: page?.id, property: page?.properties?.get('threadpress')?.id };
    const fill = (text) => text.replace(/\{(parent|page|property)\}/g, (_, name) => ids[name]);

    const { ok } = await fetch(wiki.url + fill(request.path), {
      method: request.method,
      headers: { authorization, 'notion-version': '2026-03-11' },
      body: fill(JSON.stringify(request.body)),
    });
    expect(ok).toBe(true);
  }

  return wiki;
}

describe.each([
  ['notionPage', ['create']],
  ['cloud', ['create']],
  ['cloud', ['create', 'update']],
  ['dataCenter', ['create']],
  ['dataCenter', ['create', 'update']],
])('a page on %s after %j by version 0.1.0', (kind, steps) => {
  test('is updated in place, and keeps its level of detail', async () => {
    const wiki = await pushedByRelease(kind, ...steps);

    expect(actions(await wiki.push(workOf(3)))).toEqual(['update']);
    expect(wiki.pages()).toMatchObject([{ text: expect.stringContaining('Answer 3') }]);
    expect(wiki.pages()[0].text).not.toContain('Output');
  });

  test('is left alone if it was edited, even if its versions were renumbered', async () => {
    const wiki = await pushedByRelease(kind, ...steps);
    wiki.pages()[0].edit('A note');
    wiki.pages()[0].deleteOldVersion?.();

    await expect(wiki.push(workOf(3))).rejects.toThrow('was edited');
  });
});
