import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { runCli } from '../support/cli.ts';
import { temporaryFolder } from '../support/files.ts';
import { servePlainly } from '../support/plain-server.ts';

export { expect };

/**
 * Builds a site once for the calling file and serves it under /team/ai/. `files` fills the site's folder, and
 * `samples` adds the project's own `content/`. The result has `url`, `root` and `out` once the tests run.
 */
export function useSite({ files = {}, samples = false }) {
  const site = {};

  base.beforeAll(async () => {
    site.root = temporaryFolder(files);
    site.out = join(site.root, 'dist');
    if (samples) cpSync(new URL('../../content', import.meta.url), join(site.root, 'content'), { recursive: true });

    const { code, stderr } = await runCli(['build', '--base', '/team/ai/'], { cwd: site.root });
    expect(code, stderr).toBe(0);
    Object.assign(site, await servePlainly(site.out, '/team/ai/'));
  });

  base.afterAll(() => {
    site.close?.();
    rmSync(site.root, { recursive: true, force: true });
  });

  return site;
}

/** Every test fails on a script error, a breach of the content security policy or a request to another host. */
export const test = base.extend({
  context: async ({ context }, use) => {
    const faults = [];
    context.on('weberror', (error) => faults.push(String(error.error())));
    context.on('dialog', (dialog) => faults.push(`A dialog opened: ${dialog.message()}`) && dialog.dismiss());
    context.on('console', (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
    await context.route(
      (url) => url.protocol.startsWith('http') && url.hostname !== '127.0.0.1',
      (route) => faults.push(`Requested ${route.request().url()}`) && route.abort(),
    );

    await use(context);
    expect(faults).toEqual([]);
  },
});

/** The page as it stands passes axe in both themes, and does not scroll sideways on a small phone. */
export async function expectAccessible(page) {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual([]);
  }

  const viewport = page.viewportSize();
  await page.setViewportSize({ width: 360, height: 720 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  await page.setViewportSize(viewport);
}
