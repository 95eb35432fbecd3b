import { edit, shell } from '../render/support.ts';
import { chat, contentOf, exitOnly, hostileFields, markup } from '../site/support.ts';
import { expect, expectAccessible, test, useSite } from './support.ts';

const usage = { input: 1000, output: 200, cacheRead: 30, cacheWrite: 4 };
const shop = { project: 'shop', author: 'Ada', provider: 'Claude Code', models: ['claude-opus-4-7'], usage };
const editing = [['Edit', edit('src/cart.ts', '+a'), edit('src/cart.ts', '+b')]];

const manyFiles = [['Edit', ...Array.from({ length: 11 }, (_, index) => edit(`part-${index}.ts`, '+a'))]];

const site = useSite({
  files: contentOf(
    chat('first', { ...shop, startedAt: '2026-04-01T09:00:00.000Z', turns: editing }),
    chat('second', { ...shop, startedAt: '2026-04-01T23:00:00.000Z', turns: [['Test', shell('npm test', 'ok')]] }),
    chat('third', {
      project: 'ledger',
      provider: 'Codex',
      startedAt: '2026-04-20T09:00:00.000Z',
      turns: editing,
      usage,
    }),
    chat('hostile', { ...hostileFields, startedAt: '2026-04-10T09:00:00.000Z', turns: manyFiles }),
    exitOnly('exit', { ...shop, usage: undefined, startedAt: '2026-04-01T10:00:00.000Z' }),
  ),
});

const chart = (page, name) => page.locator('.chart', { has: page.getByRole('heading', { name, exact: true }) });
const titles = (page) => page.locator('.rows > li > a');

test.beforeEach(({ page }) => page.goto(`${site.url}insights/`));

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('totals and charts are drawn, tokens included, and markup stays text', async ({ page }) => {
    await expect(page.locator('.totals').first().locator('dd')).toHaveText(['4', '4', '16', '13']);
    await expect(chart(page, 'Usage by project').locator('tbody tr')).toHaveText([
      /shop\s*2,468 2 sessions\s*\$0\.02 2 sessions/,
      /ledger\s*1,234 1 session\s*Unknown 0 of 1 session/,
      /Unknown 0 of 1 session\s*Unknown/,
    ]);
    await expect(chart(page, 'Projects').locator('.name')).toHaveText(['shop', markup, 'ledger']);
    await expect(page.locator('.activity a')).toHaveCount(3);
  });
});

test('a column leads to the sessions of its day', async ({ page }) => {
  await page.getByRole('link', { name: '1 Apr 2026: 2 sessions (Claude Code 2)' }).click();
  await expect(titles(page)).toHaveText(['Title of second', 'Title of first']);
});

for (const [name, bar, sessions] of [
  ['Projects', 'ledger', ['third']],
  ['Models', 'Opus 4.7', ['second', 'first']],
  ['Authors', 'Ada', ['second', 'first']],
  ['Providers', 'Codex', ['third']],
  ['Tools', 'Bash', ['second']],
  ['Most-changed files', 'src/cart.ts shop', ['first']],
]) {
  test(`a bar of ${name} leads to its sessions`, async ({ page }) => {
    await chart(page, name).getByRole('link', { name: bar }).click();
    await expect(titles(page)).toHaveText(sessions.map((id) => `Title of ${id}`));
  });
}

test('the filter for a tool can be removed', async ({ page }) => {
  await page.goto(`${site.url}?tool=Bash`);
  await page.getByRole('button', { name: 'Remove filter: Called: Bash' }).click();

  await expect(page).toHaveURL(site.url);
  await expect(titles(page)).toHaveCount(4);
});

test("the list's filters narrow every figure and link, and Back undoes them", async ({ page }) => {
  await page.locator('.filters summary', { hasText: 'Project' }).click();
  await page.getByRole('checkbox', { name: 'ledger 1' }).check();
  await page.keyboard.press('Escape');

  await expect(page.locator('.page-heading').getByRole('status')).toHaveText('1 of 4 sessions');
  await page.reload();
  await expect(chart(page, 'Usage by month').locator('tbody tr')).toHaveText([/Apr 2026\s*1,234 1 session/]);
  await expect(chart(page, 'Providers').getByRole('link')).toHaveAttribute('href', /project=ledger&provider=Codex$/);

  await page.goBack();
  await expect(chart(page, 'Projects').locator('li')).toHaveCount(3);
});

test('every row can be reached', async ({ page }) => {
  const files = chart(page, 'Most-changed files');
  await expect(files.locator('li')).toHaveCount(8);
  await files.getByRole('button', { name: 'Show all 13' }).click();

  await expect(files.locator('li')).toHaveCount(13);
  await expect(files.locator('li').nth(8)).toBeFocused();
  await expectAccessible(page);
});
