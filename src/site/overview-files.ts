import type { Archive } from '../archive/archive.ts';
import type { WriteUp } from '../search/documents.ts';
import { suggestedPairs } from './compare/suggestions.ts';
import { pageFile, type SiteContext, type SiteFile } from './context.ts';
import { feedOf } from './feed.ts';
import { insightsOf } from './insights/figures.ts';
import { facetsInUse } from './list/facet-counts.ts';
import { listFiles } from './list/files.ts';
import { writeUpFiles } from './write-ups/files.ts';

export interface OverviewFiles {
  files: SiteFile[];
  /** The team's own pages, for the search index. */
  writeUps: WriteUp[];
}

/** Every page that is not a session's own. */
export async function overviewFiles(archive: Archive, site: SiteContext): Promise<OverviewFiles> {
  const summaries = archive.summaries();
  const conversations = summaries.filter(({ trivial }) => !trivial);
  const { files: pages, writeUps } = await writeUpFiles(archive, site);

  const files = [
    ...pages,
    ...(await listFiles(summaries, site)),
    await pageFile(site, 'insights/', insightsOf(conversations)),
    await pageFile(site, 'compare/', { pairs: suggestedPairs(conversations) }),
    await pageFile(site, 'search/', { facets: facetsInUse(summaries) }),
    { path: '404.html', content: await site.render('not-found/') },
    { path: 'feed.xml', content: feedOf(conversations, site.options) },
  ];

  return { files, writeUps };
}
