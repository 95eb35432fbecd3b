// Keeps the reading place in the history. A browser would restore a scroll position, which means nothing on a page
// whose folds have closed and whose turns have only estimated heights.
import { currentView, showView, viewElement } from './view.ts';

/** It holds no transcript text, since browsers write their history to disk. */
interface ReadingPosition {
  view: string;
  /** The positions of the open folds among all of the view's folds. */
  openFolds: number[];
  /** The position of what is being read among the view's elements with an id, or -1 above the first. */
  reading: number;
  /** How far its top is from the window's. */
  top: number;
}

const settling = { stillFrames: 4, mostFrames: 30 };
const savingDelay = 150;
let timer: ReturnType<typeof setTimeout> | undefined;
let isRestoring = false;
/** Counts the requests to scroll, the reader's own included. Only the latest holds. */
let requests = 0;

const within = <Found extends Element>(selector: string) => [
  ...(viewElement()?.querySelectorAll<Found>(selector) ?? []),
];

/** Where a turn's top comes to rest when a link leads to it. */
export const restingLine = () => parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;

/** The index of the last of some elements that starts above a height in the window, or -1. */
export function lastAbove(elements: Element[], height: number): number {
  let [low, high] = [0, elements.length];

  while (low < high) {
    const middle = (low + high) >> 1;
    if ((elements[middle]?.getBoundingClientRect().top ?? 0) <= height) low = middle + 1;
    else high = middle;
  }

  return low - 1;
}

/** Scrolls until the element stays put: turns take their true height only once they are near, which can move it again. */
export async function settle(element: Element, scroll: () => void): Promise<void> {
  const request = ++requests;
  scroll();
  if (!element.closest('.long, .changes')) return;

  for (let frame = 0, still = 0; frame < settling.mostFrames && still < settling.stillFrames; frame++) {
    const { top } = element.getBoundingClientRect();
    await new Promise(requestAnimationFrame);
    if (request !== requests) return;

    const drifted = element.getBoundingClientRect().top;
    scroll();
    const moves = [drifted, element.getBoundingClientRect().top].map((now) => Math.abs(now - top));
    still = Math.max(...moves) < 1 ? still + 1 : 0;
  }
}

export function savePlace(): void {
  clearTimeout(timer);
  if (isRestoring) return;

  const sections = within(':scope > [id]');
  const section = sections[lastAbove(sections, restingLine())];
  const blocks = [...(section?.querySelectorAll('[id]') ?? [])].filter((block) => block.checkVisibility());
  const element = blocks[lastAbove(blocks, restingLine())] ?? section;

  const place: ReadingPosition = {
    view: currentView(),
    openFolds: within<HTMLDetailsElement>('details').flatMap(({ open }, index) => (open ? index : [])),
    reading: element ? within('[id]').indexOf(element) : -1,
    top: (element ?? document.documentElement).getBoundingClientRect().top,
  };
  history.replaceState({ ...history.state, place }, '');
}

export async function restorePlace({ view, openFolds, reading, top }: ReadingPosition): Promise<void> {
  isRestoring = true;
  await showView(view);

  const open = new Set(openFolds);
  for (const [index, fold] of within<HTMLDetailsElement>('details').entries()) fold.open = open.has(index);

  const element = within('[id]')[reading] ?? document.documentElement;
  const scrollTopTo = (height: number) =>
    settle(element, () => scrollBy(0, element.getBoundingClientRect().top - height));

  // A long block takes its true height only once its start has been on the screen.
  const request = requests + 1;
  await scrollTopTo(Math.max(0, top));
  if (requests === request) await scrollTopTo(top);
  isRestoring = false;
}

export function rememberPlace(): void {
  const saveSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(savePlace, savingDelay);
  };

  history.scrollRestoration = 'manual';
  addEventListener('scroll', saveSoon, { passive: true });
  addEventListener('toggle', saveSoon, { capture: true });
  addEventListener('click', savePlace, { capture: true });
  addEventListener('beforeunload', savePlace);
  for (const type of ['wheel', 'touchmove', 'pointerdown']) addEventListener(type, () => requests++, { passive: true });
  addEventListener('popstate', () => clearTimeout(timer));
}
