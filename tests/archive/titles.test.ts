import { expect, test } from 'vitest';
import { titleOf } from '../../src/archive/titles.ts';
import { emptySession } from '../../src/model/session.ts';
import { csmLine, fakeToken } from '../support/transcripts.ts';
import { archiveOf } from './support.ts';

function titled(prompts, fields = {}) {
  const turns = prompts.map((text, index) => ({
    number: index + 1,
    prompt: { kind: text.startsWith('/') ? 'command' : 'text', text },
    blocks: [],
  }));
  return titleOf({ ...emptySession('id', 'csm'), startedAt: '2026-03-01T09:00:00.000Z', turns, ...fields });
}

test.each([
  [['/clear', 'Why is **this** `slow`?'], 'Why is this slow?'],
  [['/clear', '/review src'], '/review src'],
  [['/exit'], '/exit'],
  [['## Plan\n\n- see [the notes](https://example.com)'], 'Plan: see the notes'],
  [['<attached_files>\na.ts\n</attached_files>\nFix List<T>'], 'Fix List<T>'],
  [['<user_query>\nFix the loom\n</user_query>'], 'Fix the loom'],
  [['```\nTypeError: x\n```\nWhat is this?'], 'What is this?'],
  [['```\nTypeError: x\n```'], 'TypeError: x'],
  [['Match src/**/*.ts and a_b_c'], 'Match src/**/*.ts and a_b_c'],
  [['Why?\n- timeout = 30\n+ timeout = 300'], 'Why? - timeout = 30 + timeout = 300'],
  [['Call arr[0](x) in C:\\Users\\_x'], 'Call arr[0](x) in C:\\Users\\_x'],
  [['Press <kbd>Esc</kbd>.\n\n| a | b |\n|---|---|\n| 1 | 2 |'], 'Press Esc.'],
  [['Implement the following plan:\n\n# Plan: Add a `--json` flag\n\nIt is for scripts.'], 'Add a --json flag'],
  [['Hey Claude, can you please add a test?'], 'Add a test'],
  [['[Image #1] Widen the margin'], 'Widen the margin'],
  [['Explain @packages/shop/src/checkout/total.ts'], 'Explain total.ts'],
  [
    ['Move ./packages/shop/src/a.json to ./packages/cart/src/a.json'],
    'Move ./packages/shop/src/a.json to ./packages/cart/src/a.json',
  ],
  [['Review https://example.com/acme/shop/pull/12'], 'Review PR #12'],
  [['Review the PR https://example.com/acme/shop/pull/12'], 'Review the PR #12'],
  [['https://example.com/acme/shop/issues/12'], 'issue #12'],
  [['Fix issue https://example.com/acme/shop/issues/12'], 'Fix issue #12'],
  [['Rename this to tare\n\n`scale.js:4`'], 'Rename this to tare'],
  [['proceed', 'Sort the seed catalogue'], 'Sort the seed catalogue'],
  [
    ['The ferry times moved to a new service last week. We need to read the timetable from its feed. Thanks!'],
    'Read the timetable from its feed',
  ],
  [
    ['The tide chart is wrong on the first day of each month, for every harbour. Fix it before the next release.'],
    'The tide chart is wrong on the first day of each month, for every harbour',
  ],
  [
    ['Split the lantern counter into one module for each harbour district, because the single file has grown too long'],
    'Split the lantern counter into one module for each harbour district',
  ],
  [[], '2026-03-01 09:00'],
])('%j is titled %j', (prompts, title) => {
  expect(titled(prompts)).toBe(title);
});

test('a session that is only a subagent goes by its prompt', () => {
  const turns = [{ number: 1, prompt: null, blocks: [{ type: 'subagent', prompt: 'Find the rope', blocks: [] }] }];
  expect(titled([], { turns })).toBe('Find the rope');
});

test("the source's own title wins", () => {
  expect(titled(['Ring the bell'], { title: 'Bells' })).toBe('Bells');
});

test.each(['ring-the-bell-now', '[Image: source: /tmp/a.png]'])('%j is no title of its own', (title) => {
  expect(titled(['Ring the bell'], { title })).toBe('Ring the bell');
});

test('a long prompt is cut between words, and never inside a character', () => {
  expect(titled(['word '.repeat(50)])).toMatch(/^(word ){10,}word…$/);
  expect(titled(['🔔'.repeat(100)]).isWellFormed()).toBe(true);
});

test('a secret where the title is cut leaves no part behind', async () => {
  const { archive } = await archiveOf({
    'content/day.jsonl': csmLine('one', { input: `${'x'.repeat(68)}=${fakeToken}` }),
  });
  expect(archive.summary('one').title).not.toContain(fakeToken.slice(0, 8));
});

test.each([
  ['## Context\n\n- Status: title:\tRound the tides\nstate:\tOPEN', 'PR review 244: Round the tides'],
  [
    'On branch dev\n\tmodified:   src/a.go\n\tmodified:   b.go\n\tnew file:   c.go',
    'PR review 244: a.go, b.go and 1 more',
  ],
  ['', 'PR review 244'],
])('a command is titled with what its expansion says that it ran on: %j', (text, title) => {
  const turns = [
    { number: 1, prompt: { kind: 'command', text: '/pr-review 244' }, blocks: [] },
    { number: 2, prompt: null, notice: { type: 'notice', kind: 'context', text }, blocks: [] },
    { number: 3, prompt: { kind: 'text', text: 'Address 2 and 10' }, blocks: [] },
  ];
  expect(titled([], { turns })).toBe(title);
});
