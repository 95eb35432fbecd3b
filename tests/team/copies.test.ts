import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { serializeStored, unedited } from '../../src/archive/merge/hand-edits.ts';
import { mergeStoredFiles } from '../../src/archive/merge/join.ts';
import { countsOf } from '../../src/model/walk.ts';
import { emptySession } from '../../src/model/session.ts';
import { assistant, jsonl, result, sidechain, use } from '../formats/native-logs.ts';
import { temporaryFolder } from '../support/files.ts';
import { specStory } from '../support/transcripts.ts';
import { log, records, teamSite } from './support.ts';

describe('a resumed copy', () => {
  const original = () => log('a', ['One', 'Two']);
  const copy = (...more) => log('b', ['One', 'Two', 'Three', ...more]);

  test.each([
    ['after its original', () => [original(), copy()]],
    ['before its original', () => [copy(), original()]],
    ['with its original', () => [[original(), copy()]]],
    ['alone, and then with its original', () => [copy(), [original(), copy()]]],
  ])('that is added %s shows and counts each turn once, also as it grows alone', async (_, sources) => {
    const site = teamSite();
    for (const source of [...sources(), copy('Four')]) await site.add(source);

    expect([await site.prompts('a'), await site.prompts('b')]).toEqual([
      ['1 One', '2 Two'],
      ['3 Three', '4 Four'],
    ]);
    expect(await site.load('b')).toMatchObject({
      continues: ['a'],
      usage: { output: 2 },
      movedAnchors: { t1: 'a#t1', t2: 'a#t2' },
    });
    expect((await site.add(copy('Four'))).sessions).toMatchObject([{ action: 'unchanged', returning: [] }]);
  });
});

describe.each([
  ['ended first', ['Price the quince', 'Two', 'Sell the quince']],
  ['went on after the fork', ['Price the quince', 'Two', 'Sell the quince', 'Sweep', 'Lock up']],
])('a resumed copy of a session that %s', (_, prompts) => {
  const reword = (turn) =>
    Object.assign(turn, { prompt: { kind: 'text', text: 'Fruit' }, blocks: [{ type: 'text', text: 'Ok' }] });

  test.each([
    ['words', (session) => [0, 2].forEach((index) => reword(session.turns[index]))],
    ['turns', (session) => (session.turns = session.turns.filter(({ number }) => number !== 1 && number !== 3))],
  ])('does not bring back %s that were deleted from it by hand', async (_, change) => {
    const site = teamSite();
    await site.add(log('a', prompts));
    site.editByHand('a', (session) => {
      change(session);
      session.title = 'Fruit';
    });

    await site.add(log('b', [...prompts.slice(0, 3), 'Bake']));
    expect([await site.prompts('b'), site.holding('quince')]).toEqual([['4 Bake'], []]);
    expect(await site.prompts('a')).toContain('2 Two');
  });
});

test('a session that is added as Markdown and as a native log is one file and one page', async () => {
  const site = teamSite();
  await site.add(temporaryFolder({ 'a.md': specStory('a', [['One', 'Done: One']]) }));
  await site.add(log('a', ['One', 'Two']));
  expect([site.holding('Done: One').length, await site.ids(), await site.prompts('a')]).toEqual([
    1,
    ['a'],
    ['1 One', '2 Two'],
  ]);
});

