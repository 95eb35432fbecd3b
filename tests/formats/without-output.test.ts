import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { omit } from '../../src/archive/omit.ts';
import { formats } from '../../src/formats/index.ts';
import { formatsWithoutResults, samples } from './planted-output.ts';

const keep = { thinking: true, toolOutput: false, images: true };

it('has a sample of every format', () => {
  expect([...Object.keys(samples), ...formatsWithoutResults].sort()).toEqual(formats.map(({ name }) => name).sort());
});

it.each(Object.keys(samples))('leaves out a word that only results hold, wherever a %s log is cut', async (name) => {
  const format = formats.find((format) => format.name === name);
  const read = (files) => format.read(files).sessions.map(({ session }) => session);

  await fc.assert(
    fc.property(fc.stringMatching(/^zq[a-z]{6,12}$/), fc.nat(), (word, seed) => {
      const [first, ...others] = samples[name](word);
      const whole = read([first, ...others]);
      const cut = read([
        { ...first, text: first.text.slice(0, first.text.indexOf('\n', seed % first.text.length) + 1) },
      ]);
      const published = JSON.stringify([...whole, ...cut].map((session) => omit(session, keep)));

      expect(JSON.stringify(whole)).toContain(word);
      expect(published).toContain('All tidy.');
      expect(published).not.toContain(word);
    }),
    { numRuns: 60 },
  );
});

it("keeps what the agent asked for, the person's answers and a subagent's steps", () => {
  const { sessions } = formats[0].read(samples['claude-code']('quince'));
  const calls = omit(sessions[0].session, keep).turns[0].blocks;
  const fields = [{ type: 'fields', fields: [{ name: 'Which flour?', value: 'Rye' }] }];
  const steps = [{ type: 'text', text: 'Looking.' }, calls[0], { type: 'text', text: 'Found it.' }];
  const blocks = [
    { ...calls[0], kind: 'question', output: fields },
    { ...calls[0], kind: 'task', subagent: { type: 'subagent', prompt: 'Look', blocks: steps } },
  ];

  expect(calls[1].input).toEqual([{ type: 'diff', path: 'prices.csv', text: '-a\n+b' }]);
  expect(omit({ turns: [{ blocks }] }, keep).turns[0].blocks).toMatchObject([
    { output: fields },
    { subagent: { prompt: 'Look', blocks: [{ text: 'Looking.' }, { name: 'Read' }, { type: 'omitted' }] } },
  ]);
});
