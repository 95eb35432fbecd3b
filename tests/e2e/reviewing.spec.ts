// What a reviewer does on a session's page: reads its changes, follows its links, and keeps their place.
import { writeStored } from '../../src/formats/stored/write.ts';
import { edit, numberedLines, plain, reply, sessionOf, shell, tool } from '../render/support.ts';
import { everyView } from './session-fixtures.ts';
import { expect, expectAccessible, test, useSite } from './support.ts';

const diffOf = (path, fields) => tool('edit', { input: [{ type: 'diff', path, text: '', ...fields }] });
const longOutput = numberedLines(3000);

const question = tool('question', {
  input: [{ type: 'question', text: 'Which currency?', options: [{ text: 'Pounds' }, { text: 'Euros' }] }],
  output: [{ type: 'fields', fields: [{ name: 'Which currency?', value: 'Euros' }] }],
});

const work = sessionOf(
  [
    [
      'Add a total',
      question,
      tool('approval', { input: [{ type: 'markdown', text: 'Sum the prices' }], outcome: { status: 'ok' } }),
      diffOf('src/total.ts', { change: 'created', text: '+const total = 1;\n+export { total };' }),
      shell('npm test', longOutput, { outcome: { status: 'failed', exitCode: 1 } }),
      { type: 'notice', kind: 'interruption', text: '' },
    ],
    [
      'Make it two',
      edit('src/total.ts', '-const total = 1;\n+const total = 2;'),
      diffOf('old name.ts', { change: 'deleted' }),
      tool('edit', { path: 'a.md', subject: 'a.md' }),
      edit('b.md', '+b'),
      edit('c.md', '+c'),
      { ...edit('refused.md', '+no'), outcome: { status: 'refused' } },
      shell('git commit -m "Add a total"', '[main 6302351] Add a total'),
      tool('shell', {
        input: [{ type: 'command', text: 'gh pr create' }],
        output: [plain('https://git.example.com/acme/shop/pull/7')],
      }),
      reply('Done.'),
    ],
  ],
  { id: 'work', title: 'Add a total', project: 'shop', note: 'Read turn 2', startedAt: '2026-04-01T09:00:00.000Z' },
);
work.movedAnchors = { 't1-9': 't2-7' };

const copy = sessionOf([], {
  id: 'copy',
  title: 'A resumed copy',
  startedAt: '2026-04-02T09:00:00.000Z',
  continues: ['work'],
  movedAnchors: { t2: 'work#t2' },
});

/** Two pages, with turns of very different heights and a folded run of steps in each. */
const long = sessionOf(
  Array.from({ length: 150 }, (_, index) => [
    `Question ${index + 1}`,
    ...Array(8).fill(shell('ls', 'a.ts')),
    edit(`src/file${index % 2 ? 'Odd' : index}.ts`, `+line${index}`),
    reply(`answer${index + 1} ${'word '.repeat(index % 3 ? 2400 : 5)}`),
  ]),
  { id: 'long' },
);

const site = useSite({
  files: {
    ...Object.fromEntries([work, copy, long, everyView].map((one) => [`content/${one.id}.json`, writeStored(one)])),
    'content/pages/notes.mdx': '---\ntitle: Notes\n---\n\n<Session id="work" turns="1" />\n',
    'threadpress.config.mjs': `export default { repositories: { shop: 'https://git.example.com/acme/shop' } };`,
  },
});

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const phone = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };
const open = (page, path) => page.goto(`${site.url}s/${path}`);
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const file = (page, path) => page.locator(`[id="changes:${path}"]`);
const topOf = (locator) => locator.evaluate((element) => Math.round(element.getBoundingClientRect().top));

/** Each control that is drawn is the topmost element at its own centre, once it is scrolled to. */
async function expectHittable(page, scope) {
  const { checked, covered } = await page.locator(scope).evaluateAll(async (roots) => {
    const controls = roots.flatMap((root) => [...root.querySelectorAll('a[href], button, summary, input')]);
    const drawn = controls.filter((control) => control.checkVisibility() && !control.matches('.skip-link'));
    const covered = [];

    const isHit = (control) => {
      control.scrollIntoView({ block: 'center', inline: 'center' });
      const { x, y, width, height } = control.getClientRects()[0];
      return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };

    for (const control of drawn) {
      // What was far from the screen is laid out a few frames after it comes near.
      let frames = 0;
      while (!isHit(control) && ++frames < 6) await new Promise(requestAnimationFrame);
      if (frames === 6) covered.push(control.outerHTML.slice(0, 150));
    }
    return { checked: drawn.length, covered };
  });

  expect(checked).toBeGreaterThan(2);
  expect(covered).toEqual([]);
}

