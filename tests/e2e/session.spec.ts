import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { exportHtml } from '../../src/export/html.ts';
import { writeStored } from '../../src/formats/stored/write.ts';
import { everyView, hostile, pixel, veryLong } from './session-fixtures.ts';
import { expect, expectAccessible, test, useSite } from './support.ts';

const twin = { ...everyView, id: 'twin', provider: 'Codex', models: ['gpt-5.5'] };
const sessions = [everyView, twin, veryLong, hostile];

const site = useSite({
  files: {
    ...Object.fromEntries(sessions.map((session) => [`content/${session.id}.json`, writeStored(session)])),
    'threadpress.config.mjs': `export default {
      publish: { images: true },
      repositories: { shop: 'https://git.example.com/acme/shop' },
      templates: { codex: 'Codex.astro' },
    };`,
    'Codex.astro': '<h1>Our own: {Astro.props.session.title}</h1><slot name="actions" /><slot />',
  },
});

test.use({ permissions: ['clipboard-read', 'clipboard-write'], timezoneId: 'Asia/Tokyo' });

const open = (page, rest = '') => page.goto(`${site.url}s/views/${rest}`);
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const expectCopied = (page) => expect.poll(() => page.evaluate(() => navigator.clipboard.readText()));

test("the header has the reader's time, and links to the list, the commit and the same prompt", async ({ page }) => {
  await open(page);
  const link = (name) => page.locator('.session-header').getByRole('link', { name, exact: true });

  await expect(page.locator('.facts')).toContainText('24 Apr 2026, 18:09 · 18 min · 4 prompts');
  await expect(link('shop')).toHaveAttribute('href', '/team/ai/?project=shop');
  await expect(link('abc1234')).toHaveAttribute('href', 'https://git.example.com/acme/shop/commit/abc1234');
  await expect(link('Compare with GPT-5.5, 2026-04-24')).toHaveAttribute('href', '/team/ai/compare/?a=views&b=twin');
});

test("a team's template replaces a provider's", async ({ page }) => {
  await page.goto(`${site.url}s/twin/#t1-2`);

  await expect(page.locator('h1')).toHaveText('Our own: Fix the total');
  await expect(page.getByText('expected 40 to be 36')).toBeVisible();
});

test('the link, the resume command and code can be copied, a long body in full', async ({ page }) => {
  await open(page, '#t2-1');

  await page.locator('#t2-1 .code').hover();
  await page.locator('#t2-1').getByRole('button', { name: 'Copy code' }).click();
  await expectCopied(page).toBe(everyView.turns[1].blocks[0].output[0].text);

  await press(page, 'Copy link');
  await expectCopied(page).toBe(`${site.url}s/views/`);

  await press(page, 'Copy resume command');
  await expectCopied(page).toBe('claude --resume views');
});

test("a block's link opens the folds around it and marks it", async ({ page }) => {
  await open(page, '#t1-8-1');

  await expect(page.getByText('found in stock.ts')).toBeInViewport();
  await expect(page.locator('#t1-8-1 > summary')).toHaveCSS('outline-style', 'solid');
});

test('the outline follows j, k and the scroll, and a file leads to its edit', async ({ page }) => {
  await open(page);
  const current = page.locator('.outline [aria-current]');

  for (const [key, turn] of ['j1', 'j2', 'j3', 'j4', 'k3', 'k2']) {
    await page.keyboard.press(key);
    await expect(current).toHaveAttribute('href', `#t${turn}`);
  }

  await page.evaluate(() => scrollTo(0, 0));
  await expect(current).toHaveAttribute('href', '#t1');

  await page.locator('.outline').getByRole('link', { name: 'src/cart.ts' }).click();
  await expect(page.locator('#t1-3 ins b').first()).toBeInViewport();
});

test('on a phone the outline opens from a button', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 720 });
  await open(page);
  await press(page, 'Outline');
  await page.locator('.outline').getByRole('link', { name: '/review src' }).click();

  await expect(page.locator('.outline')).toBeHidden();
  await expect(page.locator('#t3 .prompt')).toBeInViewport();
});

test('the view can be narrowed to the conversation, expanded and collapsed, and ? lists the keys', async ({ page }) => {
  await open(page);

  await press(page, 'Conversation only');
  await expect(page.locator('.transcript [data-block]:not([data-block="text"]):visible')).toHaveCount(0);
  await expect(page.locator('#t1-10')).toBeVisible();

  await press(page, 'Expand all');
  await expect(page.getByText('found in stock.ts')).toBeVisible();
  await press(page, 'Collapse all');
  await expect(page.locator('.transcript details[open]')).toHaveCount(0);

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Next prompt');
});

test('a long body is coloured when its fold opens, and its rest arrives in place', async ({ page }) => {
  await open(page);
  await expect(page.locator('#t2-1 .k')).toHaveCount(0);

  await page.locator('#t2-1 > summary').click();
  await expect(page.locator('#t2-1 .k').first()).toHaveText('const');

  await page.getByRole('link', { name: /more lines/ }).click();
  await expect(page.locator('#t2-1 pre')).toContainText('value299');
  await expect(page).toHaveURL(`${site.url}s/views/`);
});

