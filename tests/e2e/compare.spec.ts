import { numberedLines, reply, shell } from '../render/support.ts';
import { chat, contentOf, hostileFields, markup } from '../site/support.ts';
import { expect, expectAccessible, test, useSite } from './support.ts';

const shared = `\`\`\`\n${numberedLines(12)}\n\`\`\``;
const answer = (lock) => reply(`Guard the cache with a ${lock} lock.\n\n${shared}`);
const longCode = (last) => reply(`\`\`\`\n${numberedLines(2000)}\n${last}\n\`\`\``);
const manyTurns = Array.from({ length: 30 }, (_, index) => [
  `Ask ${index}`,
  reply(`answer${index} ${'word '.repeat(12_000)}`),
]);

const site = useSite({
  files: contentOf(
    chat('opus-run', {
      models: ['claude-opus-4-7'],
      turns: [
        ['Write a cache', { type: 'thinking', text: 'Pondering' }, shell('ls', 'listing'), answer('plain')],
        ['Thanks', reply('### Welcome')],
      ],
    }),
    chat('gpt-run', {
      models: ['gpt-5'],
      turns: [
        [null, reply('Resumed.')],
        ['Write a cache', answer('shared')],
      ],
    }),
    chat('long-code-a', { turns: [['Print', longCode('ends early')]] }),
    chat('long-code-b', { turns: [['List', longCode('ends late')]] }),
    chat('ticked', { turns: [['Plan', reply('- [x] tests pass')], ['Go on'], ['Sum up', reply('All done.')]] }),
    chat('unticked', {
      turns: [
        ['Plan', reply('- [ ] tests pass')],
        ['Go on', reply('On it.')],
        ['Sum up', reply('All done.')],
      ],
    }),
    chat('paged', { turns: manyTurns }),
    chat('hostile', { ...hostileFields, turns: [[markup, reply(markup)]] }),
  ),
});

const pairs = (page) => page.locator('.turn-pair');
const columns = (page) => page.locator('.reply-columns > div');

test('two sessions are picked by keyboard, and their replies stand side by side', async ({ page }) => {
  await page.goto(`${site.url}compare/`);

  for (const [side, words] of [
    ['a', 'opus'],
    ['b', 'gpt'],
  ]) {
    await page.locator(`[data-side=${side}] summary`).press('Enter');
    await page.getByLabel(`Find session ${side}`).fill(words);
    await expect(page.locator(`[data-side=${side}] .rows > li`)).toHaveCount(1);
    await page.keyboard.press('Enter');
  }

  await expect(page).toHaveURL(`${site.url}compare/?a=opus-run&b=gpt-run`);
  await expect(columns(page)).toContainText(['a plain lock', 'a shared lock', 'Welcome', '']);
  await expect(pairs(page).first()).not.toContainText(/Pondering|listing/);
  await expect(pairs(page).last()).toContainText('No such turn in this session');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Swap' }).click();
  await expect(columns(page).first()).toContainText('a shared lock');
  await page.goBack();
  await expect(columns(page).first()).toContainText('a plain lock');
});

test('the diff marks changed words and folds what is the same', async ({ page }) => {
  await page.goto(`${site.url}compare/?a=opus&b=gpt`);
  await page.getByRole('link', { name: 'Diff' }).click();
  await expect(page).toHaveURL(/view=diff/);

  await expect(page.locator('del b')).toHaveText(['plain']);
  await expect(page.locator('ins b')).toHaveText([/Resumed/, 'shared']);
  await expect(pairs(page).locator('summary')).toHaveText(/^\d+ identical lines$/);
  await expectAccessible(page);
});

test('sessions with the same prompt are suggested, and link to each other and to their comparison', async ({
  page,
}) => {
  await page.goto(`${site.url}compare/`);
  await expect(page.locator('.compare-suggestions li')).toContainText([/Opus 4.7\s+and\s+GPT-5/]);
  await page.locator('[data-side=a] summary').click();
  await expect(page.locator('[data-side=a] .rows > li')).toHaveCount(8);
  await expectAccessible(page);

  await page.goto(`${site.url}s/opus-run/`);
  await page.getByRole('link', { name: 'Compare with' }).click();
  await expect(pairs(page)).toHaveCount(2);
});

test('the rest of a long listing is compared too', async ({ page }) => {
  await page.goto(`${site.url}compare/?a=long-code-a&b=long-code-b&view=diff`);
  await expect(page.locator('.diff-row b')).toHaveText(['early', 'late']);
});

test('a session of several pages is compared to its end', async ({ page }) => {
  await page.goto(`${site.url}compare/?a=paged&b=paged&view=diff`);
  await page.getByRole('button', { name: 'Show more turns' }).click();

  await expect(page.getByText('These replies are identical.')).toHaveCount(30);
  await expect(pairs(page).last().getByRole('link').first()).toHaveAttribute('href', /paged\/#t30$/);
});

test('an unknown or ambiguous id, and a page that does not load, are named', async ({ page }) => {
  await page.goto(`${site.url}compare/?a=nope&b=long`);
  await expect(page.locator('.compare-status')).toHaveText('No session has the id nope. Several ids start with long.');

  await page.route('**/s/gpt-run/', (route) => route.fulfill({ status: 503 }));
  await page.goto(`${site.url}compare/?a=opus-run&b=gpt-run`);
  await expect(page.locator('.compare-status')).toContainText('s/gpt-run/ answered with status 503');
});

test('markup stays text in both views', async ({ page }) => {
  for (const view of ['', 'diff']) {
    await page.goto(`${site.url}compare/?a=hostile&b=gpt-run&view=${view}`);
    await expect(pairs(page)).toContainText('<script>ran=1</script>');
    await expect(page.locator('.compare :is(img, script)')).toHaveCount(0);
  }
});

test('a ticked box is a difference, and an unanswered turn leaves later pairs in step', async ({ page }) => {
  await page.goto(`${site.url}compare/?a=ticked&b=unticked&view=diff`);

  await expect(pairs(page).first().locator('del, ins')).toHaveText(['- [x] tests pass', '- [ ] tests pass']);
  await expect(pairs(page)).toContainText([/Plan/, /Go on.*Go on.*On it/s, /Sum up.*Sum up.*identical/s]);
});
