import type { Summary } from '../model/summary.ts';
import type { Options } from '../options/schema.ts';

export interface SiteFile {
  /** From the site's root, with forward slashes. */
  path: string;
  content: string | Uint8Array;
}

/** What the makers of a site's files are given. */
export interface SiteContext {
  options: Options;
  showsSamples: boolean;
  /** Renders the route at a path below the base, such as `s/abc/`, with `props` as `Astro.locals.props`. */
  render(path: string, props?: unknown): Promise<Uint8Array>;
}

export type RenderPage = (
  path: string,
  props: unknown,
  site: { summaries: Map<string, Summary>; showsSamples: boolean },
) => Promise<Uint8Array>;

/** The page at a path below the base, as the file that a static host serves for it. */
export async function pageFile(site: SiteContext, path: string, props?: unknown): Promise<SiteFile> {
  return { path: `${path}index.html`, content: await site.render(path, props) };
}
