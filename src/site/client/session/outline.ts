const turns = [...document.querySelectorAll<HTMLElement>('.turn')];
const outline = document.getElementById('outline');

/** Where a turn's top comes to rest when a link leads to it. */
const restingLine = () => parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;

/** The index of the last turn that starts above a height in the window, or -1. */
function turnAbove(height: number): number {
  let [low, high] = [0, turns.length];

  while (low < high) {
    const middle = (low + high) >> 1;
    if ((turns[middle]?.getBoundingClientRect().top ?? 0) <= height) low = middle + 1;
    else high = middle;
  }

  return low - 1;
}

// The last turns may be too short to scroll to the top, so one that was asked for counts for as long as it is in view.
function askedTurn(): number {
  const turn = document.querySelector<HTMLElement>('.turn:target');
  const top = turn?.getBoundingClientRect().top ?? -1;
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  return turn && atEnd && top >= 0 && top < innerHeight ? turns.indexOf(turn) : -1;
}

/** Moves to the next turn, or back to the start of this one and then to the one before. */
export function step(direction: 1 | -1): void {
  const asked = askedTurn();
  const beside = direction > 0 ? turnAbove(restingLine() + 4) + 1 : turnAbove(restingLine() - 4);
  const turn = turns[asked === -1 ? beside : asked + direction];

  if (turn) location.replace(`#${turn.id}`);
  else document.querySelector<HTMLElement>(`.pager [rel=${direction > 0 ? 'next' : 'prev'}]`)?.click();
}

function markCurrent(): void {
  const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  const reading = turnAbove(atEnd ? innerHeight : restingLine() + 80);
  const turn = turns[askedTurn()] ?? turns[Math.max(0, reading)];
  const link = outline?.querySelector<HTMLElement>(`.prompts [href="#${turn?.id}"]`);
  if (!link || link.ariaCurrent) return;

  outline?.querySelector('[aria-current]')?.removeAttribute('aria-current');
  link.ariaCurrent = 'location';

  // Not scrollIntoView, which would move the page too.
  const list = link.closest('ol');
  list?.scrollTo({ top: link.offsetTop - list.clientHeight / 2 });
}

export function followScroll(): void {
  if (!outline) return;

  outline.addEventListener('click', ({ target }) => (target as Element).closest('a') && outline.hidePopover());
  addEventListener('scroll', markCurrent, { passive: true });
  addEventListener('hashchange', markCurrent);
  requestAnimationFrame(markCurrent);
}
