import { counted } from '../../../render/words.ts';
import { type Hit, hitsApart, hitsTogether, type Search } from '../../../search/client/hits.ts';
import type { Card } from '../../../search/layout.ts';
import { element, groupElement, hitElement } from './results.ts';

/** Of one session, until its own button asks for the rest. */
const firstHits = 3;
const moreHits = 20;

export interface Listing {
  /** Holds the hits shown so far. */
  element: HTMLElement;
  /** Shows up to this many more, and returns the first of them. */
  show(count: number): Promise<HTMLElement | undefined>;
  status(): string;
  /** What `show` would look for next. */
  next(): 'more' | 'apart' | undefined;
}

interface Callbacks {
  /** A hit was added to the listing's element. */
  onShown(element: HTMLElement): void;
  /** A session's own button added hits. */
  onGrown(): void;
  onFailure(error: unknown): void;
}

/** The results of one query, which are checked only as far as they are shown. */
export function startListing(search: Search, query: string, { onShown, onGrown, onFailure }: Callbacks): Listing {
  const root = element('div', '');
  const groups = new Map<string, HTMLElement>();

  // One hit beyond those shown proves that a session has more.
  let hits = hitsTogether(search, firstHits + 1);
  let next: ReturnType<Listing['next']> = 'more';
  let isApart = false;

  function lookApart() {
    hits = hitsApart(search, new Set(groups.keys()));
    [isApart, next] = [true, 'more'];
  }

  function place(hit: Hit): HTMLElement | undefined {
    let group = groups.get(hit.card.id);
    if (!group) {
      if (isApart && !root.querySelector('.search-divider')) {
        root.append(element('p', 'search-divider', 'These have all the words, but not on one line'));
      }
      groups.set(hit.card.id, (group = root.appendChild(groupElement(hit.card))));
    }

    if (isApart || group.querySelectorAll('a').length < firstHits) return group.appendChild(hitElement(hit, query));
    group.append(restButton(hit.card));
  }

  function restButton(card: Card): HTMLElement {
    const button = element('button', 'button quiet', 'More in this session');
    const rest = hitsTogether(search, Infinity, card);
    let skipped = 0;

    async function showRest() {
      let first: HTMLElement | undefined;

      for (let shown = 0; shown < moreHits && button.isConnected;) {
        const { value: hit } = await rest.next();
        if (!hit) button.remove();
        else if (++skipped > firstHits) {
          const link = hitElement(hit, query);
          button.before(link);
          (first ??= link).focus();
          shown += 1;
        }
      }
      onGrown();
    }

    button.addEventListener('click', () => showRest().catch(onFailure));
    return button;
  }

  return {
    element: root,
    next: () => next,

    async show(count) {
      const shown: HTMLElement[] = [];
      if (next === 'apart') lookApart();

      while (shown.length < count && next === 'more') {
        const { value: hit } = await hits.next();
        search.signal?.throwIfAborted();

        const link = hit && place(hit);
        if (link) {
          shown.push(link);
          onShown(root);
        }

        if (!hit) next = isApart || search.terms.length < 2 ? undefined : 'apart';
        if (next === 'apart' && groups.size === 0) lookApart();
      }
      return shown[0];
    },

    status() {
      const count = root.querySelectorAll('a').length;
      if (count === 0) return `Nothing matches “${query}”.`;

      const isAll = next !== 'more' && !root.querySelector('button');
      return `${counted(count, 'hit')} in ${counted(groups.size, 'session')}${isAll ? '' : ' so far'}`;
    },
  };
}
