import { expect, test } from 'vitest';
import { exportHtml } from '../../src/export/html.ts';
import { pageOfAnchor } from '../../src/model/permalinks.ts';
import { resumeCommand } from '../../src/model/resume.ts';
import { renderTurns } from '../../src/render/embed.ts';
import { grammarFiles } from '../../src/render/highlight/grammars.ts';
import { edit, numberedLines, render, reply, sessionOf, shell, textOf, tool, turnsHtml } from './support.ts';

const codeOf = (html) => [...html.matchAll(/<pre.*?<\/pre>/gs)].map(([pre]) => textOf(pre));
const image = (mediaType, data) => ({ type: 'image', mediaType, data });

test.each([
  ['many lines', numberedLines(40_000)],
  ['one line of emoji', `a${'😀'.repeat(300_000)}`],
])('a body of %s shows its head, and its parts hold exactly the rest', async (_, output) => {
  const { pages, overflow } = await render([['Run it', shell('run', output)]]);
  const chunks = [codeOf(pages[0].transcript)[1], ...overflow.flatMap(({ html }) => codeOf(html))];

  expect(pages[0].transcript.length).toBeLessThan(10_000);
  expect(pages[0].transcript).toContain('href="/s/one/parts/rest/1-v/#r1"');
  expect(chunks.join('') === output && chunks.every((chunk) => chunk.isWellFormed())).toBe(true);
});

test('many long bodies share few overflow pages', async () => {
  const { overflow } = await render([['Run them', ...Array(60).fill(shell('run', numberedLines(700)))]]);
  expect(overflow).toHaveLength(2);
});

