import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { filesHolding } from '../cli/support.ts';
import { runCli } from '../support/cli.ts';
import { readFiles, removeTemporaryFolders, temporaryFolder, writeFiles } from '../support/files.ts';
import { servePlainly } from '../support/plain-server.ts';
import { shellCall, specStory } from '../support/transcripts.ts';
import { expect, expectAccessible, test } from './support.ts';

const password = ['quince', 'Harbour', '47', 'tundra', 'vellum'].join('-');
const longOutput = Array.from({ length: 3000 }, (_, line) => `marmalade_jar_${line} is on the shelf`).join('\n');
const turns = Array.from({ length: 30 }, (_, turn) => [`Zanzibar question ${turn + 1}`, `Zanzibar answer ${turn + 1}`]);

const files = {
  'threadpress.config.mjs': "export default { title: 'Zanzibar team', encrypt: true };",
  'content/one.md': specStory('pantry-one', [['Count the jars', shellCall('ls jars', longOutput)], ...turns]),
  'content/pages/notes.mdx': '---\ntitle: Zanzibar notes\n---\n\n![A map](/zanzibar/map.svg)\n',
  'public/zanzibar/map.svg':
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><title>Zanzibar</title></svg>',
  'public/CNAME': 'ai.example.com',
};

const build = (root, given) =>
  runCli(['build', '--base', '/team/ai/'], { cwd: root, env: given ? { THREADPRESS_PASSWORD: given } : {} });

let root;
let site;

async function unlock(page, typed = password) {
  await page.getByLabel('Password').fill(typed);
  await page.keyboard.press('Enter');
}

async function openUnlocked(page, path) {
  await page.goto(site.url + path);
  await unlock(page);
  await expect(page.getByRole('link', { name: 'Lock', exact: true })).toBeVisible();
}

test.describe.configure({ mode: 'serial' });

test.beforeAll(async () => {
  root = temporaryFolder(files);
  const { code, stderr } = await build(root, password);
  expect(code, stderr).toBe(0);
  site = await servePlainly(join(root, 'dist'), '/team/ai/');
});

test.afterAll(() => {
  site?.close();
  removeTemporaryFolders();
});

test("no file or file name of the site holds the team's text, and no file holds the password", () => {
  const output = readFiles(join(root, 'dist'));
  const plain = [...output].filter(
    ([, bytes]) => !/^TPE1|<\/html>\n<!--threadpress-page \S+ \S+-->\n$/.test(bytes.toString('latin1')),
  );

  expect(plain.map(([path]) => path)).toEqual([
    '.threadpress-site',
    'CNAME',
    'lock-worker.js',
    'lock/index.html',
    'lock/key.json',
    'lock/unlock.css',
    'lock/unlock.js',
  ]);
  expect([...output].filter(([path, bytes]) => /zanzibar|marmalade/i.test(path + bytes))).toEqual([]);
  expect(filesHolding(root, password)).toEqual([]);
});

test('a missing or weak password fails the build, and leaves the site as it was', async () => {
  const before = readFiles(join(root, 'dist'));

  expect(await build(root)).toMatchObject({ code: 1, stderr: expect.stringContaining('is not set') });
  expect(await build(root, 'Zanzibar-team-2027')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('too easy'),
  });
  expect(readFiles(join(root, 'dist'))).toEqual(before);
});

test('a permalink asks once and lands on its anchor, also after a forced reload', async ({ page, context }) => {
  await page.goto(`${site.url}s/pantry-one/#t20`);
  await unlock(page, 'not it');
  await expect(page.getByRole('alert')).toHaveText('That is not the password.');
  await expectAccessible(page);

  await unlock(page, ` ${password} `);
  await expect(page.locator('#t20')).toBeInViewport();
  await expect(page).toHaveURL(`${site.url}s/pantry-one/#t20`);

  const devTools = await context.newCDPSession(page);
  await Promise.all([page.waitForRequest(/key\.json/), devTools.send('Page.reload', { ignoreCache: true })]);
  await expect(page.locator('#t20')).toBeInViewport();

  const other = await context.newPage();
  await other.goto(`${site.url}s/pantry/#t9`);
  await expect(other.locator('#t9')).toBeInViewport();
});

test('search, long output, export, write-ups and images work', async ({ page }) => {
  await openUnlocked(page, 'search/?q=zanzibar+questions');
  await expect(page.locator('main a[href*="s/pantry-one/"]').first()).toBeVisible();

  await page.goto(`${site.url}search/?q=marmalade_jar_2900`);
  await page.locator('main a[href*="#t1-1"]').first().click();
  await expect(page.getByText('marmalade_jar_2900').first()).toBeInViewport();

  await page.getByText('Export', { exact: true }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: /Download HTML/ }).click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('Zanzibar answer 30');

  await page.goto(`${site.url}pages/notes/`);
  await expect(page.getByAltText('A map')).toHaveJSProperty('naturalWidth', 40);
  await page.goto(`${site.url}sessions.json`);
  await expect(page.locator('body')).toContainText('pantry-one');
});

test('Lock closes every tab, and Back does not open the site again', async ({ page, context }) => {
  await openUnlocked(page, 's/pantry-one/');
  const other = await context.newPage();
  await other.goto(`${site.url}insights/`);

  await page.getByRole('link', { name: 'Lock', exact: true }).click();
  await expect(page.getByLabel('Password')).toBeVisible();
  await expect(other.getByLabel('Password')).toBeVisible();

  await page.goBack();
  await expect(page.getByLabel('Password')).toBeVisible();
  await unlock(page);
  await expect(page.getByText('Zanzibar answer 1', { exact: true })).toBeVisible();
});

test('a redeploy keeps unchanged files and the reader, and a new password asks again', async ({ page }) => {
  await openUnlocked(page, '');
  const pageOfOne = () => readFileSync(join(root, 'dist/s/pantry-one/index.html'));
  const before = pageOfOne();

  writeFiles(root, { 'content/two.md': specStory('belfry-two', [['Ring the bell', 'It rang.']]) });
  rmSync(join(root, '.threadpress'), { recursive: true });
  await build(root, password);
  expect(pageOfOne()).toEqual(before);
  await page.goto(`${site.url}s/belfry-two/`);
  await expect(page.getByText('It rang.').last()).toBeVisible();

  await build(root, `${password}-again`);
  await page.reload();
  await expect(page.getByRole('alert')).toHaveText('The password has changed.');
  await unlock(page, `${password}-again`);
  await expect(page.getByText('It rang.').last()).toBeVisible();

  writeFiles(root, { 'threadpress.config.mjs': 'export default {};' });
  await build(root);
  await page.goto(`${site.url}search/?q=bell`);
  await expect(page.locator('main a[href*="s/belfry-two/"]').first()).toBeVisible();
});