test('Changes joins the edits of each file, and links to them and their prompts', async ({ page }) => {
  await open(page, 'work/');
  await page.getByRole('link', { name: 'and 1 more file' }).click();

  await expect(page.locator('.changes > header')).toHaveText(
    '5 files changed1 created, 3 edited, 1 deleted · line counts are unknown for 2 files',
  );
  await expect(page.locator('.transcript')).toBeHidden();
  await expect(file(page, 'src/total.ts').locator('pre')).toHaveText(
    '@@ -0,0 +1,2 @@ +const total = 2; +export { total };',
  );
  await expect(file(page, 'src/total.ts').locator('.k').first()).toHaveText('const');
  await expect(file(page, 'a.md').locator('summary')).toHaveText('a.md 1 edit');
  await expect(page.getByRole('link', { name: 'Turn 2 Make it two' }).first()).toHaveAttribute('href', '#t2');
  await expectAccessible(page);

  await page.locator('.outline').getByRole('link', { name: 'old name.ts' }).click();
  await expect(file(page, 'old name.ts')).toHaveAttribute('open');

  await page.getByRole('link', { name: 'Edit 2' }).click();
  await expect(page.locator('#t2-1 del')).toBeInViewport();

  await page.goBack();
  await expect(file(page, 'src/total.ts')).toBeVisible();
  await press(page, 'All');
  await expect(page).toHaveURL(`${site.url}s/work/`);
});

