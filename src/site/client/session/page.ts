import '../layout.ts';
import '../export/menu.ts';
import { copy } from './copy.ts';
import { followLinks } from './landing.ts';
import { followListings } from './listings.ts';
import { focusOutline, followScroll, step } from './outline.ts';
import { rememberPlace, savePlace } from './place.ts';
import { chooseView, setFolds, toggleView } from './view.ts';

const help = document.querySelector<HTMLDialogElement>('#shortcuts');

const shortcuts: Record<string, () => void> = {
  j: () => step(1),
  k: () => step(-1),
  c: () => toggleView('conversation'),
  d() {
    savePlace();
    toggleView('changes');
  },
  o: () => focusOutline(),
  e: () => setFolds(true),
  E: () => setFolds(false),
  '?': () => help?.showModal(),
};

document.addEventListener('keydown', (event) => {
  const isTyping = (event.target as Element).closest('input, textarea, select, dialog');
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  shortcuts[event.key]?.();
});

document.addEventListener('click', (event) => {
  const { target } = event;
  if (target === help) help?.close();

  if ((target as Element).closest('a[href="#commits"]')) {
    event.preventDefault();
    focusOutline('#commits a');
  }

  const button = (target as Element).closest<HTMLElement>('.session-actions button');
  if (!button) return;

  const { view, key, copyText, copyLink } = button.dataset;
  if (view) chooseView(view);
  if (key) shortcuts[key]?.();
  if (copyText) void copy(button, copyText);
  if (copyLink) void copy(button, new URL(copyLink, location.href).href);
});

followListings();
rememberPlace();
followLinks();
followScroll();
