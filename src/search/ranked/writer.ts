import type * as Pagefind from 'pagefind';
import { serveToPagefind } from './in-node.ts';
import { createInstance } from './reader.ts';

/** Without a limit Pagefind writes a file for each record. A query of ours reads none of them. */
const maxFragments = 32;

/** In characters. Pagefind takes in this much while as much again is prepared. */
const batchSize = 100_000;

export interface Bundle {
  /** All that Pagefind wrote, by path within the bundle. */
  files: Map<string, Uint8Array>;
  /** The id by which a search names each record, in the order of the records. */
  ids: string[];
}

/** Starts a Pagefind index. Only one may be open on a thread at a time. */
export async function startBundle() {
  // The module runs one Pagefind process. We load a copy of our own, since a host such as Starlight closes the other.
  const pagefind: typeof Pagefind = await import(/* @vite-ignore */ `${import.meta.resolve('pagefind')}?threadpress`);
  const { index } = checked(await pagefind.createIndex({ forceLanguage: 'en', maxFragments }));
  if (!index) throw new Error('Pagefind made no index.');

  let sent: Promise<unknown> | undefined;
  let batch: Pagefind.HTMLFile[] = [];
  let [size, count] = [0, 0];

  const send = async () => {
    await sent;
    sent = Promise.all(batch.map((record) => index.addHTMLFile(record).then(checked)));
    sent.catch(() => {});
    [batch, size] = [[], 0];
  };

  return {
    close: pagefind.close,

    async add(url: string, content: string): Promise<void> {
      batch.push({ url, content });
      count += 1;
      if ((size += content.length) > batchSize) await send();
    },

    /** Resolves once Pagefind has taken in every record. */
    async flush(): Promise<void> {
      await send();
      await sent;
    },

    /** Call it after `flush`. */
    async finish(): Promise<Bundle> {
      const written = checked(await index.getFiles()).files;
      const files = new Map(written.map(({ path, content }) => [path.replaceAll('\\', '/'), content]));

      const ids = await recordIds(files);
      if (ids.length !== count) throw new Error(`Pagefind indexed ${ids.length} of ${count} records.`);
      return { files, ids };
    },
  };
}

function checked<Response extends { errors: string[] }>(response: Response): Response {
  if (response.errors.length > 0) throw new Error(`Pagefind failed: ${response.errors.join('; ')}`);
  return response;
}

/** Pagefind tells a record's id only to a search, so we search for every record in the order of their numbers. */
async function recordIds(files: Bundle['files']): Promise<string[]> {
  const served = serveToPagefind('', (path) => files.get(path));

  try {
    const instance = createInstance(await served.importPagefind(), served.root, '');
    const { results } = await instance.search(null, { sort: { order: 'asc' } });
    await instance.destroy();
    return results.map(({ id }) => id);
  } finally {
    served.close();
  }
}
