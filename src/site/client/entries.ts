import { type ListFilters, type WorkKind, workKinds } from '../../model/work/filters.ts';
import { entriesFile, type ListEntry, type PackedEntries, unpackEntries } from '../list/entries.ts';
import { positionsWith, workFile, type WorkIndex } from '../list/work.ts';

export const base = document.documentElement.dataset.base ?? '/';

export const entriesFailure = 'The list of sessions could not be loaded. Check your connection and reload the page.';

export async function fetchOrFail(address: string, settings?: RequestInit): Promise<Response> {
  const response = await fetch(address, settings);
  if (!response.ok) throw new Error(`${address} answered with status ${response.status}.`);
  return response;
}

/** Fetches a data file once, when it is first asked for, and again after a failure. */
export function dataFile<Json, Data>(name: string, read: (json: Json) => Data): () => Promise<Data> {
  let loading: Promise<Data> | undefined;

  return () =>
    (loading ??= fetchOrFail(document.querySelector<HTMLMetaElement>(`meta[name='threadpress:${name}']`)?.content ?? '')
      .then(async (response) => read(await response.json()))
      .catch((error: unknown) => {
        loading = undefined;
        throw error;
      }));
}

/** Every session of the site, newest first. */
export const loadEntries = dataFile<PackedEntries, ListEntry[]>(entriesFile, unpackEntries);

const workIndexes = new Map(workKinds.map((kind) => [kind, dataFile(workFile(kind), (index: WorkIndex) => index)]));

export const loadWork = async (kind: WorkKind) => (await workIndexes.get(kind)?.()) ?? [];

/** Tells whether a session passes the filters on files, commits, pull requests and tools. */
export async function workFilter(filters: ListFilters): Promise<(entry: ListEntry) => boolean> {
  const passing = workKinds.flatMap((kind) => (filters[kind]?.length ? entriesWith(kind, filters[kind]) : []));
  const sets = await Promise.all(passing);
  return (entry) => sets.every((set) => set.has(entry));
}

async function entriesWith(kind: WorkKind, typed: string[]): Promise<Set<ListEntry | undefined>> {
  const [entries, index] = await Promise.all([loadEntries(), loadWork(kind)]);
  return new Set(positionsWith(index, kind, typed).map((position) => entries[position]));
}
