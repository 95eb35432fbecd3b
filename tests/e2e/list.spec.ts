import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chat, contentOf, exitOnly, hostileFields, markup } from '../site/support.ts';
import { runCli } from '../support/cli.ts';
import { edit, reply, shell } from '../render/support.ts';
import { expect, expectAccessible, test, useSite } from './support.ts';

const routine = Array.from({ length: 120 }, (_, index) =>
  chat(`routine-${index}`, {
    startedAt: new Date(Date.UTC(2026, 0, 1, index)).toISOString(),
    project: 'shop',
    author: index < 20 ? 'Ada' : 'Bo',
    provider: 'Codex',
    branch: `branch-${index}`,
  }),
);

const sessions = [
  chat('late', {
    title: 'Mend the ledger',
    startedAt: '2026-04-24T20:00:00.000Z',
    project: 'ledger',
    author: 'Ada',
    provider: 'Claude Code',
    models: ['claude-opus-4-7'],
    tags: { topic: 'money' },
  }),
  chat('wall-clock', { startedAt: '2026-03-10T20:00:00.000Z', zoneUnknown: true }),
  chat('talkative', { startedAt: '2025-01-01T00:00:00.000Z', turns: [['One', reply('1')], ['Two'], ['Three']] }),
  chat('hostile', { ...hostileFields, startedAt: '2026-02-01T00:00:00.000Z', turns: [['Ask', reply(markup)]] }),
  exitOnly('exit', { startedAt: '2026-05-01T00:00:00.000Z', project: 'ledger' }),
];

const site = useSite({ files: contentOf(sessions, routine) });
test.use({ timezoneId: 'Asia/Tokyo' });

const rows = (page) => page.locator('.rows > li');
const count = (page) => page.locator('.list').getByRole('status');
const openMenu = (page, name) => page.locator('.filters summary', { hasText: name }).click();

test("the list is newest first, in the reader's zone where that is known, and fetches no data", async ({ page }) => {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(site.url);

  await expect(rows(page).first()).toHaveText(
    /Mend the ledger\s+Answer of late\s+Claude Code\s+Opus 4.7\s+ledger\s+Ada\s+25 Apr 2026\s+1 prompt/,
  );
  await expect(rows(page).nth(1).locator('time')).toHaveText('10 Mar 2026');
  expect(requests.filter((url) => url.endsWith('.json'))).toEqual([]);

  await rows(page).first().click();
  await expect(page).toHaveURL(`${site.url}s/late/`);
});

test('filters count under each other, stay in the address and can be removed', async ({ page }) => {
  await page.goto(site.url);
  await openMenu(page, 'Author');
  await page.getByRole('checkbox', { name: 'Ada 21' }).check();
  await openMenu(page, 'Project');
  await page.getByRole('checkbox', { name: 'shop 20' }).check();

  await expect(page).toHaveURL(`${site.url}?project=shop&author=Ada`);
  await page.reload();
  await expect(count(page)).toHaveText('20 of 124 sessions');

  await page.getByRole('button', { name: 'Remove filter: Project: shop' }).click();
  await expect(rows(page)).toHaveCount(21);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(page).toHaveURL(site.url);
  await expect(rows(page)).toHaveCount(100);
});

test('provider, model and tag filter from the address', async ({ page }) => {
  for (const query of ['provider=Claude+Code', 'model=Opus+4.7', 'tag=topic:money']) {
    await page.goto(`${site.url}?${query}`);
    await expect(rows(page)).toHaveText([/Mend the ledger/]);
  }
});

test('a long menu is searched and used by keyboard alone', async ({ page }) => {
  await page.goto(site.url);
  await page.locator('[data-facet=branch] summary').press('Enter');
  await expect(page.getByText('Type to find 21 more.')).toBeVisible();

  await page.keyboard.type('branch-99');
  for (const key of ['ArrowDown', 'Space', 'Escape']) await page.keyboard.press(key);

  await expect(rows(page)).toHaveText([/routine-99/]);
  await expect(page.locator('[data-facet=branch] summary')).toBeFocused();
  await expect(page.getByRole('checkbox')).toBeHidden();
});

