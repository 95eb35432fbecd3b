/** Tells a site's open tabs and its service worker that it has been locked. */
export const lockChannel = (base: string) => new BroadcastChannel(`threadpress-lock ${base}`);

/** On an encrypted site, a page does not outlast the lock: neither in another tab nor in the back-forward cache. */
export function closeOnLock(): void {
  const base = document.querySelector<HTMLElement>('[data-lock]')?.dataset.lock;
  if (base === undefined) return;

  lockChannel(base).addEventListener('message', () => location.reload());
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
}
