import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { edit, reply, shell } from '../render/support.ts';
import { chat, contentOf } from '../site/support.ts';
import { temporaryFolder } from '../support/files.ts';
import { commitAll, git, siteWith, startRepository } from './support.ts';

const million = (model, fields = {}) => ({
  model,
  day: '2026-04-02',
  input: 1e6,
  output: 0,
  cacheRead: 0,
  cacheWrite: 0,
  ...fields,
});
const metered = (...rows) => ({
  usageByModel: rows,
  usage: { input: rows.length * 1e6, output: 0, cacheRead: 0, cacheWrite: 0 },
});

const pullRequest = 'https://example.com/acme/shop/pull/412';
const sessions = contentOf(
  chat('cart', {
    cwd: '/srv/shop',
    author: '=cmd()',
    startedAt: '2026-03-31T23:00:00.000Z',
    ...metered(million('claude-sonnet-4-5'), million('router/claude-haiku-4-5', { subagent: true, day: '2026-03-31' })),
    turns: [
      ['Fix the cart', edit('/srv/shop/src/cart.ts', '+a'), edit('/etc/hosts', '+a'), edit('~/notes/todo.md', '+a')],
      ['Commit', shell('git commit -am Fix', '[main 6302351] Fix the cart'), shell('gh pr create', pullRequest)],
      ['Tidy', shell('rm src/cart.ts', '')],
    ],
  }),
  chat('local', { author: 'Ada', startedAt: '2026-04-02T09:00:00.000Z', ...metered(million('our-own-model')) }),
  chat('unmetered', { author: 'Ada', startedAt: '2026-04-03T09:00:00.000Z' }),
);
const { run, json } = siteWith(sessions);

test.each([
  ['6302', ['t2-1', 't1-1']],
  [`6302351${'f'.repeat(33)}`, ['t2-1', 't1-1']],
  ['/Users/bo/notes/todo.md', ['t1-3']],
  ['cart.ts:12', ['t1-1', 't3-1']],
  ['/srv/shop/src/cart.ts', ['t1-1', 't3-1']],
  ['#412', ['t2-2']],
  [pullRequest, ['t2-2']],
  ['art.ts', []],
])('why %s gives the turns behind it', async (subject, anchors) => {
  expect((await json('why', subject)).map(({ url }) => url)).toEqual(anchors.map((anchor) => `/s/cart/#${anchor}`));
});

test("why takes a path in any clone of the session's repository, and in no other", async () => {
  const folder = temporaryFolder({ 'shop/src/cart.ts': '', 'diary/src/cart.ts': '' });
  const turnsIn = async (name) => {
    startRepository(join(folder, name), 'Ada');
    return json('why', join(folder, name, 'src/cart.ts'));
  };

  expect([await turnsIn('shop'), await turnsIn('diary')].map(({ length }) => length)).toEqual([2, 0]);
});

test('list filters by work, and its JSON has files, commits, tokens and cost', async () => {
  expect(await json('list', '--file', 'cart.ts', '--commit', '63023', '--pr', '412')).toMatchObject([
    {
      files: ['src/cart.ts'],
      commits: [{ hash: '6302351', subject: 'Fix the cart', anchor: 't2-1' }],
      usage: { input: 2e6 },
      costUsd: 4,
    },
  ]);
  expect(await json('list', '--author', 'ada')).toMatchObject([{ usage: null, costUsd: null }, { costUsd: null }]);
});

describe('usage', () => {
  test('counts tokens in the month of their use, and says what each figure covers', async () => {
    expect(await json('usage')).toMatchObject([
      { month: '2026-04', sessions: 3, sessionsWithUsage: 2, sessionsWithCost: 1, costUsd: 3, unpricedTokens: 1e6 },
      { month: '2026-03', sessions: 1, input: 1e6, costUsd: 1 },
    ]);
    expect((await run('usage')).stdout).toMatch(/^Total +3,000,000 .* 2 of 3 +≥ \$4\.00 +1 of 3$/m);
  });

  test("counts subagents' models apart, and an unknown price is not zero", async () => {
    const rows = (await json('usage', '--by', 'model')).map(({ model, subagent, costUsd }) => [
      model,
      subagent,
      costUsd,
    ]);
    expect(rows).toEqual(
      expect.arrayContaining([
        ['Haiku 4.5', true, 1],
        ['our-own-model', false, null],
      ]),
    );
  });

  test("takes the site's own prices first", async () => {
    const prices = { 'our-own-model': { input: 0.5, output: 1 }, 'sonnet 4.5': { input: 2, output: 9 } };
    const site = siteWith({ ...sessions, 'threadpress.config.mjs': `export default ${JSON.stringify({ prices })};` });

    expect((await site.json('list')).map(({ costUsd }) => costUsd)).toEqual([null, 0.5, 3]);
    expect(await site.json('usage')).toMatchObject([{ costUsd: 2.5, unpricedTokens: 0 }, { costUsd: 1 }]);
  });

  test('writes CSV in which no name is a formula', async () => {
    expect((await run('usage', '--by', 'author', '--csv')).stdout).toMatch(
      /^author,sessions,.*\n'=cmd\(\),1,1,2000000,/,
    );
  });

  test('refuses an unknown dimension', async () => expect((await run('usage', '--by', 'week')).code).toBe(2));
});

test('the hook credits each commit to the sessions that changed its files just before, and never fails one', async () => {
  const project = temporaryFolder();
  const editing = (id, minutesAgo, path, cwd = project) => {
    const time = new Date(Date.now() - minutesAgo * 60_000).toISOString();
    return chat(id, { cwd, startedAt: time, endedAt: time, turns: [['Go', edit(path, '+a'), reply('Done')]] });
  };

  const site = siteWith(
    contentOf(
      editing('right', 20, 'a.ts', join(project, 'web')),
      editing('other-file', 1, 'a.ts'),
      editing('other-project', 1, 'web/a.ts', '/srv/diary'),
      editing('stale', 60 * 24 * 540, 'b.ts'),
    ),
  );

  startRepository(project, 'Ada');
  mkdirSync(join(project, 'web'));
  writeFileSync(join(project, '.git/hooks/post-commit'), (await site.run('hook', 'post-commit')).stdout, {
    mode: 0o755,
  });

  const hashes = ['web/a.ts', 'web/a.ts', 'b.ts'].map((path, index) => {
    writeFileSync(join(project, path), String(index));
    commitAll(project);
    return git(project, 'rev-parse', 'HEAD');
  });

  const [right, ...others] = await site.json('list', '--tag', 'git_commit');
  expect([right.id, right.tags.git_commit, others]).toEqual(['right', hashes[1], []]);
  expect(right.commits).toEqual(
    expect.arrayContaining(hashes.slice(0, 2).map((hash) => ({ hash, subject: 'Change', anchor: null }))),
  );
  expect(await site.json('list', '--tag', `git_commit:${hashes[0]}`)).toHaveLength(1);
  expect(await site.json('why', hashes[0])).toMatchObject([{ id: 'right' }]);

  rmSync(site.root, { recursive: true });
  expect(() => git(project, 'hook', 'run', 'post-commit')).not.toThrow();
});
