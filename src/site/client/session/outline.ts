import { whenIdle } from '../elements.ts';
import { otherPageOf } from './landing.ts';
import { lastAbove, restingLine } from './place.ts';
import { currentView, viewElement } from './view.ts';

const outline = document.getElementById('outline');

/** The view's turns or files, without a turn that began on an earlier page. */
function sections(): HTMLElement[] {
  const all = [...(viewElement()?.querySelectorAll<HTMLElement>(':scope > [id]') ?? [])];
  return all[0]?.matches('.turn') && otherPageOf(all[0].id) ? all.slice(1) : all;
}

const isAtEnd = () => scrollY + innerHeight >= document.documentElement.scrollHeight - 2;

// The last sections may be too short to scroll to the top, so one that was asked for counts for as long as it is in view.
function askedSection(among: HTMLElement[]): number {
  const section = among.find((element) => element.matches(':target'));
  const top = section?.getBoundingClientRect().top ?? -1;
  return section && isAtEnd() && top >= 0 && top < innerHeight ? among.indexOf(section) : -1;
}

/** Moves to the next turn or file, or back to the start of this one and then to the one before. */
export function step(direction: 1 | -1): void {
  const among = sections().filter((section) => !section.matches('.unprompted'));
  const asked = askedSection(among);
  const beside = direction > 0 ? lastAbove(among, restingLine() + 4) + 1 : lastAbove(among, restingLine() - 4);
  const section = among[asked === -1 ? beside : asked + direction];
  if (section) return location.replace(`#${encodeURI(section.id)}`);

  const page = document.querySelector<HTMLAnchorElement>(`.pager [rel=${direction > 0 ? 'next' : 'prev'}]`);
  if (page && currentView() !== 'changes') location.assign(page.href + (direction > 0 ? '' : `#${page.dataset.last}`));
}

/** The outline's link for the turn or file that is being read. */
function currentLink(): HTMLElement | undefined {
  const among = sections();
  const reading = lastAbove(among, scrollY > 0 && isAtEnd() ? innerHeight : restingLine() + 80);
  const id = (among[askedSection(among)] ?? among[Math.max(0, reading)] ?? viewElement()?.firstElementChild)?.id ?? '';
  const links = (selector: string) => [...(outline?.querySelectorAll<HTMLElement>(selector) ?? [])];

  return currentView() === 'changes'
    ? links('.path').find(({ title }) => id === `changes:${title}`)
    : links('[data-number]').findLast(({ dataset }) => Number(dataset.number) <= Number(id.slice(1)));
}

/** Not with scrollIntoView, which would move the page too. */
function scrollOutlineTo(element: Element | null | undefined): void {
  const scroller = outline?.matches(':popover-open') ? outline : element?.closest('ol, ul');
  if (!element || !scroller) return;

  const offset = element.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  scroller.scrollBy({ top: offset - scroller.clientHeight / 2 });
}

function showCurrent(): void {
  const link = currentLink();
  if (!link || link.ariaCurrent) return;

  outline?.querySelector('[aria-current]')?.removeAttribute('aria-current');
  link.ariaCurrent = 'location';
  if (!outline?.matches(':hover')) scrollOutlineTo(link);
}

/** Opens the outline if it is behind its button, and moves the focus to one of its links. */
export function focusOutline(selector = '[aria-current]'): void {
  if (!outline?.checkVisibility()) outline?.showPopover();

  const link = outline?.querySelector<HTMLElement>(selector) ?? outline?.querySelector('a');
  link?.focus({ preventScroll: true });
  scrollOutlineTo(link);
}

export function followScroll(): void {
  if (!outline) return;

  outline.addEventListener('click', ({ target }) => {
    const link = (target as Element).closest('a');
    if (link) outline.hidePopover();
    if (!link?.matches('.path')) return;

    // A file leads to its first edit in the transcript, and to its diff in the Changes view.
    link.dataset.edit ??= link.href;
    link.href = currentView() === 'changes' ? `#changes:${encodeURI(link.title)}` : link.dataset.edit;
  });

  outline.addEventListener('toggle', () => {
    if (!outline.querySelector(':focus')) scrollOutlineTo(outline.querySelector('[aria-current]'));
  });

  addEventListener('scroll', showCurrent, { passive: true });
  addEventListener('hashchange', showCurrent);
  whenIdle(showCurrent);
}