test("a date range is made of the reader's days, both ends included", async ({ page }) => {
  await page.clock.setFixedTime('2026-04-30T03:00:00Z');
  await page.goto(site.url);
  await openMenu(page, 'Date');
  await page.getByLabel('From', { exact: true }).fill('2026-01-02');
  await page.getByLabel('To', { exact: true }).fill('2026-01-02');

  await expect(rows(page).locator('time')).toHaveText(new Array(24).fill('2 Jan 2026'));
  await page.reload();
  await expect(page.locator('.filter-chips .chip')).toHaveText(['From 2 Jan 2026', 'To 2 Jan 2026']);

  await openMenu(page, 'Date');
  await page.getByRole('button', { name: 'Last 7 days' }).click();
  await expect(rows(page)).toHaveText([/Mend the ledger/]);
});

test('typing narrows the list, and offers the full search when nothing is left', async ({ page }) => {
  await page.goto(`${site.url}page/2/`);
  await page.getByLabel('Filter this list').fill('opus mend');
  await expect(rows(page)).toHaveCount(1);
  await expect(page).toHaveURL(`${site.url}?q=opus+mend`);

  await page.getByLabel('Filter this list').fill('Three');
  await page.getByRole('link', { name: 'Search the full text' }).click();
  await expect(page).toHaveURL(`${site.url}search/?q=Three`);
});

test('a sorted list has pages, and the back button retraces them', async ({ page }) => {
  await page.goto(site.url);
  await page.getByLabel('Sort by').selectOption('Most prompts');
  await expect(rows(page).first()).toContainText('talkative');

  await page.getByRole('link', { name: 'Next' }).click();
  await expect(page).toHaveURL(`${site.url}?sort=prompts&page=2`);
  await expect(rows(page)).toHaveCount(24);

  await page.goBack();
  await expect(rows(page).first()).toContainText('talkative');
});

test('sessions with no conversation are a link away, under the same filters', async ({ page }) => {
  await page.goto(`${site.url}?project=ledger`);
  await expect(rows(page)).toHaveCount(1);
  await page.getByRole('link', { name: '1 session with no conversation' }).click();

  await expect(page).toHaveURL(`${site.url}trivial/?project=ledger`);
  await expect(rows(page)).toHaveText([/\/exit/]);
});

test('a failed fetch is reported, and the next try works', async ({ page }) => {
  await page.route('**/data/list.*.json', (route) => route.abort(), { times: 1 });
  await page.goto(`${site.url}?project=ledger`);
  await expect(page.locator('.empty')).toContainText('could not be loaded');

  await page.getByLabel('Filter this list').fill('mend');
  await expect(rows(page)).toHaveCount(1);
});

test('markup in a session or in the address stays text', async ({ page }) => {
  await page.goto(`${site.url}?${new URLSearchParams({ project: markup, q: markup })}`);
  await expect(rows(page).getByRole('link')).toHaveText([markup]);
  await openMenu(page, 'Tag');

  await expect(page.getByRole('checkbox')).toHaveValue(`${markup}:${markup}`);
  await expect(page.locator('.list :is(img, script)')).toHaveCount(0);
});

test('sessions.json is what list --json prints', async () => {
  const { stdout } = await runCli(['list', '--json'], { cwd: site.root });
  const listed = JSON.parse(stdout).map((session) => ({ ...session, url: `/team/ai/s/${session.id}/` }));

  expect(listed).toHaveLength(125);
  expect(JSON.parse(readFileSync(join(site.out, 'sessions.json'), 'utf8'))).toEqual(listed);
});

test('the 404 page completes a unique prefix and keeps the anchor', async ({ page }) => {
  await page.goto(`${site.url}s/talk#t2`, { waitUntil: 'commit' });
  await expect(page).toHaveURL(`${site.url}s/talkative/#t2`);
});

test('the 404 page lists the candidates of an ambiguous prefix, and says when there are none', async ({ page }) => {
  await page.goto(`${site.url}s/routine/#t1`);
  await expect(page.getByText('120 sessions have an id that starts with routine.')).toBeVisible();
  await expect(rows(page).first().getByRole('link')).toHaveAttribute('href', '/team/ai/s/routine-119/#t1');

  await page.goto(`${site.url}s/gone/`);
  await expect(page.getByText('No session has the id gone.')).toBeVisible();
  await expectAccessible(page);
});

