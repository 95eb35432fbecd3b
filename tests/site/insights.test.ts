import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesFilters } from '../../src/model/filters.ts';
import { linkSessions } from '../../src/model/work/links.ts';
import { activityOf } from '../../src/site/insights/activity.ts';
import { insightsOf, insightsSource } from '../../src/site/insights/figures.ts';
import { scaleUpTo } from '../../src/site/insights/numbers.ts';
import { periodsOver } from '../../src/site/insights/periods.ts';
import { edit } from '../render/support.ts';
import { summaryOf } from './support.ts';

const sum = (numbers) => numbers.reduce((all, number) => all + number, 0);

const insightsFor = (summaries) => insightsOf(insightsSource(summaries, {}));

test('every session is in one column, whose link shows exactly its sessions', async () => {
  const offsets = fc.integer({ min: 6, max: 13 }).chain((power) => fc.array(fc.integer({ min: 0, max: 10 ** power })));
  const providers = ['Codex', 'Cursor', 'Cursor CLI', null];

  await fc.assert(
    fc.property(offsets, (offsets) => {
      const times = offsets.sort((a, b) => b - a).map((offset) => new Date(1.7e12 + offset).toISOString());
      const summaries = times.map((startedAt, index) => summaryOf('a', { startedAt, provider: providers[index % 4] }));
      const { columns, series } = activityOf([...summaries, summaryOf('undated')]);

      expect(columns.length).toBeLessThanOrEqual(64);
      expect(sum(columns.flatMap(({ counts }) => counts.slice(0, series.length)))).toBe(times.length);
      for (const { period, counts } of columns) {
        expect(summaries.filter((summary) => matchesFilters(summary, period))).toHaveLength(sum(counts));
      }
    }),
    { numRuns: 40 },
  );
});

test('weeks start on Monday', () => {
  const { unit, periods } = periodsOver(['2026-01-04T23:00:00.000Z', '2026-06-01T00:00:00.000Z']);
  expect([unit, periods[0].since, periods.at(-1).since]).toEqual([
    'week',
    '2025-12-29T00:00:00.000Z',
    '2026-06-01T00:00:00.000Z',
  ]);
});

test('a scale has a few whole steps that reach its largest value', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e6 }), (most) => {
      const scale = scaleUpTo(most);
      expect(scale.at(-1)).toBeGreaterThanOrEqual(most);
      expect(scale.length).toBeLessThanOrEqual(5);
      expect(scale.every(Number.isInteger)).toBe(true);
    }),
  );
});

test('files of one name in two projects are counted apart, and charts without data are left out', () => {
  const turns = [['Edit', edit('README.md', '+a')]];
  const { rankings, totals } = insightsFor(
    ['shop', 'shop', 'ledger'].map((project) => summaryOf('a', { project, turns })),
  );

  expect(rankings.flat().map(({ title }) => title)).toEqual(['Projects', 'Tools', 'Most-changed files']);
  expect(rankings.flat()[2].bars.map(({ note, value }) => `${note} ${value}`)).toEqual(['shop 2', 'ledger 1']);
  expect(Object.fromEntries(totals)).toEqual({ Sessions: 3, Prompts: 3, 'Tool calls': 3, 'Files changed': 2 });
});

test('a file that two projects of one repository changed is one bar, which leads to both', () => {
  const editing = (project, cwd) =>
    summaryOf(project, { project, cwd, turns: [['Edit', edit('/srv/shop/web/a.ts', '+a')]] });
  const { rankings } = insightsFor(linkSessions([editing('old-name', '/srv/shop'), editing('web', '/srv/shop/web')]));

  expect(rankings.flat().at(-1).bars).toEqual([
    { name: 'web/a.ts', value: 2, note: 'shop', filters: { file: ['/web/a.ts'], project: ['old-name', 'web'] } },
  ]);
});
