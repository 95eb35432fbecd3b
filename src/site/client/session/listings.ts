import { whenIdle } from '../elements.ts';
import { copy } from './copy.ts';
import { highlight } from './highlight.ts';

// Code gets its colours and its button as it nears the screen, so a long page pays only for what is read.
const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      nearing.unobserve(target);
      void highlight(target as HTMLElement);
      addCopyButton(target.closest('.code'));
    }
  },
  { rootMargin: '600px' },
);

export function watchListings(root: ParentNode): void {
  for (const code of root.querySelectorAll('.code code')) {
    if (!code.closest('details:not([open])')) nearing.observe(code);
  }
}

function addCopyButton(listing: Element | null): void {
  if (!listing || listing.querySelector('.copy')) return;

  const button = Object.assign(document.createElement('button'), { className: 'button copy', ariaLabel: 'Copy code' });
  button.dataset.icon = 'copy';
  button.onclick = () => copy(button, wholeText(listing));

  listing.append(button);
}

// Many long bodies share an overflow page, and a reader who wants one often wants the next.
let lastPage: { address: string; page: Promise<Document> } | undefined;

export function fetchPage(address: string): Promise<Document> {
  if (lastPage?.address !== address) {
    const parse = async (response: Response) => new DOMParser().parseFromString(await response.text(), 'text/html');
    lastPage = { address, page: fetch(address).then(parse) };
    lastPage.page.catch(() => (lastPage = undefined));
  }

  return lastPage.page;
}

const restLink = '.more[href*="/parts/rest/"]';

/** Adds the next part of a long body to its listing. False if there is none, or it cannot be fetched. */
export async function loadRest(listing: Element): Promise<boolean> {
  const link = listing.querySelector<HTMLAnchorElement>(restLink);
  if (!link) return false;

  link.ariaBusy = 'true';
  const page = await fetchPage(link.pathname).catch(() => undefined);
  const rest = page?.getElementById(link.hash.slice(1))?.cloneNode(true) as Element | undefined;
  const code = rest?.querySelector('code');
  link.ariaBusy = null;

  if (!code) {
    lastPage = undefined;
    link.ariaLive = 'polite';
    link.textContent = 'The rest could not be loaded. Try again';
  }
  if (!code || !link.isConnected) return Boolean(code);

  listing.querySelector('pre')?.append(code);
  link.replaceWith(rest?.querySelector('.more') ?? '');
  nearing.observe(code);
  return true;
}

/** Fails rather than give only the head of a long body. */
export async function wholeText(listing: Element): Promise<string> {
  while (await loadRest(listing));

  const text = listing.querySelector('pre')?.textContent ?? '';
  const link = listing.querySelector<HTMLAnchorElement>('.more');
  if (link?.matches(restLink)) throw new Error('The rest could not be loaded.');
  return link ? (await import('./embedded-code.ts')).textFromSession(link, text) : text;
}

/** Colours and copy buttons for the page's code, and the rest of a long body in place. */
export function followListings(): void {
  document.addEventListener('click', async (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>(restLink);
    const listing = link?.parentElement;
    if (!listing || event.ctrlKey || event.metaKey || event.shiftKey) return;

    event.preventDefault();
    if (await loadRest(listing)) listing.querySelector('pre')?.focus({ preventScroll: true });
  });

  document.addEventListener('toggle', ({ target }) => watchListings(target as Element), { capture: true });
  whenIdle(() => watchListings(document));
}
