import { gunzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { searchIn } from '../search/support.ts';
import { runCli } from '../support/cli.ts';
import { readFiles } from '../support/files.ts';

export async function build(cwd, ...args) {
  const result = await runCli(['build', ...args], { cwd });
  expect(result.code, result.stderr).toBe(0);
  return result;
}

/** All that a reader can get from a site: every file but the index, whose shards may differ, and the hits for some queries. */
export async function asReaderSees(out, queries) {
  const files = readFiles(out);
  const { find } = await searchIn(files);

  // Ranking may differ a little with the shards, so the hits are sorted.
  const hits = {};
  for (const query of queries) hits[query] = (await find(query)).sort();

  const pages = [...files].filter(([path]) => !/^(pagefind|search\/(?!index)|\.threadpress-site)/.test(path));
  return { hits, pages: Object.fromEntries(pages.map(([path, bytes]) => [path, bytes.toString('latin1')])) };
}

/** The files below a folder whose name or content, unpacked, holds the text. */
export function filesHolding(folder, text) {
  const unpacked = (bytes) => (bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes);
  return [...readFiles(folder)]
    .filter(([path, bytes]) => path.includes(text) || unpacked(bytes).includes(text))
    .map(([path]) => path);
}
