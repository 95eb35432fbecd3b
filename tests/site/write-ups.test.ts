import { globSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { readWriteUps, writeUpPath } from '../../src/site/write-ups/read.ts';
import { plainText } from '../../src/site/write-ups/plain-text.ts';
import { chosenTurns } from '../../src/site/content/worker.ts';
import { build, filesHolding } from '../build/support.ts';
import { runCli } from '../support/cli.ts';
import { temporaryFolder, writeFiles } from '../support/files.ts';
import { chat, contentOf } from './support.ts';

test.each([
  ['Release Notes.mdx', 'pages/release-notes/'],
  ['guides/index.mdx', 'pages/guides/'],
  ['guides/v1.2 #3.mdx', 'pages/guides/v1-2-3/'],
  ['日本語.mdx', 'pages/日本語/'],
])('%s is published at %s', (file, path) => {
  expect(writeUpPath(file)).toBe(path);
});

test('search gets the words and code of a page, and none of its machinery', () => {
  const mdx =
    'import x from \'./x.js\'\n\n## Head\n\nOne *wrapped*\nline {x}\n\n<Session id="a" />\n\n```js\ncode()\n```\n\n|a|b|\n|-|-|';
  expect(plainText(mdx).split('\n')).toEqual(['Head', 'One wrapped line ', 'code()', 'a b']);
});

describe('choosing turns', () => {
  const session = chat('a', { turns: [['One'], ['Two'], ['Three'], ['Four']] });

  test.each([
    [undefined, [1, 2, 3, 4]],
    ['2-3', [2, 3]],
    ['3-, 1', [1, 3, 4]],
  ])('%s gives %j', (turns, numbers) => {
    expect(chosenTurns(session, turns)).toEqual(numbers);
  });

  test.each([
    ['2-9', 'no turn 9'],
    ['5-', 'no turn 5'],
    ['3-2', 'Write turns'],
    ['0', 'Write turns'],
    ['', 'Write turns'],
  ])('"%s" is refused', (turns, message) => {
    expect(() => chosenTurns(session, turns)).toThrow(message);
  });
});

const titled = (body) => `---\ntitle: Notes\n---\n\n${body}\n`;

test.each([
  ['a wrong id', { 'notes.mdx': titled('<Session id="nope" />') }, /notes\.mdx: <Session id="nope" \/>: No session/],
  ['a mistyped property', { 'notes.mdx': titled('<Session id="a" turn="1" />') }, /notes\.mdx: .*no property "turn"/],
  [
    'a missing image or page',
    { 'notes.mdx': titled('![](/plan.png) [Next](./next.mdx)') },
    /notes\.mdx: \/plan\.png leads to nothing[^]*notes\.mdx: \.\/next\.mdx leads/,
  ],
  ['a syntax error', { 'notes.mdx': titled('Fine\n\n<Session id="a">') }, /notes\.mdx:7:1/],
  ['a missing title', { 'notes.mdx': 'Words' }, /notes\.mdx[^]*title/],
  ['a remote image', { 'notes.mdx': titled('![](https://example.com/a.png)') }, /notes\.mdx: .*other hosts/],
  ['two pages at one address', { 'a b.mdx': titled(''), 'a-b.mdx': titled('') }, /a b\.mdx: .*a-b\.mdx has the same/],
])('%s fails the build by name', async (_, pages, message) => {
  const files = Object.entries(pages).map(([name, content]) => [`content/pages/${name}`, content]);
  const cwd = temporaryFolder({ ...contentOf(chat('a')), ...Object.fromEntries(files) });
  const { code, stderr } = await runCli(['build'], { cwd });

  expect(code).toBe(1);
  expect(stderr).toMatch(message);
});

describe('front matter', () => {
  const read = (fields, name = 'a.mdx') =>
    readWriteUps(temporaryFolder({ [`content/pages/${name}`]: `---\ntitle: Notes\n${fields}\n---\n\nWords\n` }), false);

  test.each([
    ['2026-12-11', '2026-12-11'],
    ['"2026-12-11"', '2026-12-11'],
    ['December 11, 2026', '2026-12-11'],
    ['11 Dec 2026', '2026-12-11'],
    ['', undefined],
  ])('the date %s is %s in Berlin too', async (date, day) => {
    vi.stubEnv('TZ', 'Europe/Berlin');
    onTestFinished(vi.unstubAllEnvs);
    expect((await read(`date: ${date}`))[0].date).toBe(day);
  });

  test.each([
    ['date: 11.12.2026', 'a.mdx:3: date: expected a date such as'],
    ['date: 11/12/2026', 'a.mdx:3: date:'],
    ['date: sometime in 2026', 'a.mdx:3: date:'],
    ['author: Ida\ndraft: yes please', 'a.mdx:4: draft:'],
    ['author: Ida\ndescription: a: b', 'a.mdx:4: '],
  ])('%j is refused, with its file and line', async (fields, message) => {
    await expect(read(fields)).rejects.toThrow(`content/pages/${message}`);
  });
});

describe('a site with drafts, links and an embed of a retracted session', () => {
  let root, stderr;
  const page = (path) => readFileSync(join(root, 'dist/pages', path, 'index.html'), 'utf8');

  beforeAll(async () => {
    root = temporaryFolder({
      ...contentOf(chat('kept'), chat('gone', { turns: [['Pick the medlar']] })),
      'shared/plan.txt': 'The plan',
      'public/robots.txt': '',
      'content/pages/notes.mdx': titled(
        '<Session id="go" />\n\n[One](./guides/Rückblick.mdx#end), <a href="/insights/">two</a>, [three](/plan.txt), [four](/s/gone/)',
      ),
      'content/pages/guides/Rückblick.mdx': titled('[Back](../notes)'),
      'content/pages/_drafts/plan.mdx': titled('quince <unclosed'),
      'content/pages/later.mdx': '---\ndraft: true\n---\n\nquince ![](./quince.png)',
      'content/pages/quince.png': 'not published',
      'content/pages/plain.md': titled('Words'),
    });
    symlinkSync(join(root, 'shared/plan.txt'), join(root, 'public/plan.txt'));

    expect((await runCli(['remove', 'gone'], { cwd: root })).code).toBe(0);
    ({ stderr } = await build(root, '--base', '/team/'));
  });

  test('the embed is shown as withdrawn, and its write-up is named', () => {
    expect(page('notes')).toContain('This session was withdrawn.');
    expect(stderr).toMatch(/content\/pages\/notes\.mdx: .*withdrawn/);
    expect(filesHolding(root, 'medlar')).toEqual([]);
  });

  test('nothing of a draft is published', () => {
    expect(readdirSync(join(root, 'dist/pages')).sort()).toEqual(['guides', 'index.html', 'notes']);
    expect(filesHolding(join(root, 'dist'), 'quince')).toEqual([]);
  });

  test('links lead to pages below the base', () => {
    for (const href of ['/team/pages/guides/r%C3%BCckblick/#end">One', '/team/insights/">two', '/team/plan.txt">three'])
      expect(page('notes')).toContain(`href="${href}`);
    expect(page('guides/rückblick')).toContain('href="/team/pages/notes/">Back');
  });

  test('a Markdown file is named, and a link in public/ is copied as a file', () => {
    expect(stderr).toContain('content/pages/plain.md: not published');
    expect(lstatSync(join(root, 'dist/plan.txt')).isFile()).toBe(true);
  });

  test('an edited write-up renders no session again', async () => {
    const [copy] = globSync('.threadpress/astro/**/s/kept/index.html', { cwd: root });
    const before = statSync(join(root, copy)).mtimeMs;
    writeFiles(root, { 'content/pages/guides/Rückblick.mdx': titled('New words') });

    expect((await build(root, '--base', '/team/')).stdout).toContain('(0 rendered)');
    expect(page('guides/rückblick')).toContain('New words');
    expect(statSync(join(root, copy)).mtimeMs).toBe(before);
  });
});
