import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { grow as growStored } from '../../src/archive/merge/grow.ts';
import { unedited } from '../../src/archive/merge/hand-edits.ts';
import { emptySession } from '../../src/model/session.ts';

const reply = (text) => ({ type: 'text', text });
const thought = { type: 'thinking', text: 'Hmm' };

function session(turns, format = 'claude-code') {
  const numbered = turns.map(([text, ...blocks], index) => ({
    number: index + 1,
    prompt: { kind: 'text', text },
    blocks,
  }));
  return { ...emptySession('a', format), turns: numbered };
}

const grow = (stored, source) => growStored(unedited(stored), source);
const grown = (stored, source) => grow(session(stored), session(source)).session;

test('a turn that was stored unfinished is completed', () => {
  const whole = [['Light the kiln', reply('It is lit.'), reply('Done.')]];

  expect(grown([['Light the kiln', reply('It is')]], whole)).toEqual(session(whole));
  expect(grown([['Light th']], whole)).toEqual(session(whole));
  expect(grown(whole, [['Light th']])).toEqual(session(whole));
});

test('a misread fragment at the end of a copy neither joins a whole session nor stops one from growing', () => {
  const whole = [['One', thought, reply('It is lit, and burning well.')]];

  expect(grown(whole, [['One'], ['<comm']])).toEqual(session(whole));
  expect(grown([['One', reply('<thi')]], whole)).toEqual(session([['One', reply('<thi'), thought, whole[0][2]]]));
});

test('after a rewind the old turns keep their numbers and the new ones follow', () => {
  expect(grown([['One'], ['Two']], [['One'], ['Other']])).toEqual(session([['One'], ['Two'], ['Other']]));
});

test('a prompt that was sent again after a rewind does not replace the first answer', () => {
  const [stored, source] = [session([['One', reply('No.')]]), session([['One', reply('Yes, it does.')]])];
  stored.turns[0].at = '2026-05-04T09:00:00.000Z';
  source.turns[0].at = '2026-05-04T09:05:00.000Z';

  expect(grow(stored, source).session.turns).toEqual([stored.turns[0], { ...source.turns[0], number: 2 }]);
});

test('with no times, a shorter turn that replaced a long one is added, and goes on growing', () => {
  const [one, two] = [
    ['One', reply('Yes')],
    ['Two', reply('No. '.repeat(40)), thought, thought],
  ];
  const other = ['Other', reply('So')];

  expect(grown([one, two], [one, other])).toEqual(session([one, two, other]));
  expect(grown([one, two, other], [one, [...other, thought]])).toEqual(session([one, two, [...other, thought]]));
  expect(grown([one, two], [one, ['Two', reply('So')]])).toEqual(session([one, two, ['Two', reply('So')]]));
});

test('where a block turns up in the middle of a turn, nothing is lost, doubled or moved', () => {
  const stored = [['One', reply('Yes'), reply('Then')]];
  const source = [['One', reply('Yes'), thought, reply('Then'), reply('Done')]];

  expect(grown(stored, source)).toEqual(session([[...stored[0], thought, reply('Done')]]));
});

test('a note that is added later stands before the first turn', () => {
  const source = session([['One', reply('Yes'), thought]]);
  source.turns.unshift({ number: 0, prompt: null, blocks: [{ type: 'notice', kind: 'context', text: 'For Dana' }] });

  expect(grow(session([['One', reply('Yes')]]), source).session).toEqual(source);
});

test('of two forms of a reply, the redacted one stays even if it is shorter', () => {
  const [bare, redacted] = ['a'.repeat(40), '[REDACTED:password]'].map((word) => [['One', reply(`Use ${word}`)]]);
  expect([grown(bare, redacted), grown(redacted, bare)]).toEqual([session(redacted), session(redacted)]);
});

test('a source that has lost its opening still adds its new turns', () => {
  expect(grown([['One'], ['Two']], [['Two'], ['Three']])).toEqual(session([['One'], ['Two'], ['Three']]));
});

test('a turn whose blocks would move stays as stored, and is named', () => {
  const stored = session([['One', reply('Yes')]], 'specstory');
  const source = session([['/clear'], ['One', thought, reply('Yes')], ['Two']]);

  expect(grow(stored, source)).toMatchObject({
    session: session([['One', reply('Yes')], ['Two']], 'specstory'),
    keptTurns: [1],
  });
});

test('a block that the source has left out takes nothing from a stored session', () => {
  expect(grown([['One', thought]], [['One', { type: 'omitted' }]])).toEqual(session([['One', thought]]));
});

test('whatever the source, no anchor moves, nothing shrinks, and adding it again changes nothing', async () => {
  const block = fc.constantFrom(reply('Yes'), reply('Yes, and more'), thought);
  const turn = fc.tuple(fc.constantFrom('One', 'Two', 'Go on'), fc.array(block, { maxLength: 3 }));
  const turns = fc.array(
    turn.map(([prompt, blocks]) => [prompt, ...blocks]),
    { maxLength: 5 },
  );

  await fc.assert(
    fc.property(turns, turns, (before, source) => {
      const after = grown(before, source);

      for (const [index, [prompt, ...blocks]] of before.entries()) {
        expect(after.turns[index]).toMatchObject({ number: index + 1, prompt: { text: prompt } });
        blocks.forEach(({ text }, position) => expect(after.turns[index].blocks[position].text).toContain(text));
      }
      expect(grow(after, session(source)).session).toEqual(after);
    }),
  );
});
