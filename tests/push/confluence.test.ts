import { describe, expect, test } from 'vitest';
import { workOf } from '../export/sessions.ts';
import { actions, destination } from './harness.ts';

test.each(['cloud', 'dataCenter'])('%s: a page that is briefly missing after creation is made once', async (kind) => {
  const wiki = await destination(kind);
  wiki.lag = 6;
  await wiki.push(workOf(1));

  expect(wiki.pages()).toMatchObject([{ labels: ['threadpress'], version: { number: 1 } }]);
  expect(wiki.pages()[0].properties.size).toBe(1);
});

test.each(['cloud', 'dataCenter'])('%s: an archived page is named as the obstacle, even when forced', async (kind) => {
  const wiki = await destination(kind);
  await wiki.push(workOf(1));
  wiki.pages()[0].archive();

  await expect(wiki.push(workOf(2), { force: true })).rejects.toThrow('archived');
});

test.each(['cloud', 'dataCenter'])('%s: with no parent, a retitled page is found in the whole space', async (kind) => {
  const wiki = await destination(kind);
  const settings = { parent: undefined };
  for (const id of 'abcde') await wiki.push(workOf(1, { id }), { settings });

  expect(actions(await wiki.push(workOf(2, { id: 'e', title: 'Retitled' }), { settings }))).toEqual(['update']);
});

test.each(['cloud', 'dataCenter'])('%s: a page that was moved is found after its title has changed', async (kind) => {
  const wiki = await destination(kind);
  await wiki.push(workOf(1));
  wiki.pages()[0].moveToTop();

  expect(actions(await wiki.push(workOf(2, { title: 'Retitled' })))).toEqual(['update']);
  expect(wiki.pages()).toMatchObject([{ parentId: undefined }]);
});

test('the space is listed once for all sessions, even after a failed write', async () => {
  const wiki = await destination('cloud');
  wiki.failOnce((request) => request.isWrite, { applied: true, status: 503 });
  await wiki.pushAll([...'abc'].map((id) => workOf(1, { id })));

  expect(wiki.requests.filter(({ query }) => query.has('limit') && !query.has('status'))).toHaveLength(1);
  expect(wiki.pages()).toHaveLength(3);
});

test.each(['cloud', 'dataCenter'])('%s: a wrong space or parent is named', async (kind) => {
  const wiki = await destination(kind);
  await expect(wiki.push(workOf(1), { settings: { space: 'OPS' } })).rejects.toThrow('no space with the key OPS');
  await expect(wiki.push(workOf(1), { settings: { parent: '12' } })).rejects.toThrow('no page or folder 12');
});

test('the link of a page serves as both address and parent', async () => {
  const wiki = await destination('cloud');
  const link = `${wiki.url}/wiki/spaces/ENG/pages/${wiki.rootId}/Agent+sessions`;
  await wiki.push(workOf(1), { settings: { url: link, parent: link } });

  expect(wiki.pages()).toMatchObject([{ parentId: wiki.rootId }]);
});

test('a scoped token needs --scoped, and is then sent only to the gateway', async () => {
  const wiki = await destination('scoped');
  await expect(wiki.push(workOf(1), { settings: { scoped: false } })).rejects.toThrow('add --scoped');

  wiki.requests.length = 0;
  await wiki.push(workOf(1));
  for (const { path, headers } of wiki.requests) expect('authorization' in headers).toBe(path.startsWith('/ex/'));
});

test('an old Data Center takes emoji and "]]>" with --legacy', async () => {
  const wiki = await destination('oldDataCenter');
  const session = workOf(1, { title: '🔥'.repeat(90), output: 'a[b[0]]>1 🔥' });

  await expect(wiki.push(session)).rejects.toThrow('add --legacy');
  await wiki.push(session, { settings: { legacy: true } });
  expect(wiki.pages()[0].text).toContain('a[b[0]]>1 (U+1F525)');
});

test('a label that fails is only a warning', async () => {
  const wiki = await destination('cloud');
  wiki.failOnce(({ path }) => path.endsWith('/label'), { status: 403 });

  expect(actions(await wiki.push(workOf(1)))).toEqual(['create']);
  expect(wiki.warnings).toEqual([expect.stringContaining('could not be labelled')]);
});

describe.each(['cloud', 'dataCenter'])('%s: after an old version is deleted', (kind) => {
  test.each([1, 2])("a person's edit that now has the number of our version %i is kept", async (pushes) => {
    const wiki = await destination(kind);
    for (let turns = 1; turns <= pushes; turns++) await wiki.push(workOf(turns));
    wiki.pages()[0].edit('A note');
    wiki.pages()[0].deleteOldVersion();

    await expect(wiki.push(workOf(3))).rejects.toThrow('was edited');
  });

  test('our own version is still known', async () => {
    const wiki = await destination(kind);
    for (const turns of [1, 2]) await wiki.push(workOf(turns));
    wiki.pages()[0].deleteOldVersion();

    expect(actions([...(await wiki.push(workOf(2))), ...(await wiki.push(workOf(3)))])).toEqual(['keep', 'update']);
  });
});

test('the link of a Cloud folder serves as the parent', async () => {
  const wiki = await destination('cloud');
  await wiki.push(workOf(1), {
    settings: { parent: `${wiki.url}/wiki/spaces/ENG/folder/${wiki.folderId}?atlOrigin=x` },
  });

  expect(wiki.pages()).toMatchObject([{ parentId: wiki.folderId }]);
});
