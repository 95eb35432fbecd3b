import { describe, expect, test } from 'vitest';
import { writeUpPath } from '../../src/site/write-ups/read.ts';
import { plainText } from '../../src/site/write-ups/plain-text.ts';
import { chosenTurns } from '../../src/site/content/worker.ts';
import { runCli } from '../support/cli.ts';
import { temporaryFolder } from '../support/files.ts';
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
