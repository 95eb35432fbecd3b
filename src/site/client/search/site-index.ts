import { bundleFolder, type Manifest, manifestPath } from '../../../search/layout.ts';
import { openIndex, type SearchIndex } from '../../../search/query/open.ts';
import { matchRanges, parseQuery } from '../../../search/query/parse.ts';
import { base } from '../entries.ts';

let index: Promise<SearchIndex> | undefined;

export function siteIndex(): Promise<SearchIndex> {
  return (index ??= open());
}

/** After a failure: the site may have been rebuilt since its index was opened. */
export function forgetIndex(): void {
  index = undefined;
}

async function fetchFile(path: string, cache: RequestCache = 'default'): Promise<Response> {
  const response = await fetch(base + path, { cache });
  if (!response.ok) throw new Error(`${response.status} for ${path}`);
  return response;
}

async function open(): Promise<SearchIndex> {
  const manifest: Manifest = await (await fetchFile(manifestPath, 'no-cache')).json();

  const opening = openIndex({
    manifest,
    root: base,

    async importPagefind() {
      await dropOldWebAssembly(manifest.runtime);
      return import(/* @vite-ignore */ `${base}${bundleFolder}pagefind.js?v=${manifest.runtime}`);
    },

    async read(path) {
      const { body } = await fetchFile(path);
      return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer());
    },
  });

  warmUp();
  return opening;
}

/** Pagefind fetches its WebAssembly under one name in every version, so a copy from another must leave the cache. */
async function dropOldWebAssembly(runtime: string): Promise<void> {
  const key = `threadpress:pagefind:${base}`;
  let isOld = true;

  try {
    isOld = (localStorage.getItem(key) ?? runtime) !== runtime;
    localStorage.setItem(key, runtime);
  } catch {
    // Where storage is refused, the cached copy may be of any version.
  }
  if (isOld) await (await fetchFile(`${bundleFolder}wasm.en.pagefind`, 'no-cache')).arrayBuffer();
}

/** Unicode patterns are slow on first use, which may as well be while the reader types. */
function warmUp(): void {
  for (const text of ['cats a.B', 'cats é—', 'cats a.B', 'cats é—']) matchRanges(text, parseQuery(text).terms);
}
