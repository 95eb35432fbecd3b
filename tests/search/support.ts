import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { digestOf, cachedPath } from '../../src/cache/store.ts';
import { newestFirst } from '../../src/model/summary.ts';
import { updateSearchIndex } from '../../src/search/build.ts';
import { hitsApart, hitsTogether } from '../../src/search/client/hits.ts';
import { openIndex } from '../../src/search/client/reader.ts';
import { parseQuery } from '../../src/search/match.ts';
import { readFiles, temporaryFolder } from '../support/files.ts';

/** Builds or updates an index, and reads it as a browser would. */
export async function indexOf(sessions, { folder = temporaryFolder(), pages = [], sizes } = {}) {
  const summaries = sessions.map(({ turns, ...fields }) => {
    const json = JSON.stringify([fields, turns]);
    return { ...fields, digest: digestOf(json), bytes: json.length };
  });
  const archive = {
    summaries: () => summaries.sort(newestFirst),
    load: (id) => sessions.find((session) => session.id === id),
  };

  let indexed = 0;
  const onProgress = (done) => (indexed = done);
  const stored = await updateSearchIndex({ archive, pages: Promise.resolve(pages), folder, onProgress, sizes });
  const files = new Map(stored.map((file) => [file.path, readFileSync(cachedPath(folder, file))]));
  const fetched = [];

  const index = await openIndex({
    import: (path) => import(`data:text/javascript;base64,${files.get(path).toString('base64')}`),
    async fetch(path) {
      if (!files.has(path)) throw new Error(`${path} is missing`);
      fetched.push(path);
      return new Response(files.get(path));
    },
  });

  const searchFor = (query, filters = {}) => ({ index, terms: parseQuery(query), filters });
  const places = async (hits) => (await Array.fromAsync(hits)).map(({ card, anchor }) => `${card.id}#${anchor}`);

  return {
    folder,
    files,
    fetched,
    indexed,
    searchFor,
    volumes: JSON.parse(files.get('pagefind/manifest.json')).volumes,
    find: (query, filters) => places(hitsTogether(searchFor(query, filters), Infinity)),
    findApart: (query, others = []) => places(hitsApart(searchFor(query), new Set(others))),
  };
}

/** The text of every file in a folder, unpacked. */
export function unpackedText(folder) {
  const isGzip = (bytes) => bytes[0] === 0x1f && bytes[1] === 0x8b;
  return [...readFiles(folder).values()].map((bytes) => (isGzip(bytes) ? gunzipSync(bytes) : bytes)).join('\n');
}
