import { facets, type Filters, filterTest } from '../../../model/filters.ts';
import { counted } from '../../../render/words.ts';
import type { Line } from '../../../search/exact/reader.ts';
import { take } from '../../../search/query/hits.ts';
import { notesOn } from '../../../search/query/notes.ts';
import type { Result, Search } from '../../../search/query/search.ts';
import { filterLabels } from '../../list/facets.ts';
import { element, groupElement, hitElement } from './results.ts';

/** Of one session, until its own button asks for the rest. */
const firstHits = 3;
const moreHits = 20;

/** A page has at least so many hits and sessions. */
const firstPage = { hits: 10, sessions: 5 };
const laterPage = { hits: 20, sessions: 10 };

export interface HitList {
  /** Holds the hits shown so far. */
  element: HTMLElement;
  showFirst(): Promise<unknown>;
  /** Returns the first hit that it added. */
  showMore(): Promise<HTMLElement | undefined>;
  /** Shows as much as there was when `extent` was taken. */
  restore(extent: number[]): Promise<void>;
  extent(): number[];
  hasMore(): boolean;
  /** The count, and then any notes. */
  status(): Promise<string[]>;
}

interface Callbacks {
  signal: AbortSignal;
  /** Hits were added to the listing's element. */
  onShown(element: HTMLElement): void;
  /** A session's own button added hits. */
  onGrown(): void;
  onFailure(error: unknown): void;
}

/** The results of one query, whose text is fetched only as far as they are shown. */
export function startListing(search: Search, filters: Filters, callbacks: Callbacks): HitList {
  const root = element('div', '');
  const isWanted = filterTest(filters);
  const results = search.results(isWanted);
  const groups: HTMLElement[] = [];
  const hitsOf = (parent: Element) => [...parent.querySelectorAll('a')];

  /** One result beyond those shown proves that there are more. */
  let waiting: Result[] = [];

  /** One hit beyond those shown proves that a session has more. */
  async function groupOf(result: Result, count: number): Promise<HTMLElement | undefined> {
    const hits = result.hits();
    let unshown: Line[] = await take(hits, count + 1);
    if (!unshown[0]) return undefined;

    const button = element('button', 'button quiet', 'More in this session');
    const group = groupElement(unshown[0].document, result.missing);
    group.append(button);

    function show(limit: number) {
      const links = unshown.splice(0, limit).map((hit) => hitElement(hit, search.query));
      button.before(...links);
      if (unshown.length === 0) button.remove();
      return links[0];
    }

    async function showRest() {
      button.disabled = true;
      unshown = [...unshown, ...(await take(hits, moreHits))];
      button.disabled = false;
      show(moreHits)?.focus();
      callbacks.onGrown();
    }

    button.addEventListener('click', () => showRest().catch(callbacks.onFailure));
    show(count);
    return group;
  }

  /** Fetches some sessions side by side, and shows them in order, each with so many hits. */
  async function showSessions(counts: number[]): Promise<void> {
    waiting = [...waiting, ...(await take(results, counts.length - waiting.length))];
    const loading = waiting.splice(0, counts.length).map((result, at) => groupOf(result, counts[at] ?? firstHits));
    for (const promise of loading) promise.catch(() => {});

    for (const promise of loading) {
      const group = await promise;
      callbacks.signal.throwIfAborted();
      if (!group) continue;

      groups.push(root.appendChild(group));
      callbacks.onShown(root);
    }
    waiting = await take(results, 1);
  }

  async function showPage({ hits, sessions }: typeof firstPage): Promise<HTMLElement | undefined> {
    const before = hitsOf(root).length;
    const lacking = () => before + hits - hitsOf(root).length;

    await showSessions(Array(sessions).fill(firstHits));

    while (lacking() > 0 && waiting.length > 0) {
      const hitsEach = hitsOf(root).length / groups.length || 1;
      await showSessions(Array(Math.ceil(lacking() / hitsEach)).fill(firstHits));
    }
    return hitsOf(root)[before];
  }

  return {
    element: root,
    showFirst: () => showPage(firstPage),
    showMore: () => showPage(laterPage),
    restore: showSessions,
    extent: () => groups.map((group) => Math.max(hitsOf(group).length, firstHits)),
    hasMore: () => waiting.length > 0,

    async status() {
      const notes = notesOn(search, groups.length > 0);
      if (groups.length === 0) {
        return [`Nothing matches “${search.query.text}”.`, ...notes, ...(await filtersToBlame(search, filters))];
      }

      const hits = counted(hitsOf(root).length, 'hit');
      if (waiting.length > 0 && search.isCounted) {
        const total = (await search.matching()).filter(isWanted).length;
        return [`${hits} in the best ${groups.length} of ${counted(total, 'session')}`, ...notes];
      }

      const isAll = waiting.length === 0 && !root.querySelector('button');
      return [`${hits} in ${counted(groups.length, 'session')}${isAll ? '' : ' so far'}`, ...notes];
    },
  };
}

/** Names each filter without which there would be results, or else all of them together. */
async function filtersToBlame(search: Search, filters: Filters): Promise<string[]> {
  const matching = await search.matching();
  const sentence = (count: number, which: string) => `Without ${which}, it finds ${counted(count, 'session')}.`;

  const loosened: [label: string, Filters][] = [
    ...facets.map((facet): [string, Filters] => [filterLabels[facet], { ...filters, [facet]: [] }]),
    ['Date', { ...filters, since: undefined, before: undefined }],
  ];
  const blamed = loosened.flatMap(([label, others]) => {
    const { length } = matching.filter(filterTest(others));
    return length > 0 ? sentence(length, `the ${label} filter`) : [];
  });

  return blamed.length > 0 || matching.length === 0 ? blamed : [sentence(matching.length, 'the filters')];
}