test('the theme switch holds across pages, and is set before the body is parsed', async ({ page }) => {
  await page.goto(site.url);
  await page.getByRole('button', { name: 'Switch theme' }).click();
  await page.route('**/assets/Layout*.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  await page.goto(`${site.url}s/late/`);

  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  expect(await page.locator('head script:not([src], [type])').textContent()).toContain('dataset.theme');

  for (const next of ['light', 'light dark']) {
    await page.getByRole('button', { name: 'Switch theme' }).click();
    await expect(page.locator('html')).toHaveCSS('color-scheme', next);
  }
});

test('the list is accessible with a pager, with chips and with each kind of menu open', async ({ page }) => {
  await page.goto(`${site.url}?since=2020-01-01&page=2`);
  await expect(rows(page)).toHaveCount(24);

  for (const menu of ['Branch', 'Date']) {
    await openMenu(page, menu);
    await expectAccessible(page);
  }
});

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('every session is reached through plain pages', async ({ page }) => {
    await page.goto(site.url);
    await expect(page.getByLabel('Filter this list')).toBeHidden();
    await expect(rows(page).first()).toContainText('24 Apr 2026 UTC');
    await expect(rows(page)).toHaveCount(100);

    await page.getByRole('link', { name: 'Next' }).click();
    await expect(rows(page)).toHaveCount(24);
    await page.getByRole('link', { name: '1 session with no conversation' }).click();
    await expect(rows(page)).toHaveCount(1);
  });
});

test.describe("a team's work", () => {
  const at = (time) => ({ startedAt: `2026-04-${time}:00:00.000Z` });
  const pushed = [
    'Fix',
    edit('src/cart.ts', '-a\n+b\n+c'),
    shell('git commit -am Fix', '[main 6302351] Fix'),
    shell('gh pr create', 'https://example.com/acme/shop/pull/412'),
  ];

  const team = useSite({
    files: contentOf(
      chat('follow-up', { ...at('24T20'), continues: ['start'] }),
      chat('wall-clock', { ...at('24T18'), zoneUnknown: true }),
      chat('cart', { ...at('24T09'), turns: [pushed] }),
      chat('start', at('23T09')),
      chat('guide', { ...at('01T09'), pinned: true, note: 'Read this first' }),
    ),
  });
  const titles = (page) => page.locator('.rows > li > a');

  test("stands under the reader's days, pinned first, with a chain as one row", async ({ page }) => {
    for (const query of ['', '?since=2026-01-01']) {
      await page.goto(team.url + query);
      await expect(page.locator('.days h2')).toHaveText(['Pinned', '25 Apr 2026', '24 Apr 2026']);
      await expect(rows(page)).toContainText([
        'Read this first',
        'follow-up',
        'wall-clock',
        /1 file \+2 −1\s+1 commit/,
      ]);
    }

    await page.getByText('1 more session in this chain').click();
    await expectAccessible(page);
    await page.getByRole('link', { name: 'Title of start' }).click();
    await expect(page).toHaveURL(`${team.url}s/start/`);
  });

  test('is filtered by file, commit and pull request, a step of history each', async ({ page }) => {
    await page.goto(team.url);

    for (const [label, value] of Object.entries({
      'End of a path': 'cart.ts',
      Commit: '63023',
      'Pull request': '#412',
    })) {
      await openMenu(page, 'Code');
      await page.getByRole('textbox', { name: label }).fill(value);
      await page.getByRole('button', { name: 'Filter', exact: true }).click();
      await expect(titles(page)).toHaveText(['Title of cart']);
    }

    await openMenu(page, 'Code');
    await expectAccessible(page);
    await page.goBack();
    await expect(page).toHaveURL(`${team.url}?file=cart.ts&commit=63023`);
    await page.goBack();
    await page.goBack();
    await expect(titles(page)).toHaveCount(4);
  });

  test('has menus whose every control can be seen and hit, on Insights and on a phone too', async ({ page }) => {
    for (const [path, width] of [
      ['', 1280],
      ['', 360],
      ['insights/', 1280],
      ['insights/', 360],
    ]) {
      await page.setViewportSize({ width, height: 800 });
      await page.goto(team.url + path);

      for (const menu of await page.locator('.filters .menu').all()) {
        await menu.locator('summary').click();
        await expect(menu.locator('.menu-items')).toBeInViewport({ ratio: 1 });
        for (const control of await menu.locator(':is(input, button):visible').all())
          await control.click({ trial: true });
        await page.keyboard.press('Escape');
      }
    }
  });

  test('with no zone is found on the day that its row shows', async ({ page }) => {
    await page.goto(team.url);
    await openMenu(page, 'Date');
    for (const label of ['From', 'To']) await page.getByLabel(label, { exact: true }).fill('2026-04-24');

    await expect(titles(page)).toHaveText(['Title of wall-clock', 'Title of cart']);
  });
});
