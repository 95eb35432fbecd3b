import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeStored } from '../../src/formats/stored/write.ts';
import { reply, sessionOf, shell, workOf } from '../export/sessions.ts';
import { runCli } from '../support/cli.ts';
import { expect, expectAccessible, test, useSite } from './support.ts';

const markup = '</script><img src=x onerror=alert(1)>';

const pixel = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const long = workOf(6, { id: 'long', calls: 300, output: 'ok '.repeat(1000), title: 'Question 1' });
long.turns[0].blocks.push({ type: 'image', mediaType: 'image/png', data: pixel });
long.turns[4].notice = { type: 'notice', kind: 'context', text: 'Injected words' };
long.turns[5].blocks.push(shell('if true; then cat log; fi', `${'glaze\n'.repeat(20_000)}the last line`));

const site = useSite({
  files: {
    'content/long.json': writeStored(long),
    'threadpress.config.mjs':
      "export default { siteUrl: 'https://ai.example.com/team/ai/', publish: { images: true } };",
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

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), choose(page, name)]);
  const path = join(site.root, file.suggestedFilename());
  await file.saveAs(path);
  return { path, text: readFileSync(path, 'utf8') };
}

test('the HTML file holds every page, all output, colours and images, and opens from disk', async ({ page }) => {
  await openMenu(page, 'long');
  expect(await page.locator('.pager.top a').count()).toBeGreaterThan(1);
  const { path, text } = await download(page, 'Download HTML');

  expect(text.match(/Output \d\.\d+ ok/g)).toHaveLength(1800);
  expect(text).toContain('the last line');
  expect(text).toContain('<span class="k">if</span>');
  expect(text).not.toMatch(/<script|(href|src)="\//);

  await page.goto(`file://${path}`);
  await expect(page.locator('.turn')).toHaveCount(6);
  await expect(page.locator('.transcript img')).toHaveAttribute('src', `data:image/png;base64,${pixel}`);
  await expect(page.locator('body')).toHaveCSS('margin', '0px');
});

for (const name of ['Download Markdown', 'Download HTML']) {
  test(`${name} holds only the chosen turns and detail`, async ({ page }) => {
    await openMenu(page, 'long');
    await page.getByRole('textbox', { name: 'Turns' }).fill('4-5');
    await page.locator('.export-menu').getByLabel('Conversation only').check();
    const { text } = await download(page, name);

    for (const words of ['Question 4', 'Answer 5', 'this holds only 4-5']) expect(text).toContain(words);
    expect(text).not.toMatch(/(Question|Answer) [1236]|Thought|fire --cone|Output \d|Injected/);
  });
}

test('turns that cannot be read, or that the session lacks, are named as the problem', async ({ page }) => {
  await openMenu(page, 'small');

  for (const [turns, message] of [
    ['7-3', 'such as 3-7'],
    ['9', 'has 1 turn'],
  ]) {
    await page.getByRole('textbox', { name: 'Turns' }).fill(turns);
    await choose(page, 'Copy for Notion');
    await expect(status(page)).toContainText(message);
  }
});
