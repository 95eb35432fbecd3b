import type { Filters } from '../../../model/filters.ts';
import { matchRanges, parseQuery } from '../../../search/match.ts';
import { tokensWanted } from '../../../search/tokens.ts';
import { part } from '../elements.ts';
import { type Listing, startListing } from './listing.ts';
import { forgetIndex, siteIndex } from './site-index.ts';

const firstPage = 10;
const laterPage = 20;
const typingPause = 120;
const moreLabels = { more: 'Show more', apart: 'Look for the words on separate lines' };

interface Host {
  filters(): Filters;
  onQuery(query: string): void;
}

/** Brings the SearchPanel inside `root` to life, and returns what runs its search again. */
export function startPanel(root: HTMLElement, host: Host): () => void {
  const input = part<HTMLInputElement>(root, '.search-head input');
  const status = part(root, '.search-status');
  const results = part(root, '.search-results');
  const more = part(root, '.search-more');

  let current = new AbortController();
  let listing: Listing | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  /** The last query's hits stay until the next has one to show. */
  function display(element?: HTMLElement) {
    if (element?.isConnected) return;
    if (results.firstElementChild) results.parentElement?.scrollTo(0, 0);
    results.replaceChildren(element ?? '');
  }

  function setBusy(isBusy: boolean, message: string) {
    results.ariaBusy = String(isBusy);
    status.textContent = message;

    const next = isBusy ? undefined : listing?.next();
    more.hidden = !next;
    more.textContent = next ? moreLabels[next] : '';
  }

  async function show(shown: Listing, count: number) {
    const first = await shown.show(count);
    display(shown.element);
    setBusy(false, shown.status());
    return first;
  }

  async function search(mayRetry = true) {
    current.abort();
    const { signal } = (current = new AbortController());
    const query = input.value.trim();
    const terms = parseQuery(query);

    function onFailure(error: unknown) {
      if (signal.aborted) return;
      forgetIndex();
      if (mayRetry) return void search(false);

      console.error(error);
      listing = undefined;
      display();
      setBusy(false, 'The search index could not be loaded. Check your connection, then reload the page.');
    }

    listing = undefined;
    host.onQuery(query);
    setBusy(terms.length > 0, terms.length > 0 ? 'Searching…' : '');
    if (terms.length === 0) return display();

    try {
      const index = await siteIndex();
      signal.throwIfAborted();

      const started = startListing({ index, terms, filters: host.filters(), signal }, query, {
        onShown: display,
        onGrown: () => setBusy(false, started.status()),
        onFailure,
      });
      more.onclick = () => {
        setBusy(true, 'Searching…');
        show(started, laterPage).then(
          (first) => (first ?? [...results.querySelectorAll('a')].at(-1))?.focus(),
          onFailure,
        );
      };
      await show((listing = started), firstPage);
    } catch (error) {
      onFailure(error);
    }
  }

  // Pasted text is searched at once, and typed text when the typing pauses.
  input.addEventListener('input', (event) => {
    const isPasted = event instanceof InputEvent && !event.isComposing && (event.data?.length ?? 0) > 1;
    clearTimeout(timer);
    timer = setTimeout(search, isPasted ? 0 : typingPause);
  });

  root.addEventListener('keydown', (event) => moveWithArrows(event, input, root));

  siteIndex().then(warmUp, forgetIndex);
  void search();
  return () => void search();
}

/** Unicode patterns are slow on first use, which may as well be while the reader types. */
function warmUp(): void {
  for (const text of ['a B', 'é 字', 'a B', 'é 字']) {
    matchRanges(text, text);
    parseQuery(text).forEach(tokensWanted);
  }
}

/** The arrows move real focus through the hits, and typing on a hit goes back to the field. */
function moveWithArrows(event: KeyboardEvent, input: HTMLInputElement, root: HTMLElement): void {
  const stops = [input, ...root.querySelectorAll<HTMLElement>('.search-body :is(a, button):not([hidden])')];
  const at = stops.indexOf(event.target as HTMLElement);
  if (at < 0 || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;

  if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
    event.preventDefault();
    stops[at + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
  } else if (/^([^ /]|Backspace)$/.test(event.key)) {
    input.focus();
  }
}
