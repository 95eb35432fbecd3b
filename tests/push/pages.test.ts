import { describe, expect, test } from 'vitest';
import { letters, documentFor, reply, sessionOf, shell, textOfDocument, workOf } from '../export/sessions.ts';
import { temporaryFolder } from '../support/files.ts';
import { actions, destination, kinds } from './harness.ts';

describe.each(kinds)('%s', (kind) => {
  test('a new page reads back as the text that was sent', async () => {
    const wiki = await destination(kind);
    const session = workOf(3, { output: 'a]]>b <ac:image/> 🔥' });

    expect(actions(await wiki.push(session))).toEqual(['create']);
    const [page, ...others] = wiki.pages();

    expect(others).toEqual([]);
    expect(page.title).toMatch(/^Calibrate the kiln \(Opus 4\.7, 2026-04-24\) \[tp-\w{12}\]$/);
    expect(letters(page.text)).toBe(letters(textOfDocument(documentFor(session))));
    expect(wiki.faults()).toEqual([]);
  });

  test('a second push writes nothing, even when forced', async () => {
    const wiki = await destination(kind);
    await wiki.push(workOf(2));
    const writes = wiki.writes().length;

    expect(actions(await wiki.push(workOf(2)))).toEqual(['keep']);
    expect(actions(await wiki.push(workOf(2), { force: true }))).toEqual(['keep']);
    expect(wiki.writes()).toHaveLength(writes);
  });

  test('a grown and retitled session updates the same page from a machine with no state', async () => {
    const wiki = await destination(kind);
    for (const id of ['a', 'b', 'c', 'd']) await wiki.push(workOf(1, { id }));
    await wiki.push(workOf(2));
    const { id } = wiki.pages().at(-1);

    const grown = workOf(4, { title: 'Refire the glaze' });
    expect(actions(await wiki.push(grown))).toEqual(['update']);

    expect(wiki.pages()).toHaveLength(5);
    expect(wiki.pages().at(-1)).toMatchObject({ id, title: expect.stringContaining('Refire the glaze') });
    expect(letters(wiki.pages().at(-1).text)).toBe(letters(textOfDocument(documentFor(grown))));
  });

  test('a dry run writes nothing and counts the writes that a push then sends', async () => {
    const wiki = await destination(kind);

    for (const session of [workOf(30), workOf(70, { title: 'Longer' })]) {
      const before = wiki.writes().length;
      const [planned] = await wiki.push(session, { dryRun: true });
      expect(wiki.writes()).toHaveLength(before);
      expect(planned.blocks).toBeGreaterThan(120);

      await wiki.push(session);
      expect(wiki.writes().length - before).toBe(planned.requests);
    }
  });

  test('an edited page is overwritten only by force', async () => {
    const wiki = await destination(kind);
    await wiki.push(workOf(2));
    wiki.pages()[0].edit('A note by a colleague');
    const writes = wiki.writes().length;

    expect(actions(await wiki.push(workOf(2)))).toEqual(['keep']);
    await expect(wiki.push(workOf(3))).rejects.toThrow(/was edited.*--force/);
    expect(wiki.writes()).toHaveLength(writes);

    await wiki.push(workOf(3), { force: true });
    expect(letters(wiki.pages()[0].text)).toBe(letters(textOfDocument(documentFor(workOf(3)))));
    expect(actions(await wiki.push(workOf(4)))).toEqual(['update']);
  });

  test('a page that was renamed is found by its saved id, and keeps its name', async () => {
    const wiki = await destination(kind);
    const cache = temporaryFolder();
    await wiki.push(workOf(2), { cache });
    wiki.pages()[0].rename('Our kiln story');

    await expect(wiki.push(workOf(3), { cache })).rejects.toThrow('was edited');
    expect(wiki.pages().map(({ title }) => title)).toEqual(['Our kiln story']);
  });

  test('a saved id of a trashed page leads to a new page', async () => {
    const wiki = await destination(kind);
    const cache = temporaryFolder();
    await wiki.push(workOf(2), { cache });
    wiki.pages()[0].trash();

    expect(actions(await wiki.push(workOf(2), { cache }))).toEqual(['create']);
    expect(wiki.pages()).toHaveLength(1);
  });

  test('an older copy of the session does not shrink the page, and chosen turns get a page of their own', async () => {
    const wiki = await destination(kind);
    await wiki.push(workOf(3));
    const [whole] = wiki.contents();

    await expect(wiki.push(workOf(2))).rejects.toThrow('holds more turns');
    await wiki.push(workOf(3), { turns: [[2, 3]] });
    expect(wiki.contents()).toEqual([whole, { title: expect.stringContaining('turns 2-3'), text: expect.any(String) }]);
  });

  test('a session too large for a page goes on in child pages, split between turns', async () => {
    const wiki = await destination(kind);
    const large = (turns) => workOf(turns, { calls: 20, output: 'glaze '.repeat(3000) });
    await wiki.push(large(10));
    const [first, ...parts] = wiki.pages();

    expect(parts.length).toBeGreaterThan(0);
    expect(first.text).toContain(`goes on in ${parts.length} child page`);
    for (const part of parts)
      expect(part).toMatchObject({ parentId: first.id, text: expect.stringMatching(/^Turn \d/) });
    expect(wiki.pages().flatMap(({ text }) => text.match(/Output \d+\.\d+/g))).toHaveLength(200);

    expect(actions(await wiki.push(large(10), { detail: 'conversation' }))).toEqual([
      ...parts.map(() => 'remove'),
      'update',
    ]);
    expect(wiki.pages()).toHaveLength(1);
    expect(wiki.faults()).toEqual([]);
  });
});

describe.each(['notionPage', 'cloud', 'dataCenter'])('%s', (kind) => {
  test("a stranger's page with our title is taken over only by force", async () => {
    const wiki = await destination(kind);
    const [{ title }] = await wiki.push(workOf(2), { dryRun: true });
    wiki.addStranger(title, 'Minutes of the meeting');

    await expect(wiki.push(workOf(2))).rejects.toThrow(/not made by Threadpress.*--force/);
    expect(wiki.writes()).toEqual([]);

    await wiki.push(workOf(2), { force: true, detail: 'full' });
    expect(wiki.pages().map(({ text }) => letters(text))).toEqual([letters(textOfDocument(documentFor(workOf(2))))]);
  });

  test('an edit to one part stops the writes to all parts', async () => {
    const wiki = await destination(kind);
    await wiki.push(workOf(6), { pageBytes: 3000 });
    wiki.pages().at(-1).edit('Checked');
    const writes = wiki.writes().length;

    await expect(wiki.push(workOf(6, { title: 'Another' }), { pageBytes: 3000 })).rejects.toThrow('was edited');
    expect(wiki.writes()).toHaveLength(writes);
  });

  test('one call larger than a request is kept whole with no cap on output', async () => {
    const wiki = await destination(kind);
    await wiki.push(sessionOf([['Dump it', shell('cat log', '窯'.repeat(1_800_000)), reply('Done')]]), {
      maxOutput: Infinity,
    });

    expect(wiki.pages().reduce((sum, { text }) => sum + text.replace(/[^窯]+/g, '').length, 0)).toBe(1_800_000);
    expect(wiki.faults()).toEqual([]);
  });
});
