import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { workOf } from '../export/sessions.ts';
import { actions, destination } from './harness.ts';

const toggleOf = (page, position) => page.node.children.filter((child) => child.type === 'toggle')[position];

test('a grown session costs a few writes, however long the page is', async () => {
  const wiki = await destination('notionPage');
  await wiki.push(workOf(100));
  const before = wiki.writes().length;
  await wiki.push(workOf(101));

  expect(wiki.writes().length - before).toBeLessThan(8);
});

test('an edit inside a toggle survives growth, stops a rewrite, and yields to force', async () => {
  const wiki = await destination('notionPage');
  await wiki.push(workOf(2));
  toggleOf(wiki.pages()[0], 1).children[0].content.rich_text = [{ text: { content: 'A better thought' } }];

  await wiki.push(workOf(3));
  await expect(wiki.push(workOf(3), { detail: 'conversation' })).rejects.toThrow('was edited');
  expect(wiki.pages()[0].text).toContain('A better thought');

  await wiki.push(workOf(3), { force: true });
  expect(wiki.pages()[0].text).not.toContain('A better thought');
  expect(wiki.pages()[0].text).toContain('Thought 1');
});

test.each([
  ['a block is deleted', (page) => (page.node.children.at(-1).trashed = true)],
  ['a word is made bold', (page) => (page.node.children[1].content.rich_text.at(-1).annotations = { bold: true })],
  ['the record is damaged', (page) => (toggleOf(page, 0).children[0].content.rich_text = [])],
])('a page counts as edited when %s', async (_, edit) => {
  const wiki = await destination('notionPage');
  await wiki.push(workOf(2));
  edit(wiki.pages()[0]);

  await expect(wiki.push(workOf(3))).rejects.toThrow('was edited');
  await wiki.push(workOf(3), { force: true });
  expect(actions(await wiki.push(workOf(4)))).toEqual(['update']);
});

test('an empty line left by a click is no edit', async () => {
  const wiki = await destination('notionPage');
  await wiki.push(workOf(2));
  wiki.pages()[0].edit('');

  expect(actions(await wiki.push(workOf(3)))).toEqual(['update']);
});

test('a row fills the columns that the database has, and its key column finds it after a rename', async () => {
  const columns = { Project: 'select', Started: 'date', Permalink: 'url', Threadpress: 'rich_text', Author: 'people' };
  const wiki = await destination('notionDatabase', { columns });
  await wiki.push(workOf(1, { project: 'pots, pans', author: 'Ada' }));
  const [row] = wiki.pages();

  expect(Object.keys(row.node.content.properties).sort()).toEqual([
    'Permalink',
    'Project',
    'Started',
    'Threadpress',
    'Topic',
  ]);
  row.rename('Ours now');
  await expect(wiki.push(workOf(2))).rejects.toThrow('was edited');
});

test("a redaction reaches a row's columns, and a column that a person changed is otherwise kept", async () => {
  const wiki = await destination('notionDatabase', { columns: { Branch: 'rich_text', Project: 'select' } });
  await wiki.push(workOf(1, { branch: 'fix/hunterword' }));
  const { properties } = wiki.pages()[0].node.content;
  properties.Project.select.name = 'Ceramics';
  await wiki.push(workOf(1, { branch: 'fix/gone' }));

  expect(properties.Branch.rich_text).toMatchObject([{ text: { content: 'fix/gone' } }]);
  expect(properties.Project.select.name).toBe('Ceramics');
});

test('the parent may be a link, and one that is not shared says how to share it', async () => {
  const wiki = await destination('notionPage');
  const parent = `https://www.notion.so/acme/Cafe-Feed-${wiki.rootId.replaceAll('-', '')}?v=${'0'.repeat(32)}`;

  expect(actions(await wiki.push(workOf(1), { parent }))).toEqual(['create']);
  await expect(wiki.push(workOf(1), { parent: randomUUID() })).rejects.toThrow('Share it with the integration');
  await expect(wiki.push(workOf(1), { parent: 'Sessions' })).rejects.toThrow('the link or the id');
});

test("a Free workspace's limit is named when it is reached", async () => {
  const wiki = await destination('notionPage', { blockLimit: 1000 });
  await expect(wiki.push(workOf(200))).rejects.toThrow('1,000 blocks');
});

test('a blocked integration is not retried', async () => {
  const wiki = await destination('notionPage');
  wiki.fault = () => ({ status: 429, body: { additional_data: { rate_limit_reason: 'public_api_request_blocked' } } });

  await expect(wiki.push(workOf(1))).rejects.toThrow('has blocked');
  expect(wiki.requests).toHaveLength(1);
});

test('an archived row is updated, and no second one is made', async () => {
  const wiki = await destination('notionDatabase');
  await wiki.push(workOf(1));
  wiki.pages()[0].archive();

  expect(actions(await wiki.push(workOf(2)))).toEqual(['update']);
  expect(wiki.pages()).toHaveLength(1);
});

test('a page whose marker was deleted gets only the conversation when it is forced', async () => {
  const wiki = await destination('notionPage');
  await wiki.push(workOf(1), { detail: 'no-output' });
  wiki.pages()[0].node.children[0].trashed = true;
  await wiki.push(workOf(2), { force: true });

  expect(wiki.pages()[0].text).not.toMatch(/Output|Thought/);
  expect(wiki.warnings).toEqual([expect.stringContaining('Give --detail')]);
});
