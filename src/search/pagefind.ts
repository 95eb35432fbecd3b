import { gunzipSync } from 'node:zlib';
import type * as Pagefind from 'pagefind';
import { language } from './layout.ts';

export interface PagefindRecord {
  content: string;
  filters: Record<string, string[]>;
}

export interface PagefindOutput {
  /** Pagefind's id for each record, in the order given. */
  ids: string[];
  entry: unknown;
  index: Pagefind.IndexFile[];
  runtime: Pagefind.IndexFile[];
}

// Pagefind's public interface waits for an index by polling every 50 ms. The class behind it can be awaited.
const exportInstance = Buffer.from('\nexport{PagefindInstance};');

/** Starts an index in a process of its own. Only one may be open in a lane at a time. */
export async function startPagefind(lane: number) {
  // The module keeps a single process, so each lane loads its own copy of the module.
  const pagefind: typeof Pagefind = await import(/* @vite-ignore */ `${import.meta.resolve('pagefind')}?lane=${lane}`);
  const { index } = checked(await pagefind.createIndex({ forceLanguage: language }));
  if (!index) throw new Error('Pagefind made no index.');

  let count = 0;
  return {
    add: async (record: PagefindRecord) =>
      void checked(await index.addCustomRecord({ ...record, url: String(count++), language })),
    finish: async () => sortOutput(checked(await index.getFiles()).files),
    close: pagefind.close,
  };
}

function checked<Response extends { errors: string[] }>(response: Response): Response {
  if (response.errors.length > 0) throw new Error(`Pagefind failed: ${response.errors.join('; ')}`);
  return response;
}

/** Pagefind's interface files are not needed, nor are its fragments: packs hold the text. */
function sortOutput(files: Pagefind.IndexFile[]): PagefindOutput {
  const output: PagefindOutput = { ids: [], entry: null, index: [], runtime: [] };

  for (const file of files) {
    const path = file.path.replaceAll('\\', '/');
    const content = Buffer.from(file.content);
    const id = /^fragment\/(.+)\.pf_fragment$/.exec(path)?.[1];

    if (id) output.ids[recordNumber(content)] = id;
    else if (/\.pf_(meta|index|filter)$/.test(path)) output.index.push({ path, content });
    else if (path === 'pagefind-entry.json') output.entry = JSON.parse(content.toString());
    else if (path === 'pagefind.js') output.runtime.push({ path, content: Buffer.concat([content, exportInstance]) });
    else if (path === 'wasm.unknown.pagefind') output.runtime.push({ path, content });
  }

  return output;
}

function recordNumber(fragment: Buffer): number {
  const signed = gunzipSync(fragment).toString();
  return Number(JSON.parse(signed.slice(signed.indexOf('{'))).url);
}
