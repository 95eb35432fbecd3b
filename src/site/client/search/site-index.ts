import { type Index, openIndex } from '../../../search/client/reader.ts';
import { manifestPath } from '../../../search/layout.ts';
import { base } from '../entries.ts';

let index: Promise<Index> | undefined;

export function siteIndex(): Promise<Index> {
  return (index ??= openIndex({
    import: (path) => import(/* @vite-ignore */ base + path),

    async fetch(path) {
      // Every other file is named for its content.
      const response = await fetch(base + path, { cache: path === manifestPath ? 'no-cache' : 'default' });
      if (!response.ok) throw new Error(`${response.status} for ${path}`);
      return response;
    },
  }));
}

/** After a failure: the site may have been rebuilt since its index was opened. */
export function forgetIndex(): void {
  index = undefined;
}
