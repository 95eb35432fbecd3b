import * as pagefind from 'pagefind';
import { beforeAll, describe, expect, test } from 'vitest';
import { notesOn } from '../../src/search/query/notes.ts';
import { serveToPagefind } from '../../src/search/ranked/in-node.ts';
import { output, reply, session } from './sessions.ts';
import { indexOf } from './support.ts';

const sessions = [
  session('race', 1, [['Is there a race condition in checkout?', reply('Yes, the total is read too early.')]]),
  session('race-log', 9, [['Run the suite', output('warning: race\ncondition unmet\ncheckout passed')]]),
  session('sync', 2, [['Can the cloud sync be disabled?', reply('Pass --no-cloud-sync.')]]),
  session('cloud', 8, [['How do I paint a cloud? I do wonder how', reply('With a sponge.')]]),
  session('refused', 3, [['Deploy it', output('dial tcp: connection refused')]]),
  session('apart', 7, [['The connection is slow'], ['They refused my patch']]),
  session('ferry', 4, [['Обнови расписание паромов на зиму']]),
  session('cache', 5, [['请帮我实现一个缓存淘汰策略']]),
  session('twin-old', 1, [['Round the tide heights']]),
  session('twin-new', 6, [['Round the tide heights']]),
];

let site;
beforeAll(async () => {
  site = await indexOf(sessions);
});

describe('a search by words', () => {
  test.each([
    ['race conditions', ['race', 'race-log']],
    ['racing condition', ['race', 'race-log']],
    ['how do I disable cloud sync?', ['sync']],
    ['early checkout total', ['race']],
    ['checkout total zeppelin', ['race']],
    ['connection refused', ['refused', 'apart']],
    ['как обновить расписания парома?', ['ferry']],
    ['怎么实现淘汰缓存？', ['cache']],
    ['tides', ['twin-new', 'twin-old']],
    ['cloud "sponge"', ['cloud']],
    ['cloud "zeppelin"', []],
    ['checkoutNope', []],
    ['checkoutzeppelin', []],
  ])('for %s finds %j', async (query, ids) => {
    expect(await site.ids(query)).toEqual(ids);
  });

  test('shows a hit for each word where no line has them all', async () => {
    expect((await site.find('slow patch')).sort()).toEqual(['apart#t1', 'apart#t2']);
  });

  test('says which term a result lacks', async () => {
    const results = await site.results('cloud sync sponge');
    expect(
      Object.fromEntries(results.map(({ facts, missing }) => [facts.id, missing.map(({ text }) => text)])),
    ).toEqual({
      sync: ['sponge'],
      cloud: ['sync'],
    });
  });

  test.each([
    ['conection refused', ['No session has “conection”, so this is a search for “connection refused”.']],
    ['chekcout', ['No session has “chekcout”, so this is a search for “checkout”.']],
    ['checkout zeppelin', ['No session has “zeppelin”. These results match the rest of the query.']],
    ['checkout cloud.sync', ['No session has “cloud.sync”. These results match the rest of the query.']],
    ['"conection"', []],
    ['race conditions', []],
  ])('says how it took %s', async (query, notes) => {
    expect(notesOn(await site.search(query), true)).toEqual(notes);
  });

  test('counts only the sessions that really have an exact text', async () => {
    expect((await (await site.search('-cloud')).matching()).map(({ id }) => id)).toEqual(['sync']);
  });
});

describe("Pagefind's bundle", () => {
  test("answers Pagefind's own API, words of tool output included", async () => {
    const served = serveToPagefind('pagefind/', (path) => site.files.get(path));
    const instance = (await served.importPagefind()).createInstance({
      basePath: `${served.root}pagefind/`,
      baseUrl: '/',
    });
    const { results } = await instance.search('dialing');

    expect(await Promise.all(results.map(({ data }) => data()))).toMatchObject([
      { url: '/s/refused/', meta: { title: 'Untitled' } },
    ]);
  });

  test('has the very scripts that Pagefind writes', async () => {
    const { index } = await pagefind.createIndex();
    await index.addCustomRecord({ url: '/', content: 'stock', language: 'en' });
    const { files } = await index.getFiles().finally(pagefind.close);
    const runtime = files.filter(({ path }) => /\.(js|css|pagefind)$/.test(path));

    expect(runtime.length).toBeGreaterThan(2);
    for (const { path, content } of runtime)
      expect(site.files.get(`pagefind/${path}`).equals(content), path).toBe(true);
  });

  test('has few files for many records, each with an extension', async () => {
    const { files } = await indexOf(Array.from({ length: 300 }, (_, day) => session(`s${day}`, day, [['hello']])));

    expect(files.size).toBeLessThan(60);
    expect([...files.keys()].filter((path) => !/\.\w+$/.test(path))).toEqual([]);
  });
});
