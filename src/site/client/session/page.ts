import '../export/menu.ts';
import { copy } from './copy.ts';
import { followLinks } from './landing.ts';
import { followListings } from './listings.ts';
import { followScroll, step } from './outline.ts';
import { setFolds, showOnly, toggleConversation } from './view.ts';

const help = document.querySelector<HTMLDialogElement>('#shortcuts');

const shortcuts: Record<string, () => void> = {
  j: () => step(1),
  k: () => step(-1),
  c: toggleConversation,
  e: () => setFolds(true),
  E: () => setFolds(false),
  '?': () => help?.showModal(),
};

document.addEventListener('keydown', (event) => {
  const isTyping = (event.target as Element).closest('input, textarea, select, dialog');
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  shortcuts[event.key]?.();
});

document.addEventListener('click', ({ target }) => {
  if (target === help) help?.close();

  const button = (target as Element).closest<HTMLElement>('.session-actions button');
  if (!button) return;

  const { view, key, copyText, copyLink } = button.dataset;
  if (view) showOnly(view);
  if (key) shortcuts[key]?.();
  if (copyText) void copy(button, copyText);
  if (copyLink) void copy(button, new URL(copyLink, location.href).href);
});

followListings();
followLinks();
followScroll();
