import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { writeStored } from '../../src/formats/stored/write.ts';
import { output, reply, session } from '../search/sessions.ts';
import { expect, expectAccessible, test, useSite } from './support.ts';

const longLog = Array.from({ length: 4000 }, (_, line) => `compiled module ${line}`).join('\n');
const markup = '<img src=x onerror=alert(1)>';

const sessions = [
  session('lock', 20, [['Why the deadlock?', reply('Guard the cart with a `sync.RWMutex`.')]], { project: 'shop' }),
  session('build', 21, [['Build it', output(`${longLog}\ndeadlock after --no-cloud-sync`)]], { project: 'kiln' }),
  session('world', 22, [['实现LRU缓存'], ['温室の温度グラフ'], ['데이터베이스를 고쳐'], ['Расписание паромов']]),
  session('table', 19, [['List the fruit', reply('| a | b |\n|---|---|\n| pear | quince |')]], {
    note: 'Ask the orchard first',
  }),
  session('hostile', 23, [[`trapdoor ${markup}`]], { title: markup, project: markup }),
  session(
    'chatty',
    24,
    [1, 2, 3, 4, 5, 6].map((turn) => [`lantern number ${turn}`]),
  ),
  ...Array.from({ length: 14 }, (_, day) => session(`tide-${day}`, day + 1, [['Round the tide heights']])),
];

const site = useSite({
  files: {
    ...Object.fromEntries(sessions.map((one) => [`content/${one.id}.json`, writeStored(one)])),
    'content/pages/notes.mdx': '---\ntitle: Field notes\n---\n\nAll about the zeppelin.\n',
  },
});

const hits = (page) => page.locator('a[data-search-result]');
const field = (page) => page.getByRole('searchbox', { name: 'Search sessions' });
const status = (page) => page.locator('.search-status');
const searchFor = (page, query, more = '') => page.goto(`${site.url}search/?q=${encodeURIComponent(query)}${more}`);

test('a hit in a long output is reached by keyboard alone, unfolded and marked', async ({ page }) => {
  await page.goto(site.url);
  await page.keyboard.press('/');
  await page.keyboard.type('--no-cloud-sync');
  await expect(hits(page).locator('mark')).toHaveText('--no-cloud-sync');

  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');

  await expect(page).toHaveURL(`${site.url}s/build/?q=--no-cloud-sync#t1-1`);
  await expect(page.locator('details[data-block="tool"] mark').first()).toBeInViewport();
});

