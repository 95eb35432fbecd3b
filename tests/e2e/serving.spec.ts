import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { startCli } from '../support/cli.ts';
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
