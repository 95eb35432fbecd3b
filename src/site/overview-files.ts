import type { Archive } from '../archive/archive.ts';
import type { SiteContext, SiteFile } from './context.ts';

export interface OverviewFiles {
  files: SiteFile[];
  /** The team's own pages, for the search index. */
  writeUps: { path: string; title: string; text: string }[];
}

/** Every page that is not a session's own. */
export async function overviewFiles(archive: Archive, site: SiteContext): Promise<OverviewFiles> {
  const ids = archive.summaries().map(({ id }) => id);
  return { files: [{ path: 'index.html', content: await site.render('', { ids }) }], writeUps: [] };
}
