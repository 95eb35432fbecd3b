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

test('a long prompt is cut between words, and never inside a character', () => {
  expect(titled(['word '.repeat(50)])).toMatch(/^(word ){10,}word…$/);
  expect(titled(['🔔'.repeat(100)]).isWellFormed()).toBe(true);
});

test('a secret where the title is cut leaves no piece behind', async () => {
  const { archive } = await archiveOf({
    'content/day.jsonl': csmLine('one', { input: `${'x'.repeat(68)}=${fakeToken}` }),
  });
  expect(archive.summary('one').title).not.toContain(fakeToken.slice(0, 8));
});

test.each([
  ['2026-03-01T09:00:00.000Z', '/pr-review 244'],
  ['2026-03-01T09:00:20.000Z', 'Context: the pull request'],
])('the text that a command stands for is no title, unlike a prompt typed later (%s)', (at, title) => {
  const turns = [
    { number: 1, at: '2026-03-01T09:00:00.000Z', prompt: { kind: 'command', text: '/pr-review 244' }, blocks: [] },
    { number: 2, at, prompt: { kind: 'text', text: '## Context\n\nthe pull request' }, blocks: [] },
  ];
  expect(titled([], { turns })).toBe(title);
});
