import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { contentTypeOf } from '../../tests/support/plain-server.ts';
import { chromiumPath } from '../chromium.js';

/** Serves sites as a host would, with text compressed, and calls `use` with a way to open pages in fresh profiles. */
export async function withBrowser(use) {
  const bodies = new Map();
  let out;
  let sent = 0;

  const server = createServer((request, response) => {
    const path = join(out, new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html'));
    if (!existsSync(path)) return response.writeHead(404).end();

    const isText = /\.(html|css|js|json|svg)$/.test(path);
    if (!bodies.has(path)) bodies.set(path, isText ? gzipSync(readFileSync(path)) : readFileSync(path));
    sent += bodies.get(path).length;
    response
      .writeHead(200, { 'content-type': contentTypeOf(path), ...(isText && { 'content-encoding': 'gzip' }) })
      .end(bodies.get(path));
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const browser = await chromium.launch({ executablePath: chromiumPath() });

  /** The first visit only fills the server's own cache. A site's `enter` runs before its page is opened. */
  async function visit(site, path, act) {
    out = site.out;
    let result;
    for (let round = 0; round < 2; round++) {
      const context = await browser.newContext();
      const page = await context.newPage();
      // A new profile starts processes of its own, which would compete with the page for the cores.
      await page.waitForTimeout(1000);
      await site.enter?.(page, url);
      sent = 0;
      await page.goto(url + path, { timeout: 300_000 });
      result = { ...(await act(page)), kilobytes: sent / 1000 };
      await context.close();
    }
    return result;
  }

  try {
    return await use(visit);
  } finally {
    await browser.close();
    server.close();
  }
}

/** Milliseconds from pasting into a field until the page changes to hold `count` matches of `selector`. */
export async function timePasting(page, { field, text, selector, count }) {
  await page.waitForLoadState('networkidle');

  return page
    .locator(field)
    .first()
    .evaluate(
      (input, { text, selector, count }) =>
        new Promise((resolve, reject) => {
          const start = performance.now();
          new MutationObserver(() => {
            if (document.querySelectorAll(selector).length >= count) resolve(performance.now() - start);
          }).observe(document.body, { childList: true, subtree: true });
          setTimeout(() => reject(new Error(`Fewer than ${count} results for ${text}`)), 60_000);

          input.value = text;
          input.dispatchEvent(new InputEvent('input', { data: text, inputType: 'insertFromPaste', bubbles: true }));
        }),
      { text, selector, count },
    );
}

/** On the search page, until ten hits are shown. */
export function timeSearch(page, text) {
  return timePasting(page, { field: 'main input[type=search]', text, selector: 'a[data-search-result]', count: 10 });
}

/** The sites take turns at each query. The bytes include the search page itself. */
export async function measureSearches(visit, sites, queries, table) {
  for (const query of queries) {
    for (const site of sites) {
      const act = async (page) => ({ milliseconds: await timeSearch(page, query) });
      const { milliseconds, kilobytes } = await visit(site, 'search/', act);
      table.add('Search: query to ten hits (ms)', site.name, milliseconds);
      table.add('Search: transferred (KB)', site.name, kilobytes);
    }
  }
}

/** From navigation to the first frame after the load event. */
export function measurePage(visit, site, path) {
  return visit(site, path, (page) =>
    page.evaluate(async () => {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const milliseconds = performance.now();

      let nodes = 0;
      for (const walker = document.createTreeWalker(document); walker.nextNode();) nodes++;
      return { milliseconds, nodes };
    }),
  );
}
