import * as fc from 'fast-check';
import { htmlToHast } from 'satteri';
import { describe, expect, test } from 'vitest';
import { toStorage } from '../../src/export/writers/confluence.ts';
import { toMarkdown } from '../../src/export/writers/markdown.ts';
import { toBlocks } from '../../src/export/writers/notion.ts';
import { textOfBlocks } from '../push/stand-ins/notion-rules.ts';
import { readStorage } from '../push/stand-ins/storage-rules.ts';
import { renderPages } from '../render/support.ts';
import { marks, markup, textOf, words } from './hostile.ts';
import { readMarkdown } from './markdown-reader.ts';
import { documentFor, reply, sessionOf } from './sessions.ts';

// Each text is compared with the session's own, never with something that has been parsed on the way.

/** A link's address shows only on paper, and a fence's label is a caption here and a setting in the exports. */
function shownText(node) {
  const classes = node.properties?.className ?? [];
  if (
    classes.includes('address') ||
    classes.includes('caption') ||
    (node.tagName === 'summary' && node.children[0]?.value === 'Whole prompt')
  )
    return '';
  return node.value ?? node.children.map(shownText).join('');
}

const secondTurn = (session) => documentFor(session).turns[1];

const readers = {
  async page(session) {
    const { transcript } = (await renderPages(session)).pages[0];
    return shownText(htmlToHast(transcript, { fragment: true }));
  },
  Markdown: (session) =>
    readMarkdown(toMarkdown({ title: '', head: [], turns: [secondTurn(session)], closing: [] })).text,
  Confluence: (session) => readStorage(toStorage(secondTurn(session), 'cloud'), 'cloud').text,
  Notion: (session) => textOfBlocks(toBlocks(secondTurn(session))),
};

const squeezed = (text) => text.replace(/\s/g, '');

/** What a reader finds between two sentinels. The last pair counts, since a heading may repeat a prompt's start. */
async function readBack(read, role, text) {
  const framed = `OPENS\n\n${text}\n\nCLOSES`;
  const turn = role === 'prompt' ? [framed] : ['Go', reply(framed)];
  const shown = squeezed(await read(sessionOf([['First'], turn])));
  return shown.slice(shown.lastIndexOf('OPENS') + 'OPENS'.length).replace(/CLOSES$/, '');
}

const code = [
  '- timeout = 30\n+ timeout = 300',
  'ignore src/**/*.ts and lib/**/*.js',
  '**/*.ts and **/tests/**',
  '*.ts,*.js or test_* and *_test',
  'x**2 + y**2',
  'compute a*b*c, 2*3*4 and (a+b)*c*(d)',
  'count(*) and sum(*), "*" or "*"',
  'arr[0](x) and fns[i](a)',
  '>>> x = 1\n>>> y',
  'C:\\Users\\me\\.config\\_x and \\\\server\\share and \\(x\\)',
  'make \\\n  all',
  'pkg/__init__.py sets __all__',
  'Replace each <br> with a newline, or end with <br>',
  'Wrap it in <table></table> or <details>this</details>.',
  'x[^1]\n\n[^1]: note',
];

const typedOnly = [
  '1. open C:\\Users\\me\\.ssh\n5. a*b*c',
  '| 40px*40px | 2*3 |\n|---|---|',
  '# a\n**b** &amp; [c](d) \\*\n===',
];
const seeded = { seed: 7, numRuns: Number(process.env.PROPERTY_RUNS ?? 200) };

describe.each(Object.entries(readers))('%s', (_, read) => {
  test.each([...code, ...typedOnly])('keeps the prompt %j', async (text) => {
    expect(await readBack(read, 'prompt', text)).toBe(squeezed(text));
  });

  test.each(code)('keeps the reply %j', async (text) => {
    expect(await readBack(read, 'reply', text)).toBe(squeezed(text));
  });

  test.each([
    ['<table><tr><td>a</td></tr></table>\n\nWrap it in <td></td> or <tr></tr>.', 'Wrap it in <td></td> or <tr></tr>.'],
    ['| Size |\n|-|\n| 40px*40px or 2*3 | more |', '40px*40px or 2*3 | more'],
    ['[me](mailto:me@example.com)', 'me (mailto:me@example.com)'],
  ])('keeps the words of %j', async (text, kept) => {
    expect(await readBack(read, 'reply', text)).toContain(squeezed(kept));
  });

  test('keeps every character of any prompt but backticks', async () => {
    // A fence's label is left out, as it is no part of the text.
    const prompts = textOf([...marks, ...words, ...markup]).filter((text) => !/```[^\n`]/.test(text));
    const property = fc.asyncProperty(prompts, async (text) => {
      expect((await readBack(read, 'prompt', text)).replaceAll('`', '')).toBe(squeezed(text).replaceAll('`', ''));
    });
    await fc.assert(property, seeded);
  });
});

const tags = ['<br>', '<kbd>', '</kbd>', '\n\n<details><summary>', '</summary>', '</details>', '<td>', '</td>'];
const links = [
  '[a](../b)',
  '[a](https://example.com "T")',
  '![a](https://example.com/i.png)',
  '[r]',
  '\n\n[r]: https://example.com\n',
];

// Fences are whole, so that no word becomes a label.
const fragments = [
  ...marks.filter((mark) => !/^[`~]{3}/.test(mark)),
  '\n```\n',
  ...words,
  ...markup,
  ...tags,
  ...links,
  ...code,
];
const replies = fc
  .array(fc.option(fc.constantFrom(...fragments), { freq: 4 }), { maxLength: 30, size: 'max' })
  .map((fragments) => fragments.map((fragment, index) => fragment ?? `word${index}x`).join(''))
  .filter((text) => !/(```|~~~)[^\n]/.test(text));

test('any reply keeps its words, and reads the same on the page and in every export', async () => {
  // Exports draw these where they lack a table, a rule or a box.
  const withoutDrawing = (text) => text.replace(/[|—☐☑↳]/g, '');

  const property = fc.asyncProperty(replies, async (text) => {
    const { page, Notion, ...others } = readers;
    const shown = withoutDrawing(await readBack(page, 'reply', text));
    const inNotion = await readBack(Notion, 'reply', text);

    for (const word of text.match(/word\d+x/g) ?? []) {
      // A word in the target of a web link is an address, not text.
      if (!/\]\(|\]: |<https/.test(text)) for (const read of [shown, inNotion]) expect(read).toContain(word);
    }
    for (const read of Object.values(others)) expect(withoutDrawing(await readBack(read, 'reply', text))).toBe(shown);
  });

  await fc.assert(property, seeded);
});
