import { digestOf } from '../../cache/store.ts';

/** What the team has said about sessions, by id: tags and retractions. */
export interface Marks {
  tags: Map<string, Record<string, string>>;
  removals: Set<string>;
}

/** Changes when the marks of any of these sessions do. */
export function marksDigest({ tags, removals }: Marks, ids: Iterable<string>): string {
  const marked = [...ids].filter((id) => tags.has(id) || removals.has(id));
  return marked.length === 0 ? '' : digestOf(JSON.stringify(marked.map((id) => [id, tags.get(id), removals.has(id)])));
}
