import { entriesFile, type Entry, type PackedEntries, unpackEntries } from '../list/entries.ts';
import { workFile, type WorkIndex, type WorkKind } from '../list/work.ts';

export const base = document.documentElement.dataset.base ?? '/';

export const entriesFailure = 'The list of sessions could not be loaded. Check your connection and reload the page.';

/** Fetches a file as it is now, since its name does not change with its content. */
export async function fetchFresh(address: string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(address, { cache: 'no-cache', signal });
  if (!response.ok) throw new Error(`${address} answered with status ${response.status}.`);
  return response;
}

/** Fetches a data file once, when it is first asked for, and again after a failure. */
function dataFile<Json, Data>(name: string, read: (json: Json) => Data): () => Promise<Data> {
  let loading: Promise<Data> | undefined;

  return () =>
    (loading ??= fetchFresh(document.querySelector<HTMLMetaElement>(`meta[name='threadpress:${name}']`)?.content ?? '')
      .then(async (response) => read(await response.json()))
      .catch((error: unknown) => {
        loading = undefined;
        throw error;
      }));
}

/** Every session of the site, newest first. */
export const loadEntries = dataFile<PackedEntries, Entry[]>(entriesFile, unpackEntries);

const workData = (kind: WorkKind) => dataFile(workFile(kind), (index: WorkIndex) => new Map(index));
const loadWork = { tool: workData('tool'), file: workData('file') };

/** The sessions that called one of these tools, or changed one of these files. */
export async function entriesWith(kind: WorkKind, names: string[]): Promise<Set<Entry | undefined>> {
  const [entries, index] = await Promise.all([loadEntries(), loadWork[kind]()]);
  return new Set(names.flatMap((name) => index.get(name) ?? []).map((position) => entries[position]));
}
