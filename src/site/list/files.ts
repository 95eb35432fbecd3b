import type { Facet } from '../../model/filters.ts';
import type { Summary } from '../../model/summary.ts';
import { entriesFile, entryOf, packEntries } from './entries.ts';
import { facetsInUse } from './facet-counts.ts';
import { type ListPlace, pageCount, pageOf } from './paging.ts';
import { workFile, workIndex, workKinds } from './work.ts';

export interface ListProps extends ListPlace {
  sessions: Summary[];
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
    const totals = { total: listed.length, otherTotal: summaries.length - listed.length };
    const length = trivial && listed.length === 0 ? 0 : pageCount(listed.length);

    return Array.from({ length }, (_, index) => {
      return { trivial, page: index + 1, sessions: pageOf(listed, index + 1), facets, ...totals };
    });
  });
}

/** The data that the browser filters, by the name that `dataFile` in client/entries.ts asks for. */
export function dataFiles(summaries: Summary[]): Record<string, unknown> {
  return {
    [entriesFile]: packEntries(summaries.map(entryOf)),
    ...Object.fromEntries(workKinds.map((kind) => [workFile(kind), workIndex(summaries, kind)])),
  };
}