test('a very long session continues on further pages, where every anchor is found', async () => {
  const replies = (count) => Array(count).fill(reply('word '.repeat(4000)));
  const task = tool('task', { subagent: { type: 'subagent', prompt: null, blocks: replies(150) } });
  const { pages } = await render([
    ['One', ...replies(150)],
    ['Two', task],
    ...Array(150).fill(['More', ...replies(1)]),
  ]);
  const firstAnchors = pages.map(({ firstAnchor }) => firstAnchor);

  const placed = pages.flatMap(({ transcript }, page) =>
    transcript.match(/(?<= id=")[^"]+(?=" data-block="text")/g).map((anchor) => ({ anchor, page })),
  );

  expect(new Set(firstAnchors.map((anchor) => anchor.split('-').length))).toEqual(new Set([1, 2, 3]));
  expect(new Set(placed.map(({ anchor }) => anchor)).size).toBe(450);
  expect(placed).toEqual(placed.map(({ anchor }) => ({ anchor, page: pageOfAnchor(anchor, firstAnchors) })));
});

test('a small session is wholly highlighted, and a large one names the grammars that it leaves to the browser', async () => {
  const change = edit('a.go', '+func main() {}');
  const small = await render([['Do it', change]]);
  const large = await render([['Do it', reply('```py\npass\n```'), ...Array(1000).fill(change)]]);

  expect(small.pages[0].transcript).not.toContain('data-language');
  expect(small.pages[0].transcript).toContain('<span class="k">func</span>');
  expect(large.languages).toEqual(['go']);
  expect(large.pages[0].transcript).toContain('<span class="k">pass</span>');
  expect((await grammarFiles(['go'])).map(({ path }) => path)).toEqual(['go.json', 'onig.wasm']);
});

test('a page does not depend on the languages of pages rendered before it', async () => {
  const turns = [['Show', reply('````md\n```ruby\ndef a; end\n```\n````')]];
  const before = await render(turns);

  await render([['Show', reply('```ruby\ndef a; end\n```')]]);
  expect(await render(turns)).toEqual(before);
});

test("the model's family decides whether the summary leads with the work or the explanation", async () => {
  const turns = [['Fix it', edit('a.ts', '+a'), shell('npm test', 'ok'), reply('It was a race.')]];
  const labels = async (model) => (await render(turns, { models: [model] })).pages[0].overview.match(/(?<=<dt>)[^<]+/g);

  expect(await labels('gpt-5.5')).toEqual(['Changed', 'Last ran', 'Outcome']);
  expect(await labels('claude-opus-4-7')).toEqual(['Outcome', 'Changed', 'Last ran']);
});

test.each([
  [
    ['src/a.ts', 'lib/b.ts'],
    ['a.ts', 'b.ts'],
  ],
  [
    ['src/cart/index.ts', 'src/user/index.ts', 'index.ts'],
    ['cart/index.ts', 'user/index.ts', 'index.ts'],
  ],
  [
    ['web/src/app/main.ts', 'api/src/app/main.ts'],
    ['web/…/main.ts', 'api/…/main.ts'],
  ],
])('the summary tells the changed files %j apart', async (paths, names) => {
  const { pages } = await render([['Fix it', ...paths.map((path) => edit(path, '+a'))]]);

  expect(pages[0].overview.match(/(?<=<code>)[^<]+/g)).toEqual(names);
});

test('the outcome is the last reply, however short', async () => {
  const earlier = reply('I migrated the table to the new schema and all 240 tests pass, so this is ready to deploy.');
  const { pages } = await render([
    ['Migrate', earlier],
    ['Check', reply('It corrupted data.'), reply(' ')],
  ]);

  expect(textOf(pages[0].overview)).toContain('Outcome\nIt corrupted data.');
  expect(pages[0].overview).toContain('href="#t2-1"');
});

test('a one-shot answer from Codex leads with its code', async () => {
  const turns = [['Write it', reply('Here:\n\n```py\nprint(1)\n```')]];

  expect(codeOf((await render(turns, { models: ['codex'] })).pages[0].overview)).toEqual(['print(1)']);
  expect((await render(turns, { models: ['claude-opus-4-7'] })).pages[0].overview).toBe('');
});

test('the header links its chips, shows tokens and leaves out what is unknown', async () => {
  const usage = { input: 1000, output: 500, cacheRead: 11_000, cacheWrite: 0 };
  const { heading } = (await render([['Hi']], { project: 'a&b', usage })).pages[0];

  expect(heading).toContain('href="/?project=a%26b"');
  expect(textOf(heading)).toBe('A session\n1 prompt · 12.5K tokens (500 out)\na&b');
});

test.each([
  ['https://example.com/team/shop/', 'https://example.com/team/shop/commit/abc1234'],
  ['git@example.com:team/shop.git', 'https://example.com/team/shop/commit/abc1234'],
  ['javascript:alert(1)', '/?commit=abc1234'],
])('with the repository %s, a commit links to %s', async (repositoryUrl, href) => {
  const { pages } = await render([['Hi']], { repositoryUrl, tags: { git_commit: 'abc1234' } });
  expect(pages[0].heading).toContain(`href="${href}"`);
});

test('raster images become side files, and all others a placeholder', async () => {
  const blocks = [image('image/png', 'AAAA'), image('image/svg+xml', 'AAAB'), image('image/png', null)];
  const { pages, images } = await render([['Look', ...blocks]]);

  expect(images).toHaveLength(1);
  expect(pages[0].transcript).toContain(`src="/s/one/${images[0].path}"`);
  expect(pages[0].transcript.match(/Image not published/g)).toHaveLength(2);
});

test("embedded turns have no ids, and link to the session's page", async () => {
  const session = sessionOf([['First'], ['Second', shell('run', numberedLines(5000))]]);
  const html = await turnsHtml(await renderTurns(session, [2], { base: '/ai/' }));

  expect(html).not.toMatch(/ id=|First/);
  expect(new Set(html.match(/(?<=href=")[^"]+/g))).toEqual(new Set(['/ai/s/one/#t2', '/ai/s/one/#t2-1']));
});

test('the single file holds whole bodies, images and notes', async () => {
  const session = sessionOf([['Run it', shell('run', numberedLines(5000)), image('image/png', 'AAAA')]]);
  const html = await exportHtml(session, { permalink: 'https://example.com/s/one/', notes: ['Turns 1 to 1.'] });

  for (const part of ['number5000', 'data:image/png;base64,AAAA', 'Turns 1 to 1.']) expect(html).toContain(part);
  expect(html).not.toMatch(/@import|<script|parts\//);
});

test.each([
  [{ id: 'a1', provider: 'Claude Code' }, 'claude --resume a1'],
  [{ id: 'safe', agentId: "a'; rm $(x)", provider: 'Codex' }, `codex resume 'a'\\''; rm $(x)'`],
  [{ id: 'safe', agentId: '--yolo', provider: 'Codex' }, null],
  [{ id: 'a1', provider: null }, null],
  [{ id: 'a1', provider: 'Codex', command: 'codex exec "hi"' }, 'codex exec "hi"'],
])('%o resumes with %s', (session, command) => {
  expect(resumeCommand(session)).toBe(command);
});
