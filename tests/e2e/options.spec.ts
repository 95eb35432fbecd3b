import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesHolding } from '../build/support.ts';
import { reply, shell } from '../render/support.ts';
import { chat, contentOf } from '../site/support.ts';
import { pixel } from './session-fixtures.ts';
import { expect, test, useSite } from './support.ts';

const options = `export default {
  title: 'Acme & Co',
  logo: 'brand/logo.png',
  siteUrl: 'https://ai.example.com',
  customCss: ['brand/site.css'],
  templates: { codex: 'brand/Codex.astro' },
  exclude: { ids: ['excludedbyid'], projects: ['excludedproject'], patterns: [/excludedby\\w*pattern/] },
  publish: { thinking: false, toolOutput: false },
};`;

const work = [{ type: 'thinking', text: 'withheldthought' }, shell('make publishedcommand', 'withheldoutput')];

const site = useSite({
  files: {
    'threadpress.config.mjs': options,
    'brand/logo.png': Buffer.from(pixel, 'base64'),
    'brand/site.css': 'a { color: rgb(1, 2, 3); }',
    'brand/Codex.astro': '<h1>Ours: {Astro.props.session.title}</h1><slot />',
    'content/pages/notes.mdx': '---\ntitle: Notes\n---\n\n<Session id="kept" />\n',
    ...contentOf(
      chat('kept', { provider: 'Claude Code', turns: [['Build it', ...work, reply('It builds.')]] }),
      chat('styled', { provider: 'Codex' }),
      chat('excludedbyid'),
      chat('hiddenone', { project: 'excludedproject' }),
      chat('hiddentwo', { turns: [['Build it', reply('excludedbyourpattern')]] }),
    ),
  },
});

test('the title and the logo are in the top bar and the tab', async ({ page }) => {
  await page.goto(`${site.url}s/kept/`);

  await expect(page).toHaveTitle('Title of kept · Acme & Co');
  await expect(page.locator('.site-title')).toHaveText('Acme & Co');
  await expect(page.locator('.site-title img')).toHaveJSProperty('naturalWidth', 1);
  await expect(page.locator('link[rel=icon]')).toHaveAttribute('href', /logo.*\.png$/);
});

test("the site's address makes previews, the feed and sessions.json absolute", async ({ page }) => {
  const permalink = 'https://ai.example.com/team/ai/s/kept/';
  await page.goto(`${site.url}s/kept/`);

  const tags = { title: 'Title of kept', description: 'It builds.', url: permalink, image: /^https:.*\.png$/ };
  for (const [name, content] of Object.entries(tags)) {
    await expect(page.locator(`meta[property="og:${name}"]`)).toHaveAttribute('content', content);
  }

  await expect(page.locator('link[rel=canonical]')).toHaveAttribute('href', permalink);
  await expect(page.locator('link[rel=alternate]')).toHaveAttribute('href', '/team/ai/feed.xml');
  for (const file of ['feed.xml', 'sessions.json']) {
    expect(readFileSync(join(site.out, file), 'utf8')).toContain(`"${permalink}"`);
  }
});

test('every kind of page forbids indexing, referrers and anything from elsewhere', async ({ page }) => {
  for (const path of ['', 's/kept/', 'insights/', 'compare/', 'search/', 'pages/', 'pages/notes/', 'missing']) {
    await page.goto(site.url + path);
    await expect(page.locator('meta[name=robots]')).toHaveAttribute('content', 'noindex');
    await expect(page.locator('meta[name=referrer]')).toHaveAttribute('content', 'no-referrer');
    await expect(page.locator('meta[http-equiv]')).toHaveAttribute('content', /^default-src 'none';(?!.*inline)/);
  }
});

test('custom CSS wins over weightier rules of ours', async ({ page }) => {
  await page.goto(site.url);
  for (const link of ['.rows a', '.top-bar nav a'])
    await expect(page.locator(link).first()).toHaveCSS('color', 'rgb(1, 2, 3)');
});

test("a provider's template applies to that provider alone", async ({ page }) => {
  for (const [id, heading] of [
    ['styled', 'Ours: Title of styled'],
    ['kept', 'Title of kept'],
  ]) {
    await page.goto(`${site.url}s/${id}/`);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(heading);
  }
});

test('what the options leave out is in no file', () => {
  expect(filesHolding(site.out, 'publishedcommand')).toEqual(
    expect.arrayContaining(['s/kept/index.html', 'pages/notes/index.html', expect.stringMatching(/^pagefind/)]),
  );

  for (const word of ['excludedby', 'excludedproject', 'hiddenone', 'hiddentwo', 'withheld']) {
    expect(filesHolding(site.out, word), word).toEqual([]);
  }
});
