import { readFileSync } from 'node:fs';
import { reply, shell } from '../render/support.ts';
import { chat, contentOf } from '../site/support.ts';
import { pixel } from './session-fixtures.ts';
import { expect, expectAccessible, test, useSite } from './support.ts';

const samplePath = 'content/pages/a-flaky-test-is-a-bug-report.mdx';

const guide = `---
title: How we deploy
description: A zeppelin of a process.
date: 2026-04-24
---

## Steps

Run it with --force, then read [the insights](/insights/). ![A dot](./dot.png) ![Another](/dot.png)

\`\`\`ts
const ready: boolean = 1 < 2;
\`\`\`

| Step | Minutes |
| ---- | ------: |
| Push | 3 |

- [x] Written

## Evidence

<Session id="deploy" turns="2-3" />
`;

test.describe("with the team's own sessions", () => {
  const turns = [1, 2, 3, 4].map((number) => [`Question ${number}`, shell('make', `made ${number}`), reply('Done.')]);

  const site = useSite({
    files: {
      ...contentOf(chat('deploy-1', { turns })),
      [samplePath]: readFileSync(new URL(`../../${samplePath}`, import.meta.url)),
      'content/pages/guides/How We Deploy.mdx': guide,
      'content/pages/guides/dot.png': Buffer.from(pixel, 'base64'),
      'content/pages/日本語.mdx': '\ufeff---\r\ntitle: 手引き\r\n---\r\n\r\n本文です。\r\n',
      'content/pages/_draft.mdx': 'No title yet',
      'public/dot.png': Buffer.from(pixel, 'base64'),
    },
  });
  const openGuide = (page) => page.goto(`${site.url}pages/guides/how-we-deploy/`);

  test('write-ups are in the navigation, without drafts or the sample', async ({ page }) => {
    await page.goto(site.url);
    await expect(page.getByText('made-up samples')).toHaveCount(0);
    await page.getByRole('navigation', { name: 'Site' }).getByRole('link', { name: 'Pages' }).click();

    await expect(page.locator('main h2')).toHaveText(['How we deploy', '手引き']);
    await expectAccessible(page);
    await expect(page.getByRole('link', { name: '手引き' })).toHaveAttribute('href', '/team/ai/pages/日本語/');
    expect(readFileSync(`${site.out}/pages/日本語/index.html`, 'utf8')).toContain('<p>本文です。</p>');
  });

  test('chosen turns are embedded, unfold, and link to their session', async ({ page }) => {
    await openGuide(page);
    await expect(page.locator('.embed .prompt')).toHaveText(['Question 2', 'Question 3']);
    await page.locator('.embed summary').first().click();
    await expect(page.getByText('made 2')).toBeVisible();
    await expectAccessible(page);

    await page.locator('.embed figcaption a').click();
    await expect(page).toHaveURL(`${site.url}s/deploy-1/#t2`);
  });

  test('code, tables, images and links work under the base and the security policy', async ({ page }) => {
    await openGuide(page);

    await expect(page.locator('.code').first().locator('code')).toHaveText('const ready: boolean = 1 < 2;');
    await expect(page.locator('.code .k').first()).toHaveText('const');
    await expect(page.getByRole('cell', { name: '3' })).toHaveCSS('text-align', /right/);
    await expect(page.locator('article')).toContainText('--force');
    await expect(page.getByRole('link', { name: 'the insights' })).toHaveAttribute('href', '/team/ai/insights/');
    for (const name of ['A dot', 'Another']) await expect(page.getByAltText(name)).toHaveJSProperty('naturalWidth', 1);
  });

  test('a write-up is found by search', async ({ page }) => {
    await page.goto(`${site.url}search/?q=zeppelin`);
    await page.locator('a[data-search-result]').click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('How we deploy');
  });
});

test.describe('with the samples', () => {
  const site = useSite({ samples: true });

  test('the sample write-up embeds a sample session, and both say that they are made up', async ({ page }) => {
    await page.goto(`${site.url}pages/a-flaky-test-is-a-bug-report/`);

    await expect(page.getByText('These sessions are made-up samples.')).toBeVisible();
    await expect(page.locator('.embed .turn')).toHaveCount(3);
    await expectAccessible(page);
  });
});
