import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { differences } from '../../src/site/compare/differences.ts';
import { suggestedPairs } from '../../src/site/compare/suggestions.ts';
import { reply } from '../render/support.ts';
import { summaryOf } from './support.ts';

const ample = 60_000;
const marksOf = (words) => words.filter(([, marked]) => marked).map(([text]) => text.trim());

test('both sides can be read back from their differences, also when time runs out', async () => {
  const lines = fc.array(
    fc.string({ unit: fc.constantFrom('a', 'bc', ' ', '.', '日', '😀'), minLength: 1, maxLength: 5 }),
  );

  await fc.assert(
    fc.property(lines, lines, fc.constantFrom(0, ample), (before, after, milliseconds) => {
      const found = differences(before, after, milliseconds);
      const side = (name) => found.flatMap((row) => row.same ?? (row[name].map(([text]) => text).join('') || []));

      expect(side('removed').join('\n')).toBe(before.join('\n'));
      expect(side('added').join('\n')).toBe(after.join('\n'));
    }),
  );
});

test('changed words are marked in runs, and characters where a script has no spaces', () => {
  const [english] = differences(['Use a plain mutex for the cache'], ['Use a read write lock for the cache'], ample);
  const [chinese] = differences(['实现LRU缓存功能'], ['实现LRU队列功能'], ample);

  expect([english.removed, english.added].map(marksOf)).toEqual([['plain mutex'], ['read write lock']]);
  expect(marksOf(chinese.added)).toEqual(['队列']);
});

test('unrelated texts get no marks', () => {
  const [{ added }] = differences(['Apples grow on a tree'], ['Nothing here is a match'], ample);
  expect(marksOf(added)).toEqual([]);
});

test('a suggested pair had one prompt, and two models where it can', () => {
  const run = (id, model, prompt = 'Write a cache') =>
    summaryOf(id, { models: [model], turns: [[prompt, reply('Here')]] });
  const summaries = [run('new', 'x'), run('again', 'x'), run('alone', 'y', 'Other'), run('old', 'y')];

  expect(suggestedPairs(summaries)).toEqual([['old', 'new']]);
});
