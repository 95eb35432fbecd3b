import { facets, facetValues } from '../../model/filters.ts';
import type { ListEntry } from './entries.ts';

const collator = new Intl.Collator('en', { numeric: true });

/** Each takes entries that are newest first, which also settles ties. */
export const orders = {
  newest: { label: 'Newest', sort: (entries) => entries },
  oldest: {
    label: 'Oldest',
    sort: (entries) => entries.toReversed().sort((a, b) => Number(!a.startedAt) - Number(!b.startedAt)),
  },
  prompts: { label: 'Most prompts', sort: (entries) => entries.toSorted((a, b) => b.prompts - a.prompts) },
  tools: { label: 'Most tool calls', sort: (entries) => entries.toSorted((a, b) => b.toolCalls - a.toolCalls) },
  files: { label: 'Most files', sort: (entries) => entries.toSorted((a, b) => (b.files ?? 0) - (a.files ?? 0)) },
  longest: { label: 'Longest', sort: (entries) => entries.toSorted((a, b) => b.seconds - a.seconds) },
  title: { label: 'Title', sort: (entries) => entries.toSorted((a, b) => collator.compare(a.title, b.title)) },
} satisfies Record<string, { label: string; sort(entries: ListEntry[]): ListEntry[] }>;

export type Order = keyof typeof orders;

export const orderNamed = (name: string | null) => (name && Object.hasOwn(orders, name) ? (name as Order) : 'newest');

/** A session, or a chain of them. */
export interface ListRow {
  entry: ListEntry;
  others: ListEntry[];
  /** The kind of heading that it stands under. */
  group?: 'pinned' | 'day';
}

export const pinnedHeading = 'Pinned';

/** In order of time, pinned sessions come first, and the first session of a chain stands for the others. */
export function listRows(ordered: ListEntry[], order: Order): ListRow[] {
  if (order !== 'newest' && order !== 'oldest') return ordered.map((entry) => ({ entry, others: [] }));

  const pinned: ListRow[] = [];
  const rows: ListRow[] = [];
  const chains = new Map<string | undefined, ListRow>();

  for (const entry of ordered) {
    const chain = chains.get(entry.chain);

    if (entry.pinned) pinned.push({ entry, others: [], group: 'pinned' });
    else if (chain) chain.others.push(entry);
    else {
      const row: ListRow = { entry, others: [], group: 'day' };
      rows.push(row);
      if (entry.chain) chains.set(entry.chain, row);
    }
  }

  return pinned.concat(rows);
}

const texts = new WeakMap<ListEntry, string>();

function textOf(entry: ListEntry): string {
  let text = texts.get(entry);

  if (text === undefined) {
    const labels = facets.flatMap((facet) => facetValues(entry, facet));
    texts.set(entry, (text = [entry.title, entry.outcome, ...labels].join('\n').toLowerCase()));
  }

  return text;
}

/** The entries that have every word in their title, outcome or labels, or at the start of their id. */
export function withWords(entries: ListEntry[], typed: string): ListEntry[] {
  const words = typed.toLowerCase().match(/\S+/g);
  if (!words) return entries;

  const has = (entry: ListEntry, word: string) =>
    textOf(entry).includes(word) || entry.id.toLowerCase().startsWith(word);
  return entries.filter((entry) => words.every((word) => has(entry, word)));
}

/** The entry with this very id, or else those whose id starts with it in any letter case. */
export function withIdPrefix(entries: ListEntry[], prefix: string): ListEntry[] {
  const exact = entries.find(({ id }) => id === prefix);
  return exact ? [exact] : entries.filter(({ id }) => id.toLowerCase().startsWith(prefix.toLowerCase()));
}
