import { describe, expect, it } from 'vitest';
import { specStory } from '../../src/formats/specstory/index.ts';
import { agent, fence, readSession, tool, transcript, user } from './specstory-support.ts';

const read = (...messages) => readSession(transcript(messages));
const outlineOf = ({ turns }) =>
  turns.map(({ number, prompt, blocks }) => [number, prompt?.text, ...blocks.map((block) => block.text ?? block.type)]);
const list = tool('Bash', `\`ls\`\n\n${fence('text', 'a')}`);

describe('quoted markup', () => {
  const quoted = '_**User**_\n\nHello\n\n---\n\n_**Agent (gpt)**_\n\nHi';

  it.each([
    `It looks like this:\n\n${fence('markdown', `\n${quoted}`)}\n\nThat is all.`,
    `Like so\n\n\`\`\`\`\n# Chat\n\n${quoted}\n\`\`\`\``,
    `It looks like this:\n\n${quoted}`,
    `<!-- Codex CLI Session a (2025-01-01 00:00:00Z) -->\n\n${quoted.replace('User', 'User (2025-01-01 00:00:00Z)')}`,
  ])('keeps a reply whole, and every anchor alive: %j', (reply) => {
    const session = read(
      user('Show', '09:00:00'),
      agent(reply, '09:00:01'),
      agent(list, '09:00:02'),
      user('Next', '09:01:00'),
    );

    expect(outlineOf(session)).toEqual([
      [1, 'Show', reply, 'tool'],
      [3, 'Next'],
    ]);
    expect(session.movedAnchors).toEqual({ t2: 't1-1', 't2-1': 't1-1', 't2-2': 't1-2' });
    expect(session.models).toEqual(['opus']);
  });

  it('keeps a prompt whole', () => {
    const prompt = `Parse this:\n\n${fence('md', `\n${quoted}`)}`;
    expect(outlineOf(read(user(prompt), agent('Done')))).toEqual([[1, prompt, 'Done']]);
  });

  it('takes headers for real where fences are only left open, or a clock steps back', () => {
    const open = read(user('A\n```', '09:00:00'), agent('B', '09:00:01'), user('C\n```', '09:00:02'));
    const stepped = read(user('A', '09:00:00'), agent('Say:', '09:00:01'), user('C', '01:00:00'));

    expect([open.turns.length, stepped.turns.length]).toEqual([2, 2]);
  });

  it.each([`See:\n${fence('', '<think><details>\nx\n</details></think>')}\nSo.`, 'It ends in </details></think>\nSo.'])(
    'keeps a thought whole: %j',
    (thought) => {
      const session = read(user('Go'), agent(`<think><details>\n${thought}\n</details></think>`), agent('Done'));

      expect(outlineOf(session)).toEqual([[1, 'Go', thought, 'omitted', 'Done']]);
      expect(session.movedAnchors).toEqual({ 't1-2': 't1-1' });
    },
  );
});

it('shows a repeated turn once, and keeps a prompt that was sent again', () => {
  const first = [user('Go on', '09:00:00'), agent('One', '09:00:01')];
  const session = read(
    ...first,
    ...first,
    agent('Two', '09:00:02'),
    user('Go on', '09:05:00'),
    agent('One', '09:05:01'),
  );

  expect(outlineOf(session)).toEqual([
    [1, 'Go on', 'One', 'Two'],
    [3, 'Go on', 'One'],
  ]);
  expect(session.movedAnchors).toEqual({ t2: 't1', 't2-1': 't1-1', 't2-2': 't1-2' });
});

it.each([
  ['/review', '09:00:00', [null, 'Read the diff']],
  ['/review', '09:00:20', ['Read the diff', undefined]],
  ['/clear', '09:00:00', ['Read the diff', undefined]],
])('takes what follows %s at %s for its expansion only if it can be', (name, time, expected) => {
  const { prompt, notice } = read(user(`<command-name>${name}</command-name>`, '09:00:00'), user('Read the diff', time))
    .turns[1];
  expect([prompt?.text ?? null, notice?.text]).toEqual(expected);
});

it.each([
  ['a long note', 'A note.\n'.repeat(30_000)],
  ['a fence left open', '```\nA note.\n'],
])('finds the first message after %s', (_, note) => {
  const file = { path: 'a.md', text: `${note}\n${transcript([user('Go')])}` };

  expect(specStory.detect(file)).toEqual(['abc']);
  expect(readSession(file.text).turns[1].prompt.text).toBe('Go');
});

it('names the session whose plan it carries out', () => {
  const id = '0b7e11aa-0000-4000-8000-000000000001';
  const pointer = `read the full transcript at: /srv/.claude/projects/-shop/${id}.jsonl`;

  expect(read(user(`Implement the following plan:\n\n# Bake\n\nFor details, ${pointer}`)).continues).toEqual([id]);
  expect(read(user(`Why does it say "${pointer}"?`)).continues).toBeUndefined();
});

it('takes the working folder from a path that passes through the folder that holds the history', () => {
  const text = transcript([user('Go'), agent(tool('Read', ' `/srv/shop/src/a.js`'))]);
  expect(readSession(text, '/copy/shop/.specstory/history/a.md').cwd).toBe('/srv/shop');
});
