import { describe, expect, test } from 'vitest';
import { clearCache } from '../../src/cache/folder.ts';
import { workOf } from '../export/sessions.ts';
import { temporaryFolder } from '../support/files.ts';
import { actions, destination, Killed, kinds } from './harness.ts';

const holding = (wiki, word) => wiki.pages().map(({ text }) => text.includes(word));

describe.each(kinds.filter((kind) => kind !== 'scoped'))('%s', (kind) => {
  test('a narrowed page stays narrow as it grows, on any machine, until a flag widens it', async () => {
    const wiki = await destination(kind);
    await wiki.push(workOf(1), { detail: 'conversation' });

    expect(actions(await wiki.push(workOf(1)))).toEqual(['keep']);
    await wiki.push(workOf(2));
    await wiki.push(workOf(3), { maxOutput: Infinity, force: true });
    expect([holding(wiki, 'Answer 3'), holding(wiki, 'Output')]).toEqual([[true], [false]]);

    await wiki.push(workOf(3), { detail: 'full' });
    expect(holding(wiki, 'Output 3.1')).toEqual([true]);
  });

  test.each([
    [0, false],
    [50, false],
    [Infinity, true],
  ])('a cap of %s on output is kept, though it cut nothing at first', async (maxOutput, isWhole) => {
    const wiki = await destination(kind);
    await wiki.push(workOf(1));
    await wiki.push(workOf(1), { maxOutput });
    await wiki.push(workOf(2, { output: `${isWhole ? 'x'.repeat(30_000) : 'x'.repeat(60)} tail` }));

    expect(holding(wiki, 'tail')).toEqual([isWhole]);
  });

  test('a page stays narrow when its push was killed after the first write, or an edit is overwritten', async () => {
    const model = await destination(kind);
    await model.push(workOf(1));
    const killAfter = model.requests.findIndex((request) => request.isWrite) + 1;

    const wiki = await destination(kind);
    await expect(wiki.push(workOf(1), { detail: 'conversation', killAfter })).rejects.toThrow(Killed);
    await wiki.push(workOf(2));
    wiki.pages()[0].edit('A note');
    await wiki.push(workOf(3), { force: true });

    expect(holding(wiki, 'Output')).toEqual([false]);
  });

  test("a redaction reaches all of a session's pages, and each keeps its selection", async () => {
    const wiki = await destination(kind);
    const before = workOf(3, { output: 'hunterword', title: 'hunterword' });
    const many = Array.from({ length: 80 }, (_, index) => [index + 3, index + 3]);

    await wiki.push(before, { turns: [[1, 1]] });
    await wiki.push(before, { turns: [[2, Infinity]], detail: 'conversation' });
    await wiki.push(before, { turns: many });
    await wiki.push({ ...before, id: 'other' }, { turns: [[1, 1]] });
    await wiki.push(before);

    const { results, failures } = await wiki.pushAll([workOf(3, { output: 'gone' })], { detail: 'full' });
    expect([actions(results), failures]).toEqual([['update', 'update', 'update', 'keep'], []]);

    expect(wiki.pages().map((page) => (page.title + page.text).includes('hunterword'))).toEqual([
      false,
      false,
      false,
      true,
      false,
    ]);
    expect(holding(wiki, 'Answer 2')).toEqual([false, true, false, false, true]);
    expect(holding(wiki, 'Output')).toEqual([true, false, true, true, true]);
    expect(wiki.faults()).toEqual([]);
  });

  test("with chosen turns, the session's other pages are named and not written", async () => {
    const wiki = await destination(kind);
    const [whole] = await wiki.push(workOf(1));
    const { results } = await wiki.pushAll([workOf(3)], { turns: [[2, 2]] });

    expect(actions(results)).toEqual(['create']);
    expect(holding(wiki, 'Answer 3')).toEqual([false, false]);
    expect(wiki.warnings).toEqual([expect.stringContaining(`${whole.url} also holds this session`)]);
  });

  test('a page of chosen turns is named if it was edited or renamed, and stays away if trashed', async () => {
    const wiki = await destination(kind);
    const cache = temporaryFolder();
    for (const turn of [1, 2, 3, 4]) await wiki.push(workOf(4), { turns: [[turn, turn]], cache });

    const [edited, renamed, trashed] = wiki.pages();
    edited.edit('A note');
    renamed.rename('Our kiln story');
    trashed.trash();
    const { results, failures } = await wiki.pushAll([workOf(4, { output: 'gone' })], { cache });

    expect(actions(results)).toEqual(['create', 'update']);
    expect(failures).toHaveLength(2);
    for (const { id } of [edited, renamed]) expect(failures.join()).toContain(`${id} was edited`);
  });

  test('a page that was trashed comes back as narrow as it was, on any machine', async () => {
    const wiki = await destination(kind);
    await wiki.push(workOf(1), { detail: 'no-output' });
    wiki.pages()[0].trash();

    expect(actions(await wiki.push(workOf(2)))).toEqual(['create']);
    expect([holding(wiki, 'Thought 2'), holding(wiki, 'Output')]).toEqual([[true], [false]]);
  });

  test('a page that was deleted for good comes back as narrow from the same site, whatever its cache drops', async () => {
    const wiki = await destination(kind);
    const cache = temporaryFolder();
    await wiki.push(workOf(1), { detail: 'no-output', cache });
    wiki.pages()[0].purge();
    clearCache(cache);

    await wiki.push(workOf(2), { cache });
    expect([holding(wiki, 'Thought 2'), holding(wiki, 'Output')]).toEqual([[true], [false]]);
  });

  test('a page of chosen turns is titled after them', async () => {
    const wiki = await destination(kind);
    await wiki.push(workOf(5, { title: 'Question 1' }), { turns: [[3, 5]] });
    const [{ title, text }] = wiki.pages();

    expect(title).toMatch(/^Question 3 .*turns 3-5/);
    expect(text).not.toContain('Question 1');
  });

  test('a turn that proves to be a repeat does not make the page seem newer than the session', async () => {
    const wiki = await destination(kind);
    await wiki.push(workOf(3));
    const session = { ...workOf(3), turns: workOf(2).turns, movedAnchors: { t3: 't2' } };

    expect(actions(await wiki.push(session))).toEqual(['update']);
  });

  test.each([0, 1])(
    'two machines that push at once, after %i earlier pushes, leave one sound page',
    async (earlier) => {
      const [model, wiki] = [await destination(kind), await destination(kind)];
      await model.push(workOf(4));
      if (earlier) await wiki.push(workOf(1));

      const outcomes = await Promise.allSettled([wiki.push(workOf(3)), wiki.push(workOf(3))]);
      expect(outcomes.map(({ status }) => status)).toContain('fulfilled');
      expect(wiki.pages()).toHaveLength(1);

      await wiki.push(workOf(4));
      expect(wiki.contents()).toEqual(model.contents());
    },
  );
});
