import type { Site } from '../archive/archive.ts';
import { permalink } from '../model/permalinks.ts';
import { type ExcerptPart, excerptOf } from '../search/query/excerpt.ts';
import { take } from '../search/query/hits.ts';
import { notesOn } from '../search/query/notes.ts';
import type { SearchIndex } from '../search/query/open.ts';
import { type Result, search } from '../search/query/search.ts';
import type { FilterFlags } from './flags/filters.ts';
import { selectSessions } from './select.ts';

/** A session, with its best hit. */
export interface FoundSession {
  id: string;
  title: string;
  url: string;
  anchor: string;
  excerpt: ExcerptPart[];
  /** The query's terms that this session lacks. */
  missing: string[];
}

export interface Findings {
  sessions: FoundSession[];
  hasMore: boolean;
  notes: string[];
}

/** The sessions that the site's search page would list, from `offset` on. */
export async function findSessions(
  { archive, options }: Site,
  index: SearchIndex,
  text: string,
  { limit, offset = 0, ...filters }: FilterFlags & { limit: number; offset?: number },
): Promise<Findings> {
  const selected = new Set(selectSessions(archive, filters).map(({ id }) => id));
  const found = await search(index, text);
  const results = await take(
    found.results(({ id }) => selected.has(id)),
    offset + limit + 1,
  );

  async function withBestHit({ facts: { id }, missing, hits }: Result): Promise<FoundSession[]> {
    return (await take(hits(), 1)).map((hit) => ({
      id,
      title: hit.document.title,
      url: permalink(options, id, hit.anchor),
      anchor: hit.anchor,
      excerpt: excerptOf(hit, found.query.terms),
      missing: missing.map((term) => term.text),
    }));
  }

  const sessions: FoundSession[] = [];
  for (const result of results.slice(offset, offset + limit)) sessions.push(...(await withBestHit(result)));

  const notes = notesOn(found, results.length > 0);
  const others = found.results(({ isWriteUp }) => !isWriteUp);
  if (results.length === 0 && (await take(others, 1)).length > 0) notes.push('The filters leave out every match.');

  return { sessions, hasMore: results.length > offset + limit, notes };
}

/** As `find --json` prints it. */
export function plainResult({ excerpt, missing, ...session }: FoundSession) {
  return { ...session, excerpt: excerpt.map(({ text }) => text).join(''), ...(missing.length > 0 && { missing }) };
}