test('subagents that are stored while they run have their steps once, and their links hold', async () => {
  const calls = ['t1', 't2'].map((id) => use(id, 'Task', { prompt: `Look at ${id}` }));
  const answer = (id, agentId) => result(id, 'Seen', { details: { agentId } });
  const steps = (agent) =>
    jsonl(
      '',
      sidechain(agent, [use(agent, 'Bash', { command: `ls ${agent}` }), result(agent, 'None')], {
        sessionId: 'a',
        start: 3,
      }),
    ).text;
  const source = (...more) =>
    temporaryFolder({
      'a.jsonl': jsonl('', records('a', [['Go', ...calls, ...more]])).text,
      'agent-x1.jsonl': steps('x1'),
      'agent-x2.jsonl': steps('x2'),
    });

  const site = teamSite();
  await site.add(source());
  expect((await site.load('a')).turns[0].blocks.map(({ type }) => type)).toEqual([
    'tool',
    'tool',
    'subagent',
    'subagent',
  ]);

  const answers = [answer('t1', 'x1'), answer('t2', 'x2'), assistant('Done')];
  for (const more of [answers, [...answers, assistant('Bye')]])
    expect((await site.add(source(...more))).problems).toEqual([]);

  const session = await site.load('a');
  expect([countsOf(session).toolCalls, session.movedAnchors]).toEqual([4, { 't1-3': 't1-1', 't1-4': 't1-2' }]);
  expect(session.turns[0].blocks.slice(4)).toMatchObject([{ text: 'Done' }, { text: 'Bye' }]);
});

describe('two versions of one stored file', () => {
  async function storedText(turns, change) {
    const site = teamSite();
    await site.add(log('a', turns));
    await change?.(site);
    return readFileSync(site.storedPath('a'), 'utf8');
  }

  test('give the longer, where one only grew', async () => {
    const [short, long] = [await storedText(['One']), await storedText(['One', 'Two'])];
    expect([mergeStoredFiles(short, long), mergeStoredFiles(long, short)]).toEqual([long, long]);
    expect(mergeStoredFiles(long, long.slice(0, -9))).toBeUndefined();
  });

  test.each([
    ['a hidden text', (site) => site.hide('a', { texts: ['quince'] }), 'More quince'],
    ['a hidden turn', (site) => site.hide('a', { turns: (number) => number === 2 }), 'More'],
    ['a deleted turn', (site) => site.editByHand('a', ({ turns }) => turns.pop()), 'More'],
    [
      'a deleted word',
      (site) => site.editByHand('a', ({ turns }) => (turns[1].prompt.text = turns[1].blocks[0].text = 'A')),
      'More',
    ],
  ])('keep out %s of the shorter', async (_, change, last) => {
    const joined = mergeStoredFiles(
      await storedText(['One', 'A quince'], change),
      await storedText(['One', 'A quince', last]),
    );
    expect(joined).not.toContain('quince');
    expect(JSON.parse(joined).turns.at(-1)).toMatchObject({
      number: 3,
      prompt: { text: expect.stringContaining('More') },
    });
  });

  test('lose no turn or block, in either order, and joining again changes nothing', async () => {
    const turn = (number, length) => ({
      at: `2026-03-04T09:00:0${number}.500Z`,
      prompt: { kind: 'text', text: `Prompt ${number}` },
      blocks: Array.from({ length }, (_, index) => ({ type: 'text', text: `Reply ${number}.${index}` })),
    });
    const lengths = fc.array(fc.option(fc.nat(3)), { maxLength: 6 });
    const file = lengths.map((given) => {
      const turns = given.flatMap((length, index) => (length === null ? [] : turn(index, length)));
      const session = { ...emptySession('a', 'codex'), endedAt: turns.at(-1)?.at ?? null };
      return serializeStored(
        unedited({ ...session, turns: turns.map((turn, index) => ({ ...turn, number: index + 1 })) }),
      );
    });
    const textsOf = (text) => text.match(/(Prompt|Reply) [\d.]+/g) ?? [];

    await fc.assert(
      fc.property(file, file, (one, other) => {
        const joined = mergeStoredFiles(one, other);
        expect(mergeStoredFiles(other, one)).toBe(joined);
        expect(textsOf(joined).sort()).toEqual([...new Set([...textsOf(one), ...textsOf(other)])].sort());
        expect([mergeStoredFiles(joined, one), mergeStoredFiles(other, joined)]).toEqual([joined, joined]);
      }),
    );
  });
});
