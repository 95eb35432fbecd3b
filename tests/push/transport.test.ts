import { describe, expect, onTestFinished, test } from 'vitest';
import { serviceAddress } from '../../src/push/settings.ts';
import { workOf } from '../export/sessions.ts';
import { destination } from './harness.ts';
import { serve } from './stand-ins/server.ts';

const isWrite = (request) => request.isWrite;

async function bystander() {
  const server = await serve({ handle: () => ({}), errorBody: () => ({}) });
  onTestFinished(server.close);
  return server;
}

describe.each([
  ['notionPage', 'NOTION_TOKEN'],
  ['cloud', 'CONFLUENCE_TOKEN'],
  ['dataCenter', 'CONFLUENCE_TOKEN'],
])('%s', (kind, tokenName) => {
  test.each([
    ['seconds, past a minute', 429, () => '150', 150],
    ['a date', 429, (now) => new Date(now + 200_000).toUTCString(), 190],
    ['an overloaded service', 529, () => '5', 5],
    ['a failed write', 503, () => '90', 90],
    ['no header', 429, () => undefined, 0.5],
  ])('waits as told: %s', async (_, status, header, seconds) => {
    const wiki = await destination(kind);
    const value = header(wiki.clock.now());
    wiki.failOnce(isWrite, { status, headers: value && { 'retry-after': value } });
    await wiki.push(workOf(1));

    const [refused, repeated] = wiki.writes();
    expect(repeated.at - refused.at).toBeGreaterThanOrEqual(seconds * 1000);
    expect(wiki.waits).not.toEqual([]);
    expect(wiki.pages()).toHaveLength(1);
    expect(wiki.faults()).toEqual([]);
  });

  test('stops with the length of a pause that is too long to sit out', async () => {
    const wiki = await destination(kind);
    wiki.failOnce(isWrite, { status: 429, headers: { 'retry-after': '7200' } });
    await expect(wiki.push(workOf(1))).rejects.toThrow('a pause of 120 minutes');
  });

  test('gives up on a service that keeps failing', async () => {
    const wiki = await destination(kind);
    wiki.fault = (request) => request.isWrite && { status: 502, body: '<html>Bad gateway</html>' };
    await expect(wiki.push(workOf(1))).rejects.toThrow(/keeps failing \(HTTP 502.*Push again later/);
  });

  test('says that a token is wrong or expired, and never quotes it', async () => {
    const wiki = await destination(kind);
    await expect(wiki.push(workOf(1), { environment: { [tokenName]: 'stale' } })).rejects.toThrow('expired');
    await expect(wiki.push(workOf(1), { environment: { [tokenName]: '' } })).rejects.toThrow(`Set ${tokenName}`);

    const broken = await wiki.push(workOf(1), { environment: { [tokenName]: `${wiki.token}\nx` } }).catch(String);
    wiki.fault = ({ headers }) => ({ status: 401, body: { message: `Bad header ${headers.authorization}.` } });
    const echoed = await wiki.push(workOf(1)).catch(String);

    expect(broken).toContain('stray character');
    expect(broken).not.toContain(wiki.token);
    expect(echoed).toMatch(/Bad header (Basic|Bearer) …\./);
  });

  test('follows no redirect', async () => {
    const [wiki, other] = [await destination(kind), await bystander()];
    wiki.fault = () => ({ status: 307, headers: { location: `${other.url}/login` } });

    await expect(wiki.push(workOf(1))).rejects.toThrow(`redirects to a page on ${other.url}`);
    expect(other.requests).toEqual([]);
  });

  test('says so when the address serves a web page', async () => {
    const wiki = await destination(kind);
    wiki.fault = () => ({ status: 200, body: '<html>Log in</html>' });
    await expect(wiki.push(workOf(1))).rejects.toThrow('Check the address');
  });
});

test('a next link on another origin is followed on our own', async () => {
  const other = await bystander();
  const wiki = await destination('scoped', { nextOrigin: other.url });
  for (const id of 'abcdefgh') await wiki.push(workOf(1, { id }));
  await wiki.push(workOf(2, { id: 'h', title: 'Retitled' }));

  expect(wiki.requests.some(({ query }) => query.has('cursor'))).toBe(true);
  expect(wiki.pages()).toHaveLength(8);
  expect(other.requests).toEqual([]);
});

test("requests stay within Notion's budget", async () => {
  const wiki = await destination('notionPage');
  await wiki.push(workOf(50));
  await wiki.push(workOf(50), { detail: 'conversation' });

  expect(wiki.requests.length).toBeGreaterThan(200);
  expect(wiki.faults()).toEqual([]);
});

test('an address that would expose the token is refused', () => {
  expect(() => serviceAddress('http://wiki.example.com', 'It')).toThrow('unencrypted');
  expect(() => serviceAddress('https://me:word@wiki.example.com', 'It')).toThrow('user name or password');
  expect(() => serviceAddress('wiki.example.com', 'It')).toThrow('https://');
  expect(serviceAddress('https://wiki.example.com/confluence/?a=1', 'It')).toBe('https://wiki.example.com/confluence');
});
