// The unlock form. It stands in for every page until the service worker can decrypt that page.
import { checkValueOf, deriveKeys, type KeyParameters, lockPaths } from '../../encryption/cipher.ts';
import { part } from '../elements.ts';
import { forgetKeys, loadKeys, saveKeys } from './key-store.ts';

const base = document.currentScript?.dataset.base ?? '/';
const form = part<HTMLFormElement>(document, 'form');
const field = part<HTMLInputElement>(form, 'input');
const message = part(form, '#message');
const isLockPage = /^lock(\/|$)/.test(location.pathname.slice(base.length));

/** Set while the page is being loaded again, so that one that stays locked does not do so for ever. */
const retryMark = 'threadpress-unlocking';
const retryPeriod = 10_000;
const mostRetries = 3;

function ask(text = ''): void {
  form.hidden = false;
  message.textContent = text;
  field.focus();
  field.select();
}

async function fetchParameters(): Promise<KeyParameters> {
  const response = await fetch(`${base}${lockPaths.parameters}?${Date.now()}`, { cache: 'no-store' });
  if (!response.ok) throw new Error(`The host answered ${response.status}.`);
  return response.json();
}

async function openPage(): Promise<void> {
  await navigator.serviceWorker.register(base + lockPaths.worker, { scope: base, updateViaCache: 'none' });
  await navigator.serviceWorker.ready;
  field.value = '';

  // A reload would restore this form's scroll position in place of going to the anchor.
  const address = isLockPage ? base : location.href;
  history.replaceState(null, '', `${base}lock/`);
  location.replace(address);
}

/** After a forced reload, which bypasses the worker, the stored keys still hold. */
async function resume(): Promise<void> {
  const keys = await loadKeys(base);
  if (!keys) return ask();
  if ((await checkValueOf(keys)) !== (await fetchParameters()).check) return ask('The password has changed.');

  const earlier = (sessionStorage.getItem(retryMark) ?? '')
    .split(' ')
    .filter((time) => Date.now() - Number(time) < retryPeriod);
  if (earlier.length >= mostRetries)
    return ask('This page cannot be decrypted. The site may be updating: try again in a minute.');

  sessionStorage.setItem(retryMark, [...earlier, Date.now()].join(' '));
  await openPage();
}

async function unlock(): Promise<void> {
  message.textContent = 'Unlocking…';
  const parameters = await fetchParameters();
  const keys = await deriveKeys(field.value, parameters);
  if ((await checkValueOf(keys)) !== parameters.check) return ask('That is not the password.');

  await saveKeys(base, keys);
  await openPage();
}

const explain = (error: unknown) => ask(`The site cannot be unlocked. ${error instanceof Error ? error.message : ''}`);

form.addEventListener('submit', (event) => {
  event.preventDefault();
  unlock().catch(explain);
});

if (!isSecureContext || !('serviceWorker' in navigator)) {
  field.disabled = true;
  ask(
    isSecureContext
      ? 'This browser window has no service workers. Try one that is not private.'
      : 'This site opens only over HTTPS.',
  );
} else (isLockPage ? forgetKeys(base).then(() => ask()) : resume()).catch(explain);
