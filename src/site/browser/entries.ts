import { entriesFile, type Entry, unpackEntries } from '../list/entries.ts';

export const base = document.documentElement.dataset.base ?? '/';

/** Fetches a file below the base, as it is now: its name does not change with its content. */
export async function fetchFresh(address: string): Promise<Response> {
  const response = await fetch(address, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${address} answered with status ${response.status}.`);
  return response;
}

let loading: Promise<Entry[]> | undefined;

/** Every session of the site, newest first. Fetched once, when first asked for, and again after a failure. */
export function loadEntries(): Promise<Entry[]> {
  return (loading ??= fetchFresh(base + entriesFile)
    .then(async (response) => unpackEntries(await response.json()))
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

export const entriesFailure = 'The list of sessions could not be loaded. Check your connection and try again.';
