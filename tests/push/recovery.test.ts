import { describe, expect, test } from 'vitest';
import { workOf } from '../export/sessions.ts';
import { temporaryFolder } from '../support/files.ts';
import { actions, destination, Killed, kinds } from './harness.ts';

const split = { pageBytes: 3000 };
const grown = workOf(4, { title: 'Refire the glaze', endedAt: '2026-04-24T11:00:00.000Z' });

/** What is on the service beforehand, then the push under test. */
const scenarios = {
  'a first push of several requests': [() => {}, workOf(45)],
  'a grown session': [(wiki) => wiki.push(workOf(2)), grown],
  'a session that grows into more pages': [(wiki) => wiki.push(workOf(2), split), workOf(6), split],
  'a session that shrinks to one page': [
    (wiki) => wiki.push(workOf(6), split),
    workOf(6),
    { ...split, detail: 'conversation' },
  ],
  'a forced push over an edit': [
    async (wiki) => {
      await wiki.push(workOf(2));
      wiki.pages()[0].edit('A note');
    },
    grown,
    { force: true },
  ],
};

async function prepared(kind, prepare) {
  const wiki = await destination(kind);
  await prepare(wiki);
  wiki.requests.length = 0;
  return wiki;
}

describe.each(kinds.filter((kind) => kind !== 'scoped'))('%s', (kind) => {
  describe.each(Object.entries(scenarios))('%s', (_, [prepare, session, flags = {}]) => {
    async function undisturbed() {
      const wiki = await prepared(kind, prepare);
      await wiki.push(session, flags);
      expect(wiki.writes().length).toBeGreaterThan(1);
      return wiki;
    }

    test('converges after a kill at every request, on another machine', async () => {
      const model = await undisturbed();

      for (let killAfter = 1; killAfter <= model.requests.length; killAfter += 1) {
        const wiki = await prepared(kind, prepare);
        await expect(wiki.push(session, { ...flags, killAfter })).rejects.toThrow(Killed);
        await wiki.push(session, flags);

        expect(wiki.contents(), `killed after request ${killAfter}`).toEqual(model.contents());
        expect(new Set(actions(await wiki.push(session, { ...flags, force: false })))).toEqual(new Set(['keep']));
        expect(wiki.faults()).toEqual([]);
      }
    });

    test('repeats no write that was applied but not confirmed', async () => {
      const model = await undisturbed();
      const faults = [
        { applied: true, status: 503 },
        { applied: true, drop: true },
        { status: 409 },
        { applied: true, status: 504, body: '<html>Timeout</html>' },
      ];

      for (const index of model.writes().keys()) {
        const wiki = await prepared(kind, prepare);
        wiki.failOnce(() => wiki.writes().length === index + 1, faults[index % faults.length]);
        await wiki.push(session, flags);

        expect(wiki.contents(), `write ${index + 1} failed`).toEqual(model.contents());
        expect(wiki.faults()).toEqual([]);
      }
    });
  });

  test('a push that is killed and resumed with a session that has grown since ends complete', async () => {
    const model = await prepared(kind, (wiki) => wiki.push(workOf(2)));
    await model.push(grown);
    const requests = model.requests.length;
    await model.push(workOf(5));

    for (let killAfter = 1; killAfter <= requests; killAfter += 1) {
      const cache = temporaryFolder();
      const wiki = await prepared(kind, (wiki) => wiki.push(workOf(2)));
      await expect(wiki.push(grown, { killAfter, cache })).rejects.toThrow(Killed);
      await wiki.push(workOf(5), { cache });

      expect(wiki.contents(), `killed after request ${killAfter}`).toEqual(model.contents());
    }
  });

  test('an edit made after a kill is not mistaken for our own half-done work', async () => {
    const model = await prepared(kind, () => {});
    await model.push(workOf(45));

    const wiki = await destination(kind);
    const killAfter = model.requests.findIndex((request) => request.isWrite) + 1;
    await expect(wiki.push(workOf(45), { killAfter })).rejects.toThrow(Killed);
    wiki.pages()[0].edit('A note');

    await expect(wiki.push(workOf(45))).rejects.toThrow('--force');
    expect(wiki.pages()[0].text).toContain('A note');
  });
});
