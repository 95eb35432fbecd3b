import { anchorNumbers, movedTarget, pageOfAnchor } from '../../../model/anchors.ts';
import { sessionPath } from '../../../model/permalinks.ts';
import { showOnly } from './view.ts';

const settling = { stillFrames: 4, mostFrames: 20 };

/** Opens whatever hides an element. */
function reveal(element: Element): void {
  for (let fold = element.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null) {
    fold.open = true;
  }

  element.closest('.clamped')?.nextElementSibling?.setAttribute('open', '');
  if (element.closest('details, [data-block="notice"]')) showOnly('all');
}

/** On a long page, turns take their true height only once they are near, which can move the target again. */
async function bringIntoView(element: Element, block: ScrollLogicalPosition): Promise<void> {
  element.scrollIntoView({ block });
  if (!element.closest('.long')) return;

  for (let frame = 0, still = 0; frame < settling.mostFrames && still < settling.stillFrames; frame++) {
    const { top } = element.getBoundingClientRect();
    await new Promise(requestAnimationFrame);

    still = Math.abs(element.getBoundingClientRect().top - top) < 1 ? still + 1 : 0;
    if (still === 0) element.scrollIntoView({ block });
  }
}

/** The page of a very long session that holds the anchor, if that is not this one. */
function otherPageOf(anchor: string): string | undefined {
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

/** Goes to the address's anchor, and there to the text that `query` matches. */
async function land(query: string | null): Promise<void> {
  const anchor = location.hash.slice(1);
  if (!anchorNumbers(anchor)) return;

  const moved = movedAddress(anchor);
  if (moved) return location.replace(moved);

  const elsewhere = otherPageOf(anchor);
  if (elsewhere) return location.replace(elsewhere + location.search + location.hash);

  const target = nearest(anchor);
  if (!target) return;

  reveal(target);
  await bringIntoView(target, 'start');
  if (!query) return;

  const { markMatches } = await import('./marks.ts');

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

export function followLinks(): void {
  const arrive = () => {
    for (const mark of document.querySelectorAll(':is(.session-header, .transcript) mark'))
      mark.replaceWith(...mark.childNodes);
    void land(new URLSearchParams(location.search).get('q'));
  };

  // A link to where the address already points fires no event, though its fold may have been closed since.
  document.addEventListener('click', ({ target }) => {
    if ((target as Element).closest('a')?.href === location.href) arrive();
  });

  addEventListener('hashchange', arrive);
  arrive();
}