test('a search hit lands on its line in the rest of a body, and stays marked once that is coloured', async ({
  page,
}) => {
  await open(page, '?q=const+value250#t2-1');

  await expect(page.locator('#t2-1 code + code .n').first()).toBeAttached();
  await expect(page.locator('mark', { hasText: 'value250' })).toBeInViewport();
});

test('a search hit in thinking is marked in its text, not in its preview', async ({ page }) => {
  await open(page, '?q=race#t1-1');
  await expect(page.locator('mark')).toBeVisible();
});

test('a search hit unclamps a long prompt', async ({ page }) => {
  await open(page, '?q=number55#t4');

  await expect(page.locator('#t4 .unclamp')).toHaveAttribute('open');
  await expect(page.locator('mark')).toBeInViewport();
});

test("an anchor on a later page of a very long session resolves from the session's address", async ({ page }) => {
  await page.goto(`${site.url}s/long/?q=answer290#t290-1`);

  await expect(page.locator('#t290-1 mark')).toBeInViewport();
  await expect(page).toHaveURL(/parts\/2\//);
});

test('a long outline scrolls by itself to keep the current prompt in view', async ({ page }) => {
  await page.goto(`${site.url}s/long/#t150`);
  await expect(page.locator('.outline [aria-current]', { hasText: 'Question 150' })).toBeInViewport();
});

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('folds open, and links lead to the rest of a body and to the next page', async ({ page }) => {
    await open(page);
    await expect(page.getByRole('button', { name: 'Copy link' })).toBeHidden();

    await page.locator('#t2-1 > summary').click();
    await page.getByRole('link', { name: /more lines/ }).click();
    await expect(page.locator(':target')).toContainText('value299');

    await page.goto(`${site.url}s/long/`);
    await page.getByRole('link', { name: /Continue with turn/ }).click();
    await expect(page.locator('#t290-1')).toContainText('answer290');
  });
});

test('on paper there are no controls, and prompts are whole', async ({ page }) => {
  await open(page);
  await page.emulateMedia({ media: 'print' });

  await expect(page.locator('main :is(button, .outline, .anchor):visible')).toHaveCount(0);
  await expect(page.locator('.clamped')).toHaveCSS('max-height', 'none');
});

test('a page needs at most 30 KB of gzipped script and style', async ({ page }) => {
  const bodies = [];
  page.on('response', (response) => /\.(js|css)$/.test(response.url()) && bodies.push(response.body()));
  await page.goto(`${site.url}s/views/`, { waitUntil: 'networkidle' });

  const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  expect(sizes.length).toBeGreaterThan(1);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(30_000);
});

test('every view is accessible, closed and open, and so is an overflow page', async ({ page }) => {
  await open(page);
  await expectAccessible(page);

  await press(page, 'Expand all');
  await expect(page.locator('#t1-3 ins .k')).toBeVisible();
  await expectAccessible(page);

  await page.goto(
    await page
      .locator('a.more')
      .first()
      .evaluate((link) => link.href),
  );
  await expectAccessible(page);
});

async function openExport(page, session) {
  const path = join(site.root, `${session.id}.html`);
  writeFileSync(path, await exportHtml(session, { permalink: `${site.url}s/${session.id}/`, notes: [session.title] }));
  await page.goto(pathToFileURL(path).href);
}

test('the exported file opens from disk with its styles, colours and image', async ({ page }) => {
  const requests = [];
  page.on('request', (request) => requests.push(new URL(request.url()).protocol));
  await openExport(page, everyView);
  await page.locator('#t1-3 > summary').click();

  await expect(page.locator('#t1-3 ins .k')).toHaveCSS('color', 'rgb(176, 28, 51)');
  await expect(page.locator('.picture img')).toHaveAttribute('src', `data:image/png;base64,${pixel}`);
  expect(requests).toEqual(['file:']);
});

test.describe('even with no content security policy', () => {
  test.use({ bypassCSP: true });

  test('hostile markup in every field stays text, on the page and in the exported file', async ({ page }) => {
    const address = `${site.url}s/hostile/?q=${encodeURIComponent('<img onerror')}#t1`;

    for (const visit of [() => page.goto(address), () => openExport(page, hostile)]) {
      await visit();
      await page.locator('details').evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));

      await expect(page.locator('h1')).toContainText('<script>');
      await expect(page.locator('main :is(script:not([src]), style, img, svg, iframe, base, [style])')).toHaveCount(0);
      await expect(page.locator('[onerror], [onfocus], [href^="javascript:"]')).toHaveCount(0);
      await expect(page.locator('#t1')).toHaveCount(1);
      expect(await page.evaluate(() => window.ran)).toBeUndefined();
    }
  });
});
