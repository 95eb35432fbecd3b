import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeStored } from '../../src/formats/stored/write.ts';
import { reply, sessionOf, workOf } from '../export/sessions.ts';
import { runCli } from '../support/cli.ts';
import { expect, expectAccessible, test, useSite } from './support.ts';

const markup = '</script><img src=x onerror=alert(1)>';

const site = useSite({
  files: {
    'threadpress.config.mjs': "export default { siteUrl: 'https://ai.example.com/team/ai/' };",
    'content/small.json': writeStored(sessionOf([['Why?', reply(`Because of ${markup}`)]], { id: 'small' })),
    'content/large.json': writeStored(workOf(3, { id: 'large', output: 'glaze\n'.repeat(5000) })),
  },
});

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const status = (page) => page.locator('.export-menu [role=status]');
const choose = (page, name) => page.getByRole('button', { name }).click();

async function openMenu(page, id) {
  await page.goto(`${site.url}s/${id}/`);
  await page.locator('.export-menu summary').click();
}

async function clipboard(page, type) {
  await expect(status(page)).toContainText('Copied');
  return page.evaluate(async (type) => (await (await navigator.clipboard.read())[0].getType(type)).text(), type);
}

for (const id of ['small', 'large']) {
  test(`the ${id} session downloads as the Markdown that the command writes`, async ({ page }) => {
    await openMenu(page, id);
    const [download] = await Promise.all([page.waitForEvent('download'), choose(page, 'Download Markdown')]);
    const { stdout } = await runCli(['export', id], { cwd: site.root });

    expect(download.suggestedFilename()).toBe(`${id}.md`);
    expect(readFileSync(await download.path(), 'utf8')).toBe(stdout);
    expect(existsSync(join(site.out, 's', id, 'parts'))).toBe(id === 'large');
  });
}

test('the copy for Notion is Markdown, with a link where output is cut', async ({ page }) => {
  await openMenu(page, 'large');
  await choose(page, 'Copy for Notion');
  const markdown = await clipboard(page, 'text/plain');

  expect(markdown).toMatch(/^# Calibrate the kiln/);
  expect(markdown).toContain('more characters on the site](https://ai.example.com/team/ai/s/large/#t2-2)');
  await expectAccessible(page);
});

test('the copy for Confluence is rich text in which markup stays text', async ({ page }) => {
  await openMenu(page, 'small');
  await choose(page, 'Copy for Confluence');
  const html = await clipboard(page, 'text/html');

  expect(html).toContain('Turn 1: Why?</h2>');
  expect(html).toContain('&lt;/script&gt;&lt;img');
  expect(html).not.toContain('<img');
});

test('the conversation can be copied alone, and nothing is loaded for it before the click', async ({ page }) => {
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await openMenu(page, 'large');
  await page.locator('.export-menu').getByLabel('Conversation only').check();
  expect(requested.filter((url) => /export\.\w+\.bin|documents/.test(url))).toEqual([]);

  await choose(page, 'Copy for Notion');
  expect(await clipboard(page, 'text/plain')).not.toContain('glaze');
  expect(requested.filter((url) => /export\.\w+\.bin|documents/.test(url))).toHaveLength(2);
});

test('with no clipboard API the older command copies, and if that is refused the menu says so', async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(window, 'isSecureContext', { value: false }));
  await openMenu(page, 'large');
  await choose(page, 'Copy for Confluence');
  expect(await clipboard(page, 'text/html')).toContain('Turn 3: Question 3</h2>');

  await page.evaluate(() => (document.execCommand = () => false));
  await choose(page, 'Copy for Notion');
  await expect(status(page)).toContainText('unavailable over plain HTTP');
});

test('a side file that is missing is reported', async ({ page }) => {
  await page.route('**/export.*.bin', (route) => route.fulfill({ status: 404 }));
  await openMenu(page, 'large');
  await choose(page, 'Copy for Confluence');
  await expect(status(page)).toContainText('could not be loaded');
});
