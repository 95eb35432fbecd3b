import { describe, expect, test } from 'vitest';
import { openingLine, openingOf } from '../../src/markdown/opening.ts';
import { textOfBlock } from '../../src/markdown/plain-text.ts';
import { pairExchanges } from '../../src/model/compare.ts';
import { commitUrl, gitActivity } from '../../src/model/work/commits.ts';
import { workTest } from '../../src/model/work/filters.ts';
import { linkSessions } from '../../src/model/work/links.ts';
import { edit, reply, sessionOf, shell } from '../render/support.ts';
import { summaryOf } from '../site/support.ts';

const activityOf = (blocks, fields = {}) =>
  gitActivity(sessionOf([['Go', ...blocks]], { cwd: '/srv/shop', ...fields }));

describe('commits', () => {
  test('are those that git printed, and those that tags name, each once', () => {
    const whole = `6302351${'a'.repeat(33)}`;
    const { commits } = activityOf(
      [
        shell('git add . && git commit -m "Start"', '[main (root-commit) 6302351] Start\n 1 file changed'),
        shell('cat old.log', '[main 1111111] Read, not made\n 1 file changed'),
        shell('git commit -qm "Go quietly" && git log --oneline', 'abcdef0 Go quietly\n6302351 Start'),
        shell('./release.sh', '[detached HEAD 2222222] Release\n 2 files changed'),
      ],
      { tags: { [`git_commit:${whole}`]: 'Start', git_commit: '3333333' } },
    );

    expect(commits).toEqual([
      { hash: whole, subject: 'Start', anchor: 't1-1' },
      { hash: 'abcdef0', subject: 'Go quietly', anchor: 't1-3' },
      { hash: '2222222', subject: 'Release', anchor: 't1-4' },
      { hash: '3333333', subject: '', anchor: null },
    ]);
  });

  test('link to where they were pushed, and never to the project from another repository', () => {
    const commit = (prefix) => shell(`${prefix}git commit -m x`, '[main 6302351] x');
    const urlOf = (...blocks) => commitUrl(activityOf(blocks).commits[0], 'git@example.com:acme/shop.git');

    expect(urlOf(commit(''))).toBe('https://example.com/acme/shop/commit/6302351');
    expect(urlOf(commit(''), shell('git push', 'To example.com:ada/fork.git'))).toContain(
      'https://example.com/ada/fork/',
    );
    expect(urlOf(commit('cd /srv/other && '))).toBeUndefined();
  });
});

test('pull requests are those opened or worked on, not any that a file mentions', () => {
  const url = (number) => `https://example.com/acme/shop/pull/${number}`;
  const { pullRequests } = activityOf(
    [shell('cat CHANGELOG.md', url(1)), shell('gh pr diff 2', `+${url(9)}`), shell('gh pr create --fill', url(3))],
    { pullRequestUrls: [url(2), url(3)] },
  );

  expect(pullRequests).toEqual([
    { number: 2, url: url(2), anchor: 't1-2', opened: false },
    { number: 3, url: url(3), anchor: 't1-3', opened: true },
  ]);
});

test.each([
  ['file', 'cart.ts', 'src/cart.ts', 'src/minicart.ts'],
  ['file', '/README.md', 'README.md', 'docs/README.md'],
  ['commit', '6302351ABCDEF', '6302351', '6302352'],
  ['pr', '#12', 'https://example.com/acme/shop/pull/12', '#123'],
  ['pr', 'https://example.com/acme/shop/pull/12/files', '#12', 'https://example.com/acme/ledger/pull/12'],
])('the %s filter %s matches %s and not %s', (kind, typed, right, wrong) => {
  expect([right, wrong].map(workTest(kind, [typed]))).toEqual([true, false]);
});

describe('sessions together', () => {
  const day = (number) => ({ startedAt: `2026-04-0${number}T09:00:00.000Z` });

  test('link both ways into a chain, and never to a session that is absent', () => {
    const linked = linkSessions([
      summaryOf('c', { ...day(3), continues: ['b'] }),
      summaryOf('a', { ...day(1), continuedBy: ['b'] }),
      summaryOf('b', day(2)),
      summaryOf('alone', { continues: ['retracted'] }),
    ]);

    expect(linked.map(({ chain, continues, continuedBy }) => [chain, continues, continuedBy])).toEqual([
      ['a', ['b'], undefined],
      ['a', undefined, ['b']],
      ['a', ['a'], ['c']],
      [undefined, undefined, undefined],
    ]);
  });

  const pathsOf = (outer, inner) => {
    const editing = (id, fields) => summaryOf(id, { ...fields, turns: [['Go', edit('/srv/shop/web/a.ts', '+a')]] });
    return linkSessions([editing('outer', outer), editing('inner', inner)]).map(({ files }) => files[0][0]);
  };

  test('give a file one path from the root of its repository', () => {
    expect(pathsOf({ cwd: '/srv/shop' }, { cwd: '/srv/shop/web' })).toEqual(['web/a.ts', 'web/a.ts']);
    expect(pathsOf({ cwd: '/srv/shop', project: 'x' }, { project: 'x' })).toEqual(['web/a.ts', 'web/a.ts']);
  });

  test('do not take a folder of repositories for one', () => {
    expect(pathsOf({ cwd: '/srv' }, { cwd: '/srv/shop', branch: 'main' })).toEqual(['shop/web/a.ts', 'web/a.ts']);
  });
});

describe("a reply's opening", () => {
  const opening = (text) => openingOf(text).map(textOfBlock);

  test('keeps bold lines, and the code or table that a colon leads to', () => {
    expect(opening('**All nine fail.**\n\nLet me know.')).toEqual(['All nine fail.', 'Let me know.']);
    expect(opening('Run this:\n\n```sh\nnpm test\n```')).toEqual(['Run this:', 'npm test']);
    expect(opening('Results:\n\n| a | b |\n|-|-|\n| 1 | 2 |')).toEqual(['Results:', 'a b\n1 2']);
  });

  test('marks what it leaves out', () => {
    expect(opening(`${'Word '.repeat(30)}end.\n\nMore.`)).toEqual([expect.stringMatching(/end\. …$/)]);
    expect(opening(`\`\`\`\n${'line\n'.repeat(50)}\`\`\``)[0]).toMatch(/line\n…$/);
    expect(openingLine('Results:\n\n| a |\n|-|\n| 1 |', 160)).toBe('Results: …');
  });
});

test('exchanges are paired by prompt, past turns that only one session has or answers', () => {
  const a = sessionOf([
    ['One', reply('1')],
    ['Two'],
    ['Two', reply('2')],
    ['Aside', reply('x')],
    ['Three', reply('3')],
  ]);
  const b = sessionOf([['One'], ['Two', reply('2')], ['Three', reply('3')], [null, reply('Later')]]);

  expect(pairExchanges(a, b).map((pair) => pair.map((side) => side && [side.number, side.replies.length]))).toEqual([
    [
      [1, 1],
      [1, 0],
    ],
    [
      [3, 1],
      [2, 1],
    ],
    [[4, 1], undefined],
    [
      [5, 1],
      [3, 2],
    ],
  ]);
});
