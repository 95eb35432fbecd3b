// Installs the packed file into a plain Astro site and a Starlight site, as docs/astro.md says, and opens the result.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { chromium, expect } from '@playwright/test';
import { chromiumPath } from '../../scripts/chromium.js';
import { removeTemporaryFolders, temporaryFolder } from '../support/files.ts';
import { servePlainly } from '../support/plain-server.ts';

const repository = join(import.meta.dirname, '../..');
const { dependencies } = JSON.parse(readFileSync(join(repository, 'package.json'), 'utf8'));
const env = { ...process.env, ASTRO_TELEMETRY_DISABLED: '1' };
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

const sessionsCollection = 'sessions: defineCollection({ loader: sessionsLoader(), schema: sessionsSchema() })';
const imports = `import { defineCollection } from 'astro:content';
import { sessionsLoader, sessionsSchema } from 'threadpress/loader';`;

const guide = `---
title: Guide
---
import { Session } from 'threadpress/components';

<p id="own">The quince harvest.</p>

<Session id="7c1e4b52" turns="2" />
`;

const hosts = {
  'a plain Astro site': {
    packages: [`@astrojs/mdx@${dependencies['@astrojs/mdx']}`],
    files: {
      'astro.config.mjs': `import mdx from '@astrojs/mdx';
import threadpress from 'threadpress';
export default { base: '/docs/', integrations: [mdx(), threadpress({ prefix: '/sessions', sources: ['transcripts'] })] };`,
      'src/content.config.ts': `${imports}\nexport const collections = { ${sessionsCollection} };`,
      'src/Page.astro': `<html lang="en"><head><meta charset="utf-8" /></head><body><slot /></body></html>
<style is:global>p, pre, summary { margin: 3rem; font: 20px serif; }</style>`,
      'src/pages/index.astro': '<h1>Home</h1>',
      'src/pages/guide.mdx': guide.replace('title: Guide', 'layout: ../Page.astro'),
    },
    ownFont: /^serif$/,
  },

  'a Starlight site': {
    packages: ['@astrojs/starlight@0.43'],
    files: {
      'astro.config.mjs': `import starlight from '@astrojs/starlight';
import threadpress from 'threadpress';
export default {
  base: '/docs/',
  integrations: [starlight({ title: 'Docs' }), threadpress({ prefix: '/sessions', sources: ['transcripts'] })],
};`,
      'src/content.config.ts': `${imports}
import { docsLoader } from '@astrojs/starlight/loaders';
import { docsSchema } from '@astrojs/starlight/schema';
export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }), ${sessionsCollection} };`,
      'src/content/docs/index.md': '---\ntitle: Home\n---\n',
      'src/content/docs/guide.mdx': guide,
    },
    ownFont: /Noto Sans/,
    async checkOwnSearch(page) {
      await page.getByRole('button', { name: 'Search' }).click();
      await page.getByRole('dialog').getByRole('textbox').or(page.getByRole('searchbox')).fill('quince');
      await expect(page.getByRole('dialog').getByRole('link', { name: 'Guide' }).first()).toBeVisible({
        timeout: 30_000,
      });
    },
  },
};

let packed, browser;

before(async () => {
  const folder = temporaryFolder();
  run(repository, 'npm', 'pack', '--pack-destination', folder);
  packed = join(folder, readdirSync(folder)[0]);
  browser = await chromium.launch({ executablePath: chromiumPath() });
});

after(async () => {
  await browser.close();
  removeTemporaryFolders();
});

for (const [name, { packages, files, ownFont, checkOwnSearch }] of Object.entries(hosts)) {
  test(`${name} keeps its pages, styles and search, and gains sessions and embeds`, async (context) => {
    const root = temporaryFolder({ ...files, 'package.json': '{ "type": "module" }' });
    cpSync(join(repository, 'content/samples'), join(root, 'transcripts'), { recursive: true });
    run(root, 'npm', 'install', '--no-audit', '--no-fund', `astro@${dependencies.astro}`, ...packages, packed);
    run(root, join(root, 'node_modules/.bin/astro'), 'build');

    const { url, close } = await servePlainly(join(root, 'dist'), '/docs/');
    context.after(close);
    const page = await browser.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));

    await page.goto(url);
    await expect(page.locator('h1')).toHaveText('Home');

    await page.goto(`${url}guide/`);
    await expect(page.locator('#own')).toHaveCSS('font-family', ownFont);
    await expect(page.locator('.embed')).toHaveCSS('border-top-width', '1px');
    await expect(page.locator('.embed .prompt p').first()).toHaveCSS('margin-left', '0px');
    await checkOwnSearch?.(page);

    await page.goto(`${url}guide/`);
    await page.locator('.embed figcaption a').click();
    await expect(page).toHaveURL(/\/docs\/sessions\/s\/7c1e4b52[^/]+\/#t2$/);
    await expect(page.locator('.top-bar')).toHaveCSS('position', 'sticky');

    await page.goto(`${url}sessions/search/?q=checkout`);
    await expect(page.locator('a[data-search-result]').first()).toHaveAttribute('href', /^\/docs\/sessions\/s\//, {
      timeout: 30_000,
    });
    assert.deepEqual(faults, []);
  });
}
