import type { Filters } from '../../../model/filters.ts';
import type { DocumentFacts } from '../../../search/layout.ts';
import { search } from '../../../search/query/search.ts';
import { part } from '../elements.ts';
import { type HitList, startListing } from './listing.ts';
import { element } from './results.ts';
import { forgetIndex, siteIndex } from './site-index.ts';

const typingPause = 120;

interface Host {
  filters(): Filters;
  onQuery(query: string): void;
  /** The first search shows this much of its results, as `Panel.extent` gave it. */
  extent?: number[] | undefined;
  /** A search has shown its results, or more of them. */
  onShown?(): void;
}

export interface Panel {
  searchAgain(): void;
  /** How many hits are shown of each session. */
  extent(): number[];
  /** The documents that match the query, whatever the filters. Undefined where there is no query. */
  matching(): Promise<DocumentFacts[] | undefined>;
}

/** Brings the SearchPanel inside `root` to life. */
export function startPanel(root: HTMLElement, host: Host): Panel {
  const input = part<HTMLInputElement>(root, '[role=search] input');
  const status = part(root, '.search-status');
  const results = part(root, '.search-results');
  const more = part(root, '.search-more');

  let current = new AbortController();
  let searching: ReturnType<typeof search> | undefined;
  let listing: HitList | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  /** The last query's hits stay until the next has one to show. */
  function display(element?: HTMLElement) {
    if (element?.isConnected) return;
    if (results.firstElementChild) results.parentElement?.scrollTo(0, 0);
    results.replaceChildren(element ?? '');
  }

  function setStatus(isBusy: boolean, [message = '', ...notes]: string[]) {
    results.ariaBusy = String(isBusy);
    status.replaceChildren(message, ...notes.flatMap((note) => [' ', element('span', 'search-note', note)]));
    more.hidden = isBusy || !listing?.hasMore();
  }

  async function settle(shown: HitList) {
    const sentences = await shown.status();
    if (shown !== listing) return;

    display(shown.element);
    setStatus(false, sentences);
    host.onShown?.();
  }

  async function run(extent?: number[], mayRetry = true) {
    current.abort();
    const { signal } = (current = new AbortController());
    const query = input.value.trim();

    function onFailure(error: unknown) {
      if (signal.aborted) return;
      forgetIndex();
      if (mayRetry) return void run(extent, false);

      console.error(error);
      listing = undefined;
      display();
      setStatus(false, ['The search index could not be loaded. Check your connection, then reload the page.']);
    }

    listing = searching = undefined;
    host.onQuery(query);
    setStatus(query !== '', query ? ['Searching…'] : []);
    if (!query) return display();

    try {
      const found = await (searching = siteIndex().then((index) => search(index, query, signal)));
      signal.throwIfAborted();

      const onGrown = () => settle(started).catch(onFailure);
      const started = startListing(found, host.filters(), { signal, onShown: display, onGrown, onFailure });
      listing = started;

      more.onclick = () => {
        setStatus(true, ['Searching…']);
        started.showMore().then((first) => onGrown().then(() => first?.focus()), onFailure);
      };
      await (extent ? started.restore(extent) : started.showFirst());
      await settle(started);
    } catch (error) {
      onFailure(error);
    }
  }

  // Pasted text is searched at once, and typed text when the typing pauses.
  input.addEventListener('input', (event) => {
    const isPasted = event instanceof InputEvent && !event.isComposing && (event.data?.length ?? 0) > 1;
    clearTimeout(timer);
    if (isPasted) void run();
    else timer = setTimeout(run, typingPause);
  });

  root.addEventListener('keydown', (event) => moveWithArrows(event, input, root));

  siteIndex().catch(forgetIndex);
  void run(host.extent);

  return {
    searchAgain: () => void run(),
    extent: () => listing?.extent() ?? [],
    matching: async () => (await searching)?.matching(),
  };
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