test('Changes covers every page of a long session, and loads only when it is opened', async ({ page }) => {
  const requests = [];
  page.on('request', (request) => /changes|export\./.test(request.url()) && requests.push(request.url()));
  await open(page, 'long/');
  expect(requests).toEqual([]);

  await press(page, 'Changes');
  await expect(page.locator('.changed-file')).toHaveCount(76);
  await file(page, 'src/file148.ts').getByRole('link', { name: 'Edit 1' }).click();

  await expect(page.locator('#t149-9 ins')).toBeInViewport();
  await expect(page).toHaveURL(/parts\/2\//);
});

test('Changes says so when it cannot be loaded', async ({ page }) => {
  await page.route('**/export.*', (route) => route.abort());
  await open(page, 'long/#changes');
  await expect(page.getByRole('alert')).toContainText('could not be loaded');
});

test('the header and the outline link commits and pull requests, and the outline marks setbacks', async ({ page }) => {
  await open(page, 'work/');
  const links = {
    '.session-header': { 6302351: /shop\/commit\/6302351$/, 'Pull request 7': /shop\/pull\/7$/ },
    '#commits': { 6302351: /shop\/commit\/6302351$/, '#7': /shop\/pull\/7$/, 'Add a total': '#t2-7' },
    '#prompts': { '1 failed call': '#t1-4', '1 interruption': '#t1-5', '1 refusal': '#t2-6', '1 commit': '#t2-7' },
  };

  for (const [scope, hrefs] of Object.entries(links)) {
    for (const [name, href] of Object.entries(hrefs)) {
      await expect(page.locator(scope).getByRole('link', { name, exact: true })).toHaveAttribute('href', href);
    }
  }
  await expectAccessible(page);
});

test('a question and a plan stay in the conversation', async ({ page }) => {
  await open(page, 'work/');
  await press(page, 'Conversation only');

  for (const text of ['Which currency?', 'Pounds', 'Answer Euros', 'Sum the prices', 'Approved']) {
    await expect(page.getByText(text)).toBeVisible();
  }
  await expect(page.locator('#t1-3')).toBeHidden();
});

test('sessions that continue one another link both ways, and moved anchors land on their targets', async ({ page }) => {
  await open(page, 'work/#t1-9');
  await expect(page.locator('#t2-7 .output')).toBeInViewport();

  await page.locator('.session-header').getByRole('link', { name: 'A resumed copy' }).click();
  await expect(page.locator('.session-end')).toContainText('adds nothing');
  await expect(page.locator('.session-end a')).toHaveAttribute('href', '/team/ai/s/work/');
  await expectAccessible(page);

  await open(page, 'copy/#t2-9');
  await expect(page).toHaveURL(`${site.url}s/work/#t2-9`);
});

test('a reload and Back return to the reading place, with its folds open', async ({ page }) => {
  await open(page, 'long/#t20');
  await expect(page.locator('#t20 .prompt')).toBeInViewport();
  const call = page.locator('#t60-5');
  await page.locator('#t60 .run > summary').click();
  await call.locator('summary').click();
  await page.mouse.wheel(0, 130);
  await page.waitForTimeout(500);
  await expect(call).toBeInViewport();
  const top = await topOf(call);
  const expectReturned = async () => {
    await expect.poll(async () => Math.abs((await topOf(call)) - top)).toBeLessThan(3);
    await expect(call).toHaveAttribute('open');
  };

  await page.reload();
  await expectReturned();

  // Playwright's own click would first scroll the page to centre the link.
  await page.locator('.outline [data-number="5"]').dispatchEvent('click');
  await expect(page.locator('#t5 .prompt')).toBeInViewport();
  await page.goBack();
  await expectReturned();

  await page.goto(site.url);
  await page.goBack();
  await expectReturned();
});

test('a reload returns to the middle of a long reply', async ({ page }) => {
  await open(page, 'long/#t59-10');
  await expect(page.locator('#t59-10')).toBeInViewport();
  await page.mouse.wheel(0, 2500);
  await expect.poll(() => topOf(page.locator('#t59-10'))).toBeLessThan(-2400);
  const top = await topOf(page.locator('#t60'));

  await page.reload();
  await expect.poll(async () => Math.abs((await topOf(page.locator('#t60'))) - top)).toBeLessThan(3);
});

test('k at the top of a later page goes to the turn before it', async ({ page }) => {
  await open(page, 'long/parts/2/');
  const first = Number((await page.locator('.turn').first().getAttribute('id')).slice(1));
  await page.keyboard.press('k');

  await expect(page.locator(`#t${first - 1} .prompt`)).toBeInViewport();
});

test('the outline is a few Tab stops from the top, can be skipped, and is one key away', async ({ page }) => {
  await open(page, 'long/');
  await page.locator('.theme-switch').focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await expect(page.locator('.outline [data-number="1"]')).toBeFocused();

  for (const key of ['Shift+Tab', 'Enter', 'Tab']) await page.keyboard.press(key);
  await expect(page.locator('.session-header :focus')).toBeVisible();

  await open(page, 'long/#t40');
  await expect(page.locator('.outline [aria-current]')).toHaveText('Question 40');
  await page.keyboard.press('o');
  await expect(page.locator('.outline [data-number="40"]')).toBeFocused();
});

test('when the rest of a body cannot be fetched, the page stays and nothing is copied', async ({ page }) => {
  await page.route('**/parts/rest/**', (route) => route.abort());
  await open(page, 'work/#t1-4');
  const output = page.locator('#t1-4 .output');

  await output.getByRole('link', { name: /more lines/ }).click();
  await expect(output.locator('.more')).toContainText('could not be loaded');
  await output.getByRole('button', { name: 'Copy code' }).click();
  await expect(page.getByText('Could not copy')).toBeAttached();

  await page.unroute('**/parts/rest/**');
  await output.getByRole('link', { name: /Try again/ }).click();
  await expect(output).toContainText('number3000');
});

test('an embed copies the whole of a long body', async ({ page }) => {
  await page.goto(`${site.url}pages/notes/`);
  await page.locator('summary', { hasText: 'npm test' }).click();
  await page.locator('.output').getByRole('button', { name: 'Copy code' }).click();

  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(longOutput);
});

for (const [screen, settings] of Object.entries({ 'a wide screen': {}, 'a phone': phone })) {
  test.describe(`on ${screen}`, () => {
    test.use(settings);

    test.describe('every control can be hit', () => {
      for (const [path, scope] of [
        ['views/', 'article'],
        ['work/', 'article'],
        ['work/#changes', 'article'],
        ['long/', '#t1, #t50, .pager'],
      ]) {
        test(`with every fold open at ${path}`, async ({ page }) => {
          await open(page, path);
          await page
            .locator(path.includes('#') ? '.changed-file' : '.turn')
            .first()
            .waitFor();
          await press(page, 'Expand all');
          await expectHittable(page, scope);
        });
      }

      test('in the menus and the outline', async ({ page }) => {
        await open(page, 'work/');
        await page.locator('.export-menu > summary').click();
        await expect(page.locator('.export-menu .menu-items')).toBeInViewport({ ratio: 1 });
        await expectHittable(page, '.export-menu');

        await page.keyboard.press('Escape');
        await page.keyboard.press('o');
        await expectHittable(page, '.outline');
      });
    });
  });
}

test.describe('on a phone', () => {
  test.use(phone);

  test('the header is short, and the copy button covers no code', async ({ page }) => {
    await open(page, 'views/');
    expect(await topOf(page.locator('.glance'))).toBeLessThan(300);

    await open(page, 'views/#t1-2');
    const [code, button] = await Promise.all(
      ['pre', '.copy'].map((part) => page.locator(`#t1-2 .command ${part}`).boundingBox()),
    );
    expect(button.x).toBeGreaterThanOrEqual(code.x + code.width);
  });

  test('the outline opens at the prompt that is being read', async ({ page }) => {
    await open(page, 'long/#t80');
    await expect(page.locator('.outline [aria-current]')).toHaveText('Question 80');
    await press(page, 'Outline');

    await expect(page.locator('.outline [aria-current]')).toBeInViewport();
  });
});
