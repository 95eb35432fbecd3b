import type { Facet } from '../../model/filters.ts';
import type { Summary } from '../../model/summary.ts';
import type { Prices } from '../../model/usage.ts';
import { workKinds } from '../../model/work/filters.ts';
import { insightsData, insightsFile } from '../insights/figures.ts';
import { entriesFile, entryOf, packEntries } from './entries.ts';
import { facetsInUse } from './facets.ts';
import { type ListPlace, pageCount, pageOf } from './paging.ts';
import { type ListRow, listRows } from './select.ts';
import { workFile, workIndex } from './work.ts';

export interface ListProps extends ListPlace {
  rows: ListRow[];
  /** The rows on all pages, which are fewer than the sessions where there are chains. */
  rowCount: number;
  /** The sessions in this list, and in the other one. */
  total: number;
  otherTotal: number;
  facets: Facet[];
}

/** The pages of both lists. */
export function listPages(summaries: Summary[]): ListProps[] {
  const facets = facetsInUse(summaries);

  return [false, true].flatMap((trivial) => {
    const listed = summaries.filter((summary) => summary.trivial === trivial);
    const rows = listRows(listed.map(entryOf), 'newest');
    const totals = { rowCount: rows.length, total: listed.length, otherTotal: summaries.length - listed.length };
    const length = trivial && listed.length === 0 ? 0 : pageCount(rows.length);

    return Array.from({ length }, (_, index) => {
      return { trivial, page: index + 1, rows: pageOf(rows, index + 1), facets, ...totals };
    });
  });
}

/** The data that the browser filters, by the name that `dataFile` in client/entries.ts asks for. */
export function dataFiles(summaries: Summary[], prices: Prices): Record<string, unknown> {
  return {
    [entriesFile]: packEntries(summaries.map(entryOf)),
    [insightsFile]: insightsData(summaries, prices),
    ...Object.fromEntries(workKinds.map((kind) => [workFile(kind), workIndex(summaries, kind)])),
  };
}
