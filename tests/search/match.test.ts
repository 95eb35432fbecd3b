import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { keysOf } from '../../src/search/exact/keys.ts';
import { excerptOf } from '../../src/search/query/excerpt.ts';
import { matchRanges, parseQuery } from '../../src/search/query/parse.ts';
import { awkwardParts } from './sessions.ts';

const rangesOf = (text, query) => matchRanges(text, parseQuery(query).terms);
const marked = (text, query) => rangesOf(text, query).map((range) => text.slice(...range));
const excerpt = (text, query, role = 'reply') => excerptOf({ text, role }, parseQuery(query).terms);

const awkwardText = fc.string({ unit: fc.constantFrom(...awkwardParts), maxLength: 14 });

describe('a query', () => {
  test.each([
    ['matches the start of a word in any case', 'Testament attest', 'test', ['Test']],
    ['matches other forms', 'queries hoping racing', 'query hope races', ['queries', 'hoping', 'racing']],
    ['drops the marks of pasted Markdown', 'Add flush first', '**Add `flush`:**', ['Add', 'flush']],
    ['ignores filler', 'How I do it: disable it', 'how do I disable?', ['disable']],
    ['takes a short word among others whole', 'mod model', 'minecraft mod', ['mod']],
    ['takes a short flag whole', 'mkdir -p -path', '-p', ['-p']],
    ['matches Russian forms', 'красная кнопка', 'где красный кнопки', ['красная', 'кнопка']],
    ['matches inside a name at a capital', 'sync.RWMutex getUser', 'mutex user', ['Mutex', 'User']],
    ['keeps its punctuation', 'no cloud sync --no-cloud-sync', '--no-cloud-sync', ['--no-cloud-sync']],
    ['drops the stops of a sentence', 'why not', 'why?', ['why']],
    ['can be punctuation alone', 'a => b', '=>', ['=>']],
    ['matches whole words when quoted', 'testing a test', '"test"', ['test']],
    ['matches a phrase through emphasis', 'is total, the **total** is', '"the total is"', ['the **total** is']],
    ['reads quotes inside code as code', '{"name": "x"}', '{"name":', ['{"name']],
    ['ignores accents, composed or not', 'la légende, e\u0301te\u0301!', 'legende été', ['légende', 'e\u0301te\u0301']],
    ['matches anywhere in Chinese', '实现LRU缓存策略', 'lru 存策', ['LRU', '存策']],
    ['cuts a Chinese question into words', '策略：先删除', '怎么删除这个策略？', ['策略', '删除']],
    ['matches Russian in any case', 'Ещё РАСПИСАНИЕ', 'еще расписан', ['Ещё', 'РАСПИСАН']],
    ['matches nothing when empty', 'text', ' ', []],
  ])('%s', (_, text, query, expected) => {
    expect(marked(text, query)).toEqual(expected);
  });

  test('gives ordered ranges inside any text', async () => {
    await fc.assert(
      fc.property(awkwardText, awkwardText, (text, query) => {
        const offsets = [0, ...rangesOf(query + text + query, query).flat(), (query + text + query).length];
        expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
      }),
    );
  });

  test('asks the index only for keys that a matching text has', async () => {
    await fc.assert(
      fc.property(awkwardText, awkwardText, awkwardText, (before, query, after) => {
        const text = before + query + after;
        const keys = keysOf(text);

        for (const term of parseQuery(query).terms.filter((term) => matchRanges(text, [term]).length > 0)) {
          const startsAt = (start) =>
            term.lookups.every(({ text, accepts, position }) =>
              keys.some((key) => key.text.startsWith(text) && accepts(key.text) && key.position === start + position),
            );
          expect([0, ...keys.map(({ position }) => position)].some(startsAt)).toBe(true);
        }
      }),
      { numRuns: 2000 },
    );
  });
});

describe('an excerpt', () => {
  test('is the whole of a short line', () => {
    expect(excerpt('a flaky test', 'flaky')).toEqual([
      { text: 'a ', isMatch: false },
      { text: 'flaky', isMatch: true },
      { text: ' test', isMatch: false },
    ]);
  });

  test.each([
    [String.raw`{"text":"21→\tif (a) {\n    22→\tpanic(\"x\")\n"}`, '{"text":" if (a) { panic("x") "}'],
    [String.raw`panic in C:\new\tools`, String.raw`panic in C:\new\tools`],
  ])('of tool output %s reads as text', (line, expected) => {
    expect(
      excerpt(line, 'panic', 'output')
        .map(({ text }) => text)
        .join(''),
    ).toBe(expected);
  });

  test('shows where the terms of a long line stand together, in whole characters', () => {
    const parts = excerpt(`lock ${'😀'.repeat(500)}.lock timeout.${'😀'.repeat(500)}`, 'lock timeout');
    const text = parts.map(({ text }) => text).join('');

    expect(text).toMatch(/^…😀+\.lock timeout\.😀+…$/u);
    expect(text.length).toBeLessThan(230);
  });
});
