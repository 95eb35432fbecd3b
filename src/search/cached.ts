import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Archive } from '../archive/archive.ts';
import { cachePath, withCache } from '../cache/folder.ts';
import type { Progress } from '../cache/pool.ts';
import { cachedPath } from '../cache/store.ts';
import type { Summary } from '../model/summary.ts';
import { bundleFolder, type Manifest } from './layout.ts';
import { layOut, readShards, type Shards } from './published.ts';
import { openIndex, type SearchIndex } from './query/open.ts';
import { serveToPagefind } from './ranked/in-node.ts';

/** Opens the index in the cache, which a build of the site shares. Where it is current, no indexer is loaded. */
export async function openCachedIndex(cache: string, archive: Archive, onProgress?: Progress): Promise<SearchIndex> {
  const folder = cachePath(cache, 'search');
  let shards = readShards(folder);

  if (!isCurrent(shards, archive.summaries())) {
    const { updateSearchIndex } = await import('./build.ts');
    shards = await withCache(cache, async () => {
      await updateSearchIndex({ archive, folder, onProgress });
      return readShards(folder);
    });
  }

  const { manifest, files } = layOut(shards, archive.summaries());
  const paths = new Map(files.map((file) => [file.path, cachedPath(folder, file)]));

  return openInNode(manifest, (path) => {
    const cached = paths.get(path);
    return cached === undefined ? undefined : readFileSync(cached);
  });
}

/** Every session is indexed as it is now, and no copy holds anything that a session has lost. */
function isCurrent({ sessions }: Shards, summaries: Summary[]): boolean {
  const digests = new Map(summaries.map(({ id, digest }) => [id, digest]));
  const copies = sessions.flatMap(({ meta }) => meta.copies);
  const outdated = copies.filter(({ id, digest }) => digests.get(id) !== digest);

  return (
    copies.length - outdated.length === summaries.length &&
    outdated.every(({ id, grewInto }) => grewInto !== undefined && digests.get(id) === grewInto)
  );
}

/** Opens an index whose files `read` gives by their paths in the site. */
export async function openInNode(
  manifest: Manifest,
  read: (path: string) => Uint8Array | undefined,
): Promise<SearchIndex> {
  const { root, importPagefind, close } = serveToPagefind(bundleFolder, read);

  const index = await openIndex({
    manifest,
    root,
    importPagefind,
    async read(path) {
      const content = read(path);
      if (!content) throw new Error(`${path} is missing from the search index.`);
      return gunzipSync(content);
    },
  });
  return { ...index, close: () => index.close().finally(close) };
}
