// The three views of a session: all of it, the conversation only, and its changes.
import { watchListings } from './listings.ts';

const transcript = document.querySelector<HTMLElement>('.transcript');
const changesButton = document.querySelector<HTMLElement>('[data-view=changes]');
const changes = Object.assign(document.createElement('section'), { className: 'changes', ariaLabel: 'Changes' });
let loading: Promise<void> | undefined;

export const currentView = () => transcript?.dataset.show ?? 'all';

/** The element that holds the current view. */
export const viewElement = () => (currentView() === 'changes' ? changes : transcript);

async function loadChanges(): Promise<void> {
  const say = (role: string, textContent: string) =>
    changes.replaceChildren(Object.assign(document.createElement('p'), { className: 'muted', role, textContent }));

  transcript?.after(changes);
  say('status', 'Loading the changes…');

  try {
    const { changesHtml } = await import('./changes.ts');
    changes.innerHTML = await changesHtml({ ...changesButton?.dataset });
    watchListings(changes);
  } catch {
    say('alert', 'The changes could not be loaded. Reload the page.');
    loading = undefined;
  }
}

/** The view changes at once. The promise is for its content. */
export async function showView(view: string): Promise<void> {
  if (!transcript || view === currentView() || (view === 'changes' && !changesButton)) return loading;

  transcript.dataset.show = view;
  transcript.closest('main')?.classList.toggle('shows-changes', view === 'changes');
  for (const button of document.querySelectorAll<HTMLElement>('[data-view]')) {
    button.ariaPressed = String(button.dataset.view === view);
  }

  if (view === 'changes') await (loading ??= loadChanges());
}

/** For the reader's own choice. Changes has an address, so going there or back adds an entry to the history. */
export function chooseView(view: string): void {
  const wasChanges = currentView() === 'changes';
  const isChanges = view === 'changes' && changesButton !== null;
  if (isChanges !== wasChanges) history.pushState(null, '', location.pathname + (isChanges ? '#changes' : ''));

  void showView(view);
  if (isChanges !== wasChanges) scrollTo({ top: 0 });
}

export function toggleView(view: string): void {
  chooseView(currentView() === view ? 'all' : view);
}

export function setFolds(open: boolean): void {
  if (open && currentView() === 'conversation') void showView('all');
  for (const fold of viewElement()?.querySelectorAll('details') ?? []) fold.open = open;
}
