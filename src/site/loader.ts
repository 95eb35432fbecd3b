import { AsyncLocalStorage } from 'node:async_hooks';
import type { LiveLoader } from 'astro/loaders';
import type { Summary } from '../model/summary.ts';

/** The summaries that the page being rendered may ask for, newest first. */
export const currentSummaries = new AsyncLocalStorage<Map<string, Summary>>();

function entriesOf(ids: Iterable<string> | undefined) {
  const summaries = currentSummaries.getStore();

  return [...(ids ?? summaries?.keys() ?? [])].flatMap((id) => {
    const data = summaries?.get(id);
    return data ? [{ id, data }] : [];
  });
}

/** Fills the `sessions` collection from the archive. Bodies stay in the cache until their page renders. */
export const sessionLoader: LiveLoader<Summary, { id: string }, { ids: string[] }> = {
  name: 'threadpress-sessions',
  loadEntry: async ({ filter }) => entriesOf([filter.id])[0],
  loadCollection: async ({ filter }) => ({ entries: entriesOf(filter?.ids) }),
};
