import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { grow } from '../../src/archive/grow.ts';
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
  expect(grown([['One', reply('<thi')]], whole)).toEqual(session([['One', reply('<thi'), whole[0][2]]]));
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

test('a source that has lost its opening still adds its new turns', () => {
  expect(grown([['One'], ['Two']], [['Two'], ['Three']])).toEqual(session([['One'], ['Two'], ['Three']]));
});

test('a turn whose blocks would move stays as stored, and is named', () => {
  const stored = session([['One', reply('Yes')]], 'specstory');
  const source = session([['/clear'], ['One', thought, reply('Yes')], ['Two']]);

  expect(grow(stored, source)).toEqual({
    session: session([['One', reply('Yes')], ['Two']], 'specstory'),
    keptTurns: [1],
  });
});

test('what the options now leave out is not taken from a stored session', () => {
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
