import { describe, expect, test } from 'vitest';
import { workOf } from '../export/sessions.ts';
import { actions, destination } from './harness.ts';

const sessions = (ids, fields) => [...ids].map((id) => workOf(1, { id, output: `of-${id}`, ...fields }));

describe.each(['notionPage', 'cloud', 'dataCenter'])('%s', (kind) => {
  test.each([
    ['a firewall', { status: 403, body: '<html>Blocked</html>' }, /^a: A firewall.*--detail conversation/],
    ['a firewall that answers 200', { status: 200, body: '<html>Rejected</html>' }, /^a: .*a web page/],
    ['a firewall that hangs up', { drop: true }, /^a: Cannot reach/],
    ['a lack of permission', { status: 403 }, /^a: \w+ refused/],
    ['a lasting error', { status: 500 }, /^a: \w+ keeps failing/],
  ])('%s on one session does not stop the others', async (_, fault, message) => {
    const wiki = await destination(kind);
    wiki.fault = (request) => request.bytes.includes('of-a') && fault;
    const { results, failures } = await wiki.pushAll(sessions('abc'));

    expect(failures).toEqual([expect.stringMatching(message)]);
    expect(actions(results)).toEqual(['create', 'create']);
  });

  test.each([403, 500])('a page that answers %s to reads does not stop the others', async (status) => {
    const wiki = await destination(kind);
    await wiki.pushAll(sessions('a'));
    const [{ id }] = wiki.pages();
    wiki.fault = ({ path }) => path.includes(id) && { status };
    const { results, failures } = await wiki.pushAll(sessions('ab'));

    expect([actions(results), failures]).toEqual([['create'], [expect.stringMatching(/^a: /)]]);
  });

  test('five failures in a row stop the push, and a success starts the count again', async () => {
    const wiki = await destination(kind);
    wiki.fault = (request) => request.isWrite && /of-[^e]/.test(request.bytes) && { status: 403 };
    const { failures } = await wiki.pushAll(sessions('abcdefghijkl'));

    expect(failures.map(([id]) => id).join('')).toBe('abcdfghij');
    expect(wiki.warnings).toEqual(['Stopped after 5 failures in a row, with 2 sessions not tried.']);
  });

  test('edited pages never stop the push, however many', async () => {
    const wiki = await destination(kind);
    await wiki.pushAll(sessions('abcdef'));
    for (const page of wiki.pages()) page.edit('A note');
    const { results, failures } = await wiki.pushAll(sessions('abcdefg', { title: 'Retitled' }));

    expect([actions(results), failures.length]).toEqual([['create'], 6]);
  });

  test.each([
    ['a revoked token', { status: 401 }],
    ['a long pause', { status: 429, headers: { 'retry-after': '7200' } }],
    ['a lasting rate limit', { status: 429 }],
  ])('%s stops the push at once', async (_, fault) => {
    const wiki = await destination(kind);
    wiki.fault = (request) => request.isWrite && fault;

    expect((await wiki.pushAll(sessions('abc'))).failures).toHaveLength(1);
    expect(wiki.warnings).toEqual(['Stopped, with 2 sessions not tried.']);
  });

  test('a firewall that blocks every request is not blamed on the session or the token', async () => {
    const wiki = await destination(kind);
    wiki.fault = () => ({ status: 403, body: '<html>Blocked</html>' });
    await expect(wiki.push(workOf(1))).rejects.toThrow(/firewall.*this network/);
  });
});

test.each(['cloud', 'dataCenter'])('%s: titles taken by hidden pages never stop the push', async (kind) => {
  const wiki = await destination(kind);
  await wiki.pushAll(sessions('abcdef'));
  for (const page of wiki.pages()) page.restrict();
  const { results, failures } = await wiki.pushAll(sessions('abcdefg'));

  expect(actions(results)).toEqual(['create']);
  expect(failures).toEqual(Array(6).fill(expect.stringContaining('archived or restricted')));
});
