import { anchorNumbers, movedTarget, pageOfAnchor, sessionPath } from '../../../model/permalinks.ts';
import { restorePlace, settle } from './place.ts';
import { currentView, showView } from './view.ts';

/** Opens whatever hides an element. */
function reveal(element: Element): void {
  for (let fold = element.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null) {
    fold.open = true;
  }

  element.closest('.clamped')?.nextElementSibling?.setAttribute('open', '');
  const isStep = element.closest('details, [data-block="notice"]') || element.matches('.unprompted');
  if (isStep || currentView() === 'changes') void showView('all');
}

function bringIntoView(element: Element, block: ScrollLogicalPosition): Promise<void> {
  return settle(element, () => element.scrollIntoView({ block }));
}

/** The page of a very long session that holds the anchor, if that is not this one. */
export function otherPageOf(anchor: string): string | undefined {
  const links = [...document.querySelectorAll<HTMLAnchorElement>('.pager.top a')];
  const firstAnchors = links.map(({ dataset }) => dataset.first ?? '');
  const link = links[pageOfAnchor(anchor, firstAnchors)];
  return link?.ariaCurrent ? undefined : link?.pathname;
}

/** The address that now shows what an anchor once named, in this session or another. */
function movedAddress(anchor: string): string | undefined {
  const moved = document.querySelector<HTMLElement>('[data-moved]')?.dataset.moved;
  const target = moved && !document.getElementById(anchor) && movedTarget(anchor, JSON.parse(moved));
  if (!target) return undefined;

  const [own, id] = target.split('#').reverse();
  const path = id ? sessionPath(document.documentElement.dataset.base ?? '/', id) : location.pathname;
  return `${path}${location.search}#${own}`;
}

/** A block that the options left out has no element, so its link leads to what held it. */
function nearest(anchor: string): HTMLElement | null {
  return document.getElementById(anchor) ?? (anchor.includes('-') ? nearest(anchor.replace(/-\d+$/, '')) : null);
}

/** `#changes` is the Changes view, and `#changes:src/cart.ts` a file in it. */
async function landOnChanges(anchor: string): Promise<void> {
  await showView('changes');
  if (currentView() !== 'changes') return;

  const file = [...document.querySelectorAll<HTMLDetailsElement>('.changed-file')].find(
    ({ id }) => id === anchor || encodeURI(id) === anchor,
  );
  if (!file) return scrollTo({ top: 0 });

  file.open = true;
  await bringIntoView(file, 'start');
}

/** Goes to the address's anchor, and there to the text that `query` matches. */
async function land(query: string | null): Promise<void> {
  const anchor = location.hash.slice(1);
  if (/^changes(:|$)/.test(anchor)) return landOnChanges(anchor);
  if (!anchor && currentView() === 'changes') return showView('all');
  if (!anchorNumbers(anchor)) return;

  const moved = movedAddress(anchor);
  if (moved) return location.replace(moved);

  const elsewhere = otherPageOf(anchor);
  if (elsewhere) return location.replace(elsewhere + location.search + location.hash);

  const target = nearest(anchor);
  if (!target) return;

  reveal(target.querySelector('.unprompted > h2 + .anchor + details') ?? target);
  await bringIntoView(target, 'start');
  if (!query) return;

  const { markMatches } = await import('./search-matches.ts');

  // A turn's own text is its prompt. A fold's line may be cut short, so its body comes first. A hit in the title, the
  // note or a tag leads to the first turn.
  const header = [...document.querySelectorAll('h1, .session-header :is(.team-note, .chips)')];
  const own = target.querySelector(':scope > :is(.prompt, .prose, .panel)');
  const scopes = own && /^t[01]$/.test(anchor) ? [own, ...header, target] : [own, target, ...header];
  let mark: Element | undefined;
  for (const scope of scopes) if (scope) mark ??= await markMatches(scope, query);
  if (!mark) return;

  reveal(mark);
  await bringIntoView(mark, 'center');
}

/** `place` is where the reader left this entry of the history, on a reload or on going back. */
async function arrive(place?: Parameters<typeof restorePlace>[0]): Promise<void> {
  const query = new URLSearchParams(location.search).get('q');
  for (const mark of document.querySelectorAll(':is(h1, .transcript) mark')) mark.replaceWith(...mark.childNodes);

  if (query || !place) await land(query);
  if (place) await restorePlace(place);
}

export function followLinks(): void {
  // A link to where the address already points need fire no event, though its fold may have been closed since.
  document.addEventListener('click', (event) => {
    if ((event.target as Element).closest('a')?.href !== location.href || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    void arrive();
  });

  addEventListener('popstate', ({ state }) => arrive(state?.place));
  void arrive(history.state?.place);
}
