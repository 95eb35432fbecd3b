import type { Archive } from '../archive/archive.ts';
import type { SiteContext, SiteFile } from './context.ts';
import { listFiles } from './list/files.ts';

export interface OverviewFiles {
  files: SiteFile[];
  /** The team's own pages, for the search index. */
  writeUps: { path: string; title: string; text: string }[];
}

/** Every page that is not a session's own. */
export async function overviewFiles(archive: Archive, site: SiteContext): Promise<OverviewFiles> {
  return { files: await listFiles(archive.summaries(), site), writeUps: [] };
}
