import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { filtersFromQuery, queryWithFilters } from '../../src/site/client/filter-query.ts';
import { entryOf, packEntries, unpackEntries } from '../../src/site/list/entries.ts';
import { facetCounts } from '../../src/site/list/facets.ts';
import { pager } from '../../src/site/list/paging.ts';
import { groupedRows, sessionRow } from '../../src/site/list/rows.ts';
import { listRows, orders, withIdPrefix, withWords } from '../../src/site/list/select.ts';
import { narrowed, viewAddress, viewAt } from '../../src/site/list/view.ts';
import { textOf } from '../render/support.ts';
import { summaryOf } from './support.ts';

const entry = (id, fields = {}) => entryOf(summaryOf(id, fields));
const ids = (entries) => entries.map(({ id }) => id);
const text = fc.string({ unit: fc.constantFrom(...`ab <>&"'=?#+%:日😀`), minLength: 1 });
const time = fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }).map((date) => date.toISOString());

test('any view survives its address', async () => {
  const values = fc.uniqueArray(text, { minLength: 1 });
  const view = fc.record({
    trivial: fc.boolean(),
    page: fc.integer({ min: 1, max: 500 }),
    filters: fc.record(
      { project: values, tag: values, file: values, commit: values, pr: values, since: time, before: time },
      { requiredKeys: [] },
    ),
    words: fc.oneof(
      fc.constant(''),
      text.filter((words) => words.trim() !== ''),
    ),
    order: fc.constantFrom(...Object.keys(orders)),
  });

  await fc.assert(
    fc.property(view, (view) => {
      const { pathname, searchParams } = new URL(viewAddress(view), 'https://example.com/');
      expect(viewAt(pathname.slice(1), searchParams)).toEqual(view);
    }),
  );
});

test('nonsense in an address is ignored', () => {
  const query = new URLSearchParams('page=-3&sort=__proto__&since=soon&before=2026-13-40&project=');
  expect(viewAddress(viewAt('', query))).toBe('');
});

test('a day is written as a day, beside the other parameters', () => {
  const filters = filtersFromQuery(new URLSearchParams('since=2026-04-24'));

  expect(filters).toEqual({ since: '2026-04-24T00:00:00.000Z' });
  expect(String(queryWithFilters(filters, new URLSearchParams('q=x&author=old')))).toBe('q=x&since=2026-04-24');
});

test('entries survive packing, and equal labels are written once', () => {
  const shared = { project: 'shop', models: ['gpt-5'], tags: JSON.parse('{"__proto__":"x"}') };
  const entries = [entry('a', shared), entry('b', { zoneUnknown: true, turns: [] }), entry('c', shared)];
  const packed = JSON.parse(JSON.stringify(packEntries(entries)));

  expect(packed.labels).toHaveLength(2);
  expect(unpackEntries(packed)).toEqual(entries);
});

test('a facet counts under the other filters, and keeps a chosen value that has no session', () => {
  const entries = [
    entry('a', { project: 'shop', author: 'Ada' }),
    entry('b', { project: 'shop', author: 'Bo' }),
    entry('c', { project: 'ledger', author: 'Ada' }),
  ];

  expect(facetCounts(entries, { author: ['Ada'], project: ['shop', 'gone'] }, 'project')).toEqual([
    ['ledger', 1],
    ['shop', 1],
    ['gone', 0],
  ]);
});

test('the quick filter needs every word, in a title, an outcome, a label or the start of an id', () => {
  const entries = [entry('abc', { title: 'Fix (the) cart', models: ['claude-opus-4-7'] }), entry('xyz')];

  expect(ids(withWords(entries, ' OPUS  (the '))).toEqual(['abc']);
  expect(ids(withWords(entries, 'answer xy'))).toEqual(['xyz']);
  expect(withWords(entries, 'cart xyz')).toEqual([]);
});

test('sessions with no time come last in both orders by time', () => {
  const entries = [entry('new', { startedAt: '2026-02' }), entry('old', { startedAt: '2026-01' }), entry('none')];
  expect(ids(orders.oldest.sort(entries))).toEqual(['old', 'new', 'none']);
});

test('a whole id wins over the ids that it starts', () => {
  const entries = [entry('ab'), entry('abc')];

  expect(ids(withIdPrefix(entries, 'ab'))).toEqual(['ab']);
  expect(ids(withIdPrefix(entries, 'A'))).toEqual(['ab', 'abc']);
});

test('any text stays text in a row', async () => {
  await fc.assert(
    fc.property(text, (title) => {
      const { markup } = sessionRow({ ...entry('a', { title, project: title }), outcome: '', prompts: 0 }, title);
      expect(textOf(markup)).toBe(`${title} ${title}  `);
    }),
  );
});

test('the pager shows the ends and the neighbours of a long list, and nothing for one page', () => {
  const words = (page, total) =>
    pager(page, total, String)
      .markup.match(/(?<=>)[^<]+/g)
      ?.join(' ');

  expect(words(50, 20_000)).toBe('Previous 1 … 48 49 50 51 52 … 200 Next');
  expect(words(1, 101)).toBe('1 2 Next');
  expect(words(1, 100)).toBeUndefined();
});

test('pinned sessions come first, then days, and a chain is one row', () => {
  const on = (id, day, fields = {}) => ({ ...entry(id, { startedAt: `2026-04-0${day}T09:00:00.000Z` }), ...fields });
  const entries = [
    on('c', 3, { chain: 'a' }),
    on('alone', 2),
    on('a', 2, { chain: 'a' }),
    on('pin', 1, { pinned: true }),
  ];
  const rows = listRows(entries, 'newest');

  expect(rows.map(({ entry, others }) => ids([entry, ...others]))).toEqual([['pin'], ['c', 'a'], ['alone']]);
  expect(groupedRows(rows, '/', 'UTC').markup.match(/(?<=<h2>)[^<]+/g)).toEqual(['Pinned', '3 Apr 2026', '2 Apr 2026']);
  expect(listRows(entries, 'title')).toHaveLength(4);
});

test("a bar's period stays within the chart's own", () => {
  expect(narrowed({ author: ['Ada'], since: '2026-04-10' }, { since: '2026-04-01', before: '2026-05-01' })).toEqual({
    author: ['Ada'],
    since: '2026-04-10',
    before: '2026-05-01',
  });
});
