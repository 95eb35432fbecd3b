// Decrypts whatever the pages of an encrypted site fetch.
import {
  decryptFile,
  encryptedPathOf,
  findEmbeddedPage,
  type PlainFile,
  type SiteKeys,
} from '../../encryption/cipher.ts';
import { lockChannel } from './channel.ts';
import { loadKeys } from './key-store.ts';

// TypeScript's library for workers cannot be loaded beside the one for pages.
interface WorkerEvent {
  request: Request;
  preloadResponse?: Promise<Response | undefined>;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}

declare const self: {
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void;
};

const scope = new URL(self.registration.scope);
const base = scope.pathname;

let keys: Promise<SiteKeys | undefined> | undefined;

/** Scripts and styles, which are named by their content and wanted by every page. */
const assets = new Map<string, Blob>();

lockChannel(base).addEventListener('message', () => {
  keys = undefined;
  assets.clear();
});

self.addEventListener('install', () => void self.skipWaiting());
self.addEventListener('activate', (event) =>
  event.waitUntil(Promise.resolve(self.registration.navigationPreload?.enable())),
);

self.addEventListener('fetch', (event) => {
  const { method, mode, url } = event.request;
  const address = new URL(url);
  if (method !== 'GET' || address.origin !== scope.origin || !address.pathname.startsWith(base)) return;

  const path = decodePath(address.pathname.slice(base.length));
  if (mode !== 'navigate' && /^lock[/-]/.test(path)) return;

  // Each page starts from the stored keys, which another tab may have changed.
  if (mode === 'navigate' || !keys) keys = loadKeys(base).catch(() => undefined);
  event.respondWith(answer(event, path, keys));
});

function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

async function answer(event: WorkerEvent, path: string, loading: Promise<SiteKeys | undefined>): Promise<Response> {
  const { request } = event;
  const siteKeys = await loading;
  const mayBeFile = !/(^|\/|\.html)$/.test(path);

  const file = siteKeys && mayBeFile ? await fetchFile(siteKeys, path, request) : undefined;
  if (file) return file;

  const response = (await event.preloadResponse) ?? (await fetch(request));
  const page = await decryptPage(siteKeys, response);
  if (page) return page;

  // The browser may have kept a copy from before the password changed.
  const fresh = siteKeys && (await fetch(request.url, { cache: 'reload', redirect: request.redirect }));
  const retried = fresh && (await decryptPage(siteKeys, fresh));
  return retried ?? (request.mode === 'navigate' ? (fresh ?? response) : new Response(null, { status: 403 }));
}

/** Undefined if the site has no such file. */
async function fetchFile(siteKeys: SiteKeys, path: string, request: Request): Promise<Response | undefined> {
  const kept = assets.get(path);
  if (kept) return new Response(kept);

  // A query asks for a version, so it must reach the browser's cache too.
  const address = base + (await encryptedPathOf(siteKeys, path)) + new URL(request.url).search;
  const response = await fetch(address, { cache: request.cache });
  const file = response.ok && (await decryptFile(siteKeys, path, new Uint8Array(await response.arrayBuffer())));
  if (!file) return undefined;
  if (!/^assets\/.+\.(js|css)$/.test(path)) return plainResponse(file, response);

  const blob = await plainResponse(file, response).blob();
  assets.set(path, blob);
  return new Response(blob);
}

/** What is not an encrypted page, such as a redirect or `robots.txt`, passes as it is. Undefined if the keys do not fit. */
async function decryptPage(siteKeys: SiteKeys | undefined, response: Response): Promise<Response | undefined> {
  if (!response.headers.get('content-type')?.startsWith('text/html')) return response;

  const page = findEmbeddedPage(await response.clone().text());
  if (!page) return response;

  const file = siteKeys && (await decryptFile(siteKeys, page.path, fromBase64(page.base64)));
  return file && plainResponse(file, response);
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** It keeps the host's status and security headers. */
function plainResponse({ type, isCompressed, body }: PlainFile, { status, headers: given }: Response): Response {
  const headers = new Headers(given);
  for (const name of ['content-length', 'content-encoding', 'etag', 'last-modified']) headers.delete(name);
  headers.set('content-type', type);
  headers.set('cache-control', 'no-store');

  const content = isCompressed ? new Response(body).body?.pipeThrough(new DecompressionStream('gzip')) : body;
  return new Response(content, { status, headers });
}
