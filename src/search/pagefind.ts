import assert from 'node:assert';
import { gunzipSync } from 'node:zlib';
import type * as Pagefind from 'pagefind';
import { language } from './layout.ts';

export interface PagefindOutput {
  /** Pagefind's own id for a record, by which a search names it. */
  idOf(record: number): string;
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

  const pending: Promise<Pagefind.NewFileResponse>[] = [];
  const idle = async () => (await Promise.all(pending.splice(0))).forEach(checked);
  let count = 0;

  return {
    idle,
    close: pagefind.close,

    /** Returns the record's number at once. A failure is thrown by the next `idle`. */
    add(tokens: string[], filters: Record<string, string[]>): number {
      // Pagefind drops a record that has no word, so it gets one that no query asks for.
      const added = index.addCustomRecord({ url: String(count), content: tokens.join(' ') || 'qy', language, filters });
      added.catch(() => {});
      pending.push(added);
      return count++;
    },

    /** Call it once idle. */
    async finish(): Promise<PagefindOutput> {
      return sortOutput(checked(await index.getFiles().finally(pagefind.close)).files);
    },
  };
}

function checked<Response extends { errors: string[] }>(response: Response): Response {
  if (response.errors.length > 0) throw new Error(`Pagefind failed: ${response.errors.join('; ')}`);
  return response;
}

/** Pagefind's interface files are not needed, nor are its fragments: packs hold the text. */
function sortOutput(files: Pagefind.IndexFile[]): PagefindOutput {
  const ids: string[] = [];
  const idOf = (record: number) => ids[record] ?? assert.fail('Pagefind left out a record.');
  const output: PagefindOutput = { idOf, entry: null, index: [], runtime: [] };

  for (const file of files) {
    const path = file.path.replaceAll('\\', '/');
    const content = Buffer.from(file.content);
    const id = /^fragment\/(.+)\.pf_fragment$/.exec(path)?.[1];

    if (id) ids[recordNumber(content)] = id;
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
