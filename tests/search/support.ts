import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { cachedPath, digestOf } from '../../src/cache/store.ts';
import { filterTest } from '../../src/model/filters.ts';
import { newestFirst } from '../../src/model/summary.ts';
import { updateSearchIndex } from '../../src/search/build.ts';
import { openInNode } from '../../src/search/cached.ts';
import { manifestPath } from '../../src/search/layout.ts';
import { search } from '../../src/search/query/search.ts';
import { readFiles, temporaryFolder } from '../support/files.ts';

function archiveOf(sessions) {
  const path = join(temporaryFolder(), 'bodies');
  const bodies = sessions.map((session) => Buffer.from(JSON.stringify(session)));
  writeFileSync(path, Buffer.concat(bodies));

  let end = 0;
  const summaries = sessions.map(({ turns, ...fields }, number) => {
    const { length } = bodies[number];
    const location = { path, offset: (end += length) - length, length };
    return { ...fields, digest: digestOf(bodies[number]), bytes: length, location };
  });

  return {
    summaries: () => summaries.sort(newestFirst),
    location: (id) => summaries.find((summary) => summary.id === id).location,
  };
}

/** Builds or updates an index, and opens it. */
export async function indexOf(sessions, { folder = temporaryFolder(), pages = [], sizes } = {}) {
  let indexed = 0;
  const onProgress = (done) => (indexed = done);
  const archive = archiveOf(sessions);
  const stored = await updateSearchIndex({ archive, pages: Promise.resolve(pages), folder, onProgress, sizes });
  const files = new Map(stored.map((file) => [file.path, readFileSync(cachedPath(folder, file))]));

  return { folder, files, indexed, ...(await searchIn(files)) };
}

/** Searches a site's files, given by their paths, as a browser would. */
export async function searchIn(files) {
  const manifest = JSON.parse(files.get(manifestPath));
  const fetched = [];
  const index = await openInNode(manifest, (path) => {
    fetched.push(path);
    return files.get(path);
  });

  const results = async (query, filters = {}) =>
    Array.fromAsync((await search(index, query)).results(filterTest(filters)));

  return {
    fetched,
    shards: manifest.shards,
    results,
    search: (query) => search(index, query),
    ids: async (query, filters) => (await results(query, filters)).map(({ facts }) => facts.id),

    /** Every hit, as `id#anchor`. */
    async find(query, filters) {
      const hits = await Promise.all((await results(query, filters)).map(({ hits }) => Array.fromAsync(hits())));
      return hits.flat().map(({ document, anchor }) => `${document.id}#${anchor}`);
    },
  };
}

/** The text of every file in a folder, unpacked. */
export function unpackedText(folder) {
  const isGzip = (bytes) => bytes[0] === 0x1f && bytes[1] === 0x8b;
  return [...readFiles(folder).values()].map((bytes) => (isGzip(bytes) ? gunzipSync(bytes) : bytes)).join('\n');
}
