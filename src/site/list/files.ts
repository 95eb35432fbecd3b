import type { Facet } from '../../model/filters.ts';
import { permalink } from '../../model/permalinks.ts';
import { listedSession, type Summary } from '../../model/summary.ts';
import { pageFile, type SiteContext, type SiteFile } from '../context.ts';
import { entriesFile, entryOf, packEntries } from './entries.ts';
import { facetsInUse } from './facet-counts.ts';
import { listPath, type ListPlace, pageCount, pageOf } from './paging.ts';
import { workFile, workIndex, workKinds } from './work.ts';

export interface ListProps extends ListPlace {
  ids: string[];
  /** The sessions in this list, and in the other one. */
  total: number;
  otherTotal: number;
  facets: Facet[];
}

/** The pages of both lists, the data that the browser filters, and the public `sessions.json`. */
export async function listFiles(summaries: Summary[], site: SiteContext): Promise<SiteFile[]> {
  const listed = summaries.map((summary) => listedSession(summary, permalink(site.options, summary.id)));
  const files: SiteFile[] = [
    { path: 'sessions.json', content: JSON.stringify(listed) },
    { path: entriesFile, content: JSON.stringify(packEntries(summaries.map(entryOf))) },
    ...workKinds.map((kind) => ({ path: workFile(kind), content: JSON.stringify(workIndex(summaries, kind)) })),
  ];

  const used = facetsInUse(summaries);

  for (const trivial of [false, true]) {
    const ids = summaries.filter((summary) => summary.trivial === trivial).map(({ id }) => id);
    const totals = { total: ids.length, otherTotal: summaries.length - ids.length };
    if (trivial && ids.length === 0) continue;

    for (let page = 1; page <= pageCount(ids.length); page++) {
      const props: ListProps = { trivial, page, ids: pageOf(ids, page), facets: used, ...totals };
      files.push(await pageFile(site, listPath(props), props));
    }
  }

  return files;
}
