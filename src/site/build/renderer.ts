import { pathToFileURL } from 'node:url';
import { cachePath } from '../../cache/folder.ts';
import { type CachedFile, cacheFile } from '../../cache/store.ts';
import type { Summary } from '../../model/summary.ts';
import type { Options } from '../../options/schema.ts';
import type { RenderPage, SiteContext, SiteFile } from '../context.ts';

/** All that a thread needs to render pages. */
export interface Renderer {
  options: Options;
  showsSamples: boolean;
  /** The compiled site's entry. */
  entry: string;
}

export async function siteContext(
  { options, showsSamples, entry }: Renderer,
  collection: Summary[],
): Promise<SiteContext> {
  const { renderPage }: { renderPage: RenderPage } = await import(pathToFileURL(entry).href);
  const summaries = new Map(collection.map((summary) => [summary.id, summary]));

  return { options, showsSamples, render: (path, props) => renderPage(path, props, { summaries, showsSamples }) };
}

export function pagesFolder({ cache }: Options): string {
  return cachePath(cache, 'pages');
}

export function storeSiteFiles(options: Options, files: SiteFile[]): CachedFile[] {
  return files.map(({ path, content }) => cacheFile(pagesFolder(options), path, content));
}
