import { language, type VolumeEntry } from '../layout.ts';

/** The part of Pagefind's class that we use. package.json pins its version. */
interface Instance {
  init(language: string, options: { load_wasm: boolean }): Promise<void>;
  loadWasm(language: string): Promise<void>;
  throttledFetch(url: string): Promise<Response>;
  search(token: string | null, options: { filters: object }): Promise<{ results: { id: string }[] }>;
}

export interface Runtime {
  PagefindInstance: new (options: { basePath: string }) => Instance;
}

/** Where the site's files come from. Paths are from the site's root. */
export interface SiteFiles {
  /** Rejects unless the file is there. */
  fetch(path: string): Promise<Response>;
  import(path: string): Promise<Runtime>;
}

/** The ids of the records that have a token starting with `token`, or any token if it is null, and pass the filters. */
export type Lookup = (token: string | null, filters?: object) => Promise<Set<string>>;

/** Loads Pagefind once, and returns what opens a volume with it. */
export async function loadPagefind(site: SiteFiles, folder: string): Promise<(volume: VolumeEntry) => Promise<Lookup>> {
  const [{ PagefindInstance }, wasm] = await Promise.all([
    site.import(`${folder}pagefind.js`),
    site.fetch(`${folder}wasm.unknown.pagefind`),
  ]);

  const first = new PagefindInstance({ basePath: folder });
  first.throttledFetch = async () => wasm;
  const compiled = first.loadWasm('unknown');

  return async ({ folder, entry }) => {
    const instance = new PagefindInstance({ basePath: folder });
    const failures: unknown[] = [];

    instance.loadWasm = () => compiled;
    instance.throttledFetch = async (path) => {
      if (path.includes('pagefind-entry.json')) return Response.json(entry);
      return site.fetch(path).catch((error: unknown) => {
        failures.push(error);
        throw error;
      });
    };
    await instance.init(language, { load_wasm: true });

    return async (token, filters = {}) => {
      const { results } = await instance.search(token, { filters });

      // Pagefind takes a part of the index that failed to load for one with no match.
      if (failures.length > 0) throw failures[0];
      return new Set(results.map(({ id }) => id));
    };
  };
}
