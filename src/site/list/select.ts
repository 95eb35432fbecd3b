import { facets, facetValues } from '../../model/filters.ts';
import type { Entry } from './entries.ts';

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
  longest: { label: 'Longest', sort: (entries) => entries.toSorted((a, b) => b.seconds - a.seconds) },
  title: { label: 'Title', sort: (entries) => entries.toSorted((a, b) => collator.compare(a.title, b.title)) },
} satisfies Record<string, { label: string; sort(entries: Entry[]): Entry[] }>;

export type Order = keyof typeof orders;

export const orderNamed = (name: string | null) => (name && Object.hasOwn(orders, name) ? (name as Order) : 'newest');

const texts = new WeakMap<Entry, string>();

function textOf(entry: Entry): string {
  let text = texts.get(entry);

  if (text === undefined) {
    const labels = facets.flatMap((facet) => facetValues(entry, facet));
    texts.set(entry, (text = [entry.title, entry.outcome, ...labels].join('\n').toLowerCase()));
  }

  return text;
}

/** The entries that have every word in their title, outcome or labels, or at the start of their id. */
export function withWords(entries: Entry[], typed: string): Entry[] {
  const words = typed.toLowerCase().match(/\S+/g);
  if (!words) return entries;

  const has = (entry: Entry, word: string) => textOf(entry).includes(word) || entry.id.toLowerCase().startsWith(word);
  return entries.filter((entry) => words.every((word) => has(entry, word)));
}

/** The entry with this very id, or else those whose id starts with it in any letter case. */
export function withIdPrefix(entries: Entry[], prefix: string): Entry[] {
  const exact = entries.find(({ id }) => id === prefix);
  return exact ? [exact] : entries.filter(({ id }) => id.toLowerCase().startsWith(prefix.toLowerCase()));
}
