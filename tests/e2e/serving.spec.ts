import { once } from 'node:events';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { runCli, startCli } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { specStory } from '../support/transcripts.ts';
import { expect, test, useSite } from './support.ts';

const firstTurn = ['Ring the bell', 'It rang.'];
const site = useSite({ files: { 'content/one.md': specStory('one', [firstTurn]) } });

async function withServer(args, use) {
  const child = startCli([...args, '--port', '0'], { cwd: site.root });
  const ended = once(child, 'exit');

  try {
    const [line] = await once(child.stdout, 'data');
    await use(/http\S+/.exec(line)[0]);
  } finally {
    child.kill();
    await ended;
  }
}

test('serve shows the built site under its base, on loopback and to no other name', ({ page, request }) =>
  withServer(['serve'], async (url) => {
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/team\/ai\/$/);
    await page.goto(new URL('/', url).href);
    await page.getByRole('link', { name: 'Ring the bell' }).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Ring the bell');

    expect((await request.get(`${url}s/one`)).url()).toBe(`${url}s/one/`);
    expect((await request.get(`${url}..%2fcontent/one.md`)).status()).toBe(404);
    const [rebound] = await once(get(url, { headers: { host: 'elsewhere.example' } }), 'response');
    expect(rebound.resume().statusCode).toBe(403);
  }));

test('serve finds the base of a site whose hidden marker an artifact dropped', async ({ request }) => {
  rmSync(join(site.out, '.threadpress-site'));
  await withServer(['serve'], async (url) => {
    expect(url).toMatch(/\/team\/ai\/$/);
    expect(await (await request.get(`${url}s/one/`)).text()).toContain('It rang.');
  });
});

test('dev outlives a broken write-up and a removal, and follows write-ups and their components', async ({ page }) => {
  const writeUp = (text) => ({ 'content/pages/Rückblick.mdx': `---\ntitle: Review\n---\n\n${text}\n` });
  const shown = (text) => expect(page.locator('body')).toContainText(text, { timeout: 60_000 });
  writeFiles(site.root, { ...writeUp('<Unclosed'), 'content/two.md': specStory('two', [['Pick the medlar', 'No.']]) });

  await withServer(['dev'], async (url) => {
    await page.goto(`${url}pages/rückblick/`);
    await shown('Rückblick.mdx:');

    writeFiles(site.root, {
      ...writeUp("import Note from '../../Note.astro';\n\n<Note />"),
      'Note.astro': '<p>First note</p>',
    });
    await shown('First note');
    writeFiles(site.root, { 'Note.astro': '<p>Second note</p>' });
    await shown('Second note');

    await page.goto(url);
    await shown('Pick the medlar');
    expect((await runCli(['remove', 'two'], { cwd: site.root })).code).toBe(0);
    await expect(page.locator('body')).not.toContainText('Pick the medlar', { timeout: 60_000 });
    await page.goto(`${url}s/one/`);
    await shown('It rang.');

    const [rebound] = await once(get(`${url}s/one/`, { headers: { host: 'elsewhere.example' } }), 'response');
    expect(rebound.resume().statusCode).toBe(403);
  });
});

test('dev refreshes an open page and its search as the transcript grows', async ({ page }) => {
  await withServer(['dev', '--base', '/team/ai/'], async (url) => {
    await page.goto(`${url}s/one/`);
    writeFiles(site.root, { 'content/one.md': specStory('one', [firstTurn, ['Now pick a damson', 'Picked.']]) });
    await expect(page.locator('#t2')).toContainText('Now pick a damson', { timeout: 60_000 });

    await page.goto(`${url}search/?q=damson`);
    await expect(page.locator('a[data-search-result]').first()).toHaveAttribute('href', /#t2$/);
  });

  expect(existsSync(join(site.out, 's/one/index.html'))).toBe(true);
  expect(readdirSync(join(site.root, '.threadpress/dev'))).toEqual([]);
});