test('the dialog loads nothing until Ctrl-K opens it, and Escape closes it', async ({ page }) => {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(`${site.url}s/lock/`, { waitUntil: 'networkidle' });
  expect(requests.filter((url) => /\/(pagefind|search)\//.test(url))).toEqual([]);

  await page.keyboard.press('Control+k');
  await field(page).fill('deadlock');
  await expect(hits(page)).toHaveText([/^Prompt/, /^Output/]);
  await expectAccessible(page);

  await page.keyboard.press('Escape');
  await expect(field(page)).toBeHidden();
});

test('Enter in the dialog leads to the search page, which keeps its query in the address', async ({ page }) => {
  await page.goto(site.url);
  await page.getByRole('link', { name: 'Search', exact: true }).click();
  await field(page).fill('deadlock');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(`${site.url}search/?q=deadlock`);
  await expect(status(page)).toHaveText('2 hits in 2 sessions');
  await expectAccessible(page);

  await field(page).fill('src/a');
  await page.keyboard.type('/b');
  await expect(page).toHaveURL(`${site.url}search/?q=src%2Fa%2Fb`);
});

test('code, phrases, ids, other scripts and write-ups are found', async ({ page }) => {
  const places = {
    'sync.RWMutex': /s\/lock\/.*#t1-1$/,
    '"compiled module 3999"': /s\/build\/.*#t1-1$/,
    hostile: /s\/hostile\/.*#t1$/,
    缓存: /s\/world\/.*#t1$/,
    グラフ: /s\/world\/.*#t2$/,
    데이터베이스: /s\/world\/.*#t3$/,
    расписание: /s\/world\/.*#t4$/,
    zeppelin: /pages\/notes\//,
  };

  for (const [query, place] of Object.entries(places)) {
    await searchFor(page, query);
    await expect(hits(page)).toHaveAttribute('href', place);
    await expect(hits(page).locator('mark')).toHaveText(new RegExp(query.replaceAll('"', ''), 'i'));
  }
});

test('a word that occurs nowhere finds nothing', async ({ page }) => {
  await searchFor(page, 'RWMutexNope');
  await expect(status(page)).toHaveText('Nothing matches “RWMutexNope”.');
  await expect(hits(page)).toHaveCount(0);
});

test('a question finds words on separate lines, and marks only what it is about', async ({ page }) => {
  await searchFor(page, 'why do the carts have deadlocks?');
  await expect(hits(page).locator('mark')).toHaveText(['cart', 'deadlock']);

  await hits(page).first().click();
  await expect(page.locator('.transcript mark')).toHaveText(['cart']);
});

test('a typo is corrected, the page says so, and the hit lands on the right word', async ({ page }) => {
  await searchFor(page, 'dedlock');
  await expect(status(page)).toContainText('No session has “dedlock”, so this is a search for “deadlock”.');

  await hits(page).first().click();
  await expect(page.locator('.transcript mark')).toHaveText(['deadlock']);
});

test('a hit in a table lands on its cell', async ({ page }) => {
  await searchFor(page, 'quince');
  await hits(page).click();
  await expect(page.locator('td mark')).toHaveText('quince');
});

test("a hit in the team's note lands on the note", async ({ page }) => {
  await searchFor(page, 'orchard');
  await expect(hits(page)).toHaveText([/^Note/]);
  await hits(page).click();
  await expect(page.locator('.team-note mark')).toBeInViewport();
});

test('an empty list names the filter that is to blame', async ({ page }) => {
  await searchFor(page, 'deadlock cart', '&project=kiln&since=2020-01-01');
  await expect(status(page)).toHaveText(
    'Nothing matches “deadlock cart”. Without the Project filter, it finds 1 session.',
  );
});

test("a menu names its values, and counts the query's sessions", async ({ page }) => {
  await searchFor(page, 'sync.RWMutex');
  await page.locator('[data-facet="project"] summary').click();

  const choices = page.locator('[data-facet="project"] label');
  await expect(choices).toHaveText([/shop\s+1/]);
  expect((await choices.getByRole('checkbox').boundingBox()).width).toBeLessThan(24);
});

test('Back leads to the hits that were shown, at the same place', async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 500 });
  await searchFor(page, 'heights');
  await page.getByRole('button', { name: 'Show more' }).click();
  await hits(page).nth(12).click();
  await expect(page).toHaveURL(/\/s\/tide-/);

  await page.goBack();
  await expect(hits(page)).toHaveCount(14);
  await expect(hits(page).nth(12)).toBeInViewport();
});

test('filters come from the address and from the menus', async ({ page }) => {
  await searchFor(page, 'deadlock', '&project=kiln');
  await expect(hits(page)).toHaveText([/^Output/]);

  await page.getByRole('button', { name: 'Clear filters' }).click();
  await page.locator('[data-facet="project"] summary').click();
  await page.getByRole('checkbox', { name: 'shop' }).check();
  await expect(hits(page)).toHaveText([/^Prompt/]);
  await expect(page).toHaveURL(`${site.url}search/?q=deadlock&project=shop`);
});

test('more hits come on demand, of the site and of one session', async ({ page }) => {
  await searchFor(page, 'heights');
  await expect(status(page)).toHaveText('10 hits in the best 10 of 14 sessions');
  await page.getByRole('button', { name: 'Show more' }).click();
  await expect(status(page)).toHaveText('14 hits in 14 sessions');
  await expect(hits(page).nth(10)).toBeFocused();

  await searchFor(page, 'lantern');
  await expect(status(page)).toHaveText('3 hits in 1 session so far');
  await page.getByRole('button', { name: 'More in this session' }).click();
  await expect(hits(page)).toHaveText([1, 2, 3, 4, 5, 6].map((turn) => `Prompt lantern number ${turn}`));
});

test('markup in a transcript or a query stays text', async ({ page }) => {
  await searchFor(page, `trapdoor ${markup}`);
  await expect(page.locator('.search-group h2')).toHaveText(markup);
  await expect(hits(page)).toContainText(markup);
  await expect(page.locator('.search-panel img')).toHaveCount(0);
});

test('a failed fetch is reported, and the next query works', async ({ page }) => {
  await page.route('**/*.pf_meta', (route) => route.fulfill({ status: 503 }));
  await searchFor(page, 'deadlock');
  await expect(status(page)).toContainText('could not be loaded');

  await page.unrouteAll();
  await field(page).fill('sync.RWMutex');
  await expect(hits(page)).toHaveCount(1);
});

test('only a page that is opened as a file says how to serve the site', async ({ page }) => {
  const notice = page.getByText('threadpress serve');

  await page.goto(`${site.url}search/`);
  await expect(notice).toBeHidden();

  await page.goto(pathToFileURL(join(site.out, 'search/index.html')).href);
  await expect(notice).toBeVisible();
});
