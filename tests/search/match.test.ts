import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { excerptOf } from '../../src/search/client/excerpt.ts';
import { matchRanges, parseQuery } from '../../src/search/match.ts';
import { tokensOf, tokensWanted } from '../../src/search/tokens.ts';
import { awkwardParts } from './sessions.ts';

const marked = (text, query) => matchRanges(text, query).map((range) => text.slice(...range));

const awkwardText = fc.string({ unit: fc.constantFrom(...awkwardParts), maxLength: 14 });

describe('a query', () => {
  test.each([
    ['matches the start of a word in any case', 'Testing the attest', 'test', ['Test']],
    ['matches inside a name at a capital', 'sync.RWMutex getUser', 'mutex user', ['Mutex', 'User']],
    ['keeps its punctuation', 'no cloud sync --no-cloud-sync', '--no-cloud-sync', ['--no-cloud-sync']],
    ['drops the stops of a sentence', 'why not', 'why?', ['why']],
    ['can be punctuation alone', 'a => b', '=>', ['=>']],
    ['matches whole words when quoted', 'testing a test', '"test"', ['test']],
    ['matches a phrase through emphasis', 'is total, the **total** is', '"the total is"', ['the **total** is']],
    ['reads quotes inside code as code', '{"name": "x"}', '{"name":', ['{"name']],
    ['ignores accents, composed or not', 'la légende, e\u0301te\u0301!', 'legende été', ['légende', 'e\u0301te\u0301']],
    ['matches anywhere in Chinese', '实现LRU缓存策略', 'lru 存策', ['LRU', '存策']],
    ['matches Russian in any case', 'Ещё РАСПИСАНИЕ', 'еще расписан', ['Ещё', 'РАСПИСАН']],
    ['matches nothing when empty', 'text', ' ', []],
  ])('%s', (_, text, query, expected) => {
    expect(marked(text, query)).toEqual(expected);
  });

  test('gives ordered ranges inside any text', async () => {
    await fc.assert(
      fc.property(awkwardText, awkwardText, (text, query) => {
        const offsets = [0, ...matchRanges(query + text + query, query).flat(), (query + text + query).length];
        expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
      }),
    );
  });

  test('asks the index only for tokens that a matching text has', async () => {
    await fc.assert(
      fc.property(awkwardText, awkwardText, awkwardText, (before, query, after) => {
        const text = before + query + after;
        const terms = parseQuery(query);
        fc.pre(terms.length === 1 && matchRanges(text, query).length > 0);

        const tokens = tokensOf(text);
        const startsAt = (start) =>
          tokensWanted(terms[0]).every((wanted) =>
            tokens.some(({ text, place }) => text.startsWith(wanted.text) && place === start + wanted.place),
          );
        expect([0, ...tokens.map(({ place }) => place)].some(startsAt)).toBe(true);
      }),
      { numRuns: 2000 },
    );
  });
});

describe('an excerpt', () => {
  test('is the whole of a short line', () => {
    expect(excerptOf('a flaky test', 'flaky')).toEqual([
      { text: 'a ', marked: false },
      { text: 'flaky', marked: true },
      { text: ' test', marked: false },
    ]);
  });

  test('shows where the terms of a long line stand together, in whole characters', () => {
    const stretches = excerptOf(`lock ${'😀'.repeat(500)}.lock timeout.${'😀'.repeat(500)}`, 'lock timeout');
    const text = stretches.map(({ text }) => text).join('');

    expect(text).toMatch(/^…😀+\.lock timeout\.😀+…$/u);
    expect(text.length).toBeLessThan(230);
  });
});
