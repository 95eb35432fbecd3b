import * as fc from 'fast-check';
import { htmlToHast } from 'satteri';
import { expect, test } from 'vitest';
import { plainLine, plainText } from '../../src/markdown/plain-text.ts';
import { htmlOf, render, reply, textOf } from './support.ts';

const markdown = (text) => htmlOf(reply(text));
const prompt = async (text) => (await render([[text]])).pages[0].transcript;

test.each([
  ['a leading block that looks like front matter', '---\nowner: kept\n---\nafter', 'owner: kept'],
  ['a generic type', 'Return a List<T> here', 'List<T>'],
  ['a comment', '<!-- remark -->', '<!-- remark -->'],
  ['a tag that is only named', 'Use <details> and <table> for that', '<details> and <table>'],
  ['a tag with attributes', '<details class="x">a</details>', '<details class="x">a</details>'],
  ['cells beyond the header', '| a |\n|---|\n| b | extra |', 'extra'],
  ['an unused reference', '[spec]: https://example.com/spec "The spec"', '[spec]: https://example.com/spec "The spec"'],
  ['a footnote', 'One[^why]\n\n[^why]: Because', 'Because'],
  ['the label of a fence', '```go:cmd/main.go title\nx\n```', 'go:cmd/main.go title'],
  ['the target of a link to a file', '[the parser](src/parse.ts#L4)', 'the parser (src/parse.ts#L4)'],
  ['the target of a web link', '[the guide](https://example.com/guide)', 'the guide (https://example.com/guide)'],
  ['a name between underscores', 'See __init__.py', '__init__.py'],
  ['tildes', 'PATH=~a:b~ now', 'PATH=~a:b~ now'],
])('%s stays on the page', async (_, source, shown) => {
  expect(textOf(await markdown(source))).toContain(shown);
});

test('folds, line breaks, keys and tables written as HTML are honoured, and all else beside them is text', async () => {
  const html = await markdown(
    '<details><summary><b>More</b></summary>\n\nPress <kbd>q</kbd><br>\n<img src=x>\n\n```js\nlet a\n```\n\n</details>\n\n' +
      '<table><tr><td colspan="2">cell</td></tr></table>',
  );

  expect(html).toContain('<details><summary><b>More</b></summary>');
  expect(html).toContain('<kbd>q</kbd><br>\n&lt;img src=x&gt;');
  expect(html).toContain('<span class="k">let</span>');
  expect(html).toContain('<td colspan="2">cell</td>');
});

test('only web and mail addresses become links, and a remote image is one of them', async () => {
  const html = await markdown('[a](javascript:alert(1)) [b](//example.com) ![chart](https://example.com/c.png)');

  expect(html.match(/href="[^#][^"]*"/g)).toEqual(['href="https://example.com/c.png"']);
  expect(html).not.toContain('<img');
});

test("headings start below the turn's own, skip no level and take no id", async () => {
  const html = await markdown('### t1\n\n###### deep\n\n# top\n\n## next');
  expect(html.match(/<h[3-6].*?>/g)).toEqual(['<h3>', '<h4>', '<h3>', '<h4>']);
});

test('an image inside a link does not nest links', async () => {
  const html = await markdown('[![alt](https://a.com/i.png)](https://b.com)');

  expect(html.match(/href="http[^"]*"/g)).toEqual(['href="https://b.com"']);
  expect(textOf(html)).toContain('alt (https://a.com/i.png)');
});

test.each([
  ['**a**/**b**', '<strong>a</strong>/<strong>b</strong>'],
  ['**/api/users** and **src/**, *so*.', '<strong>/api/users</strong> and <strong>src/</strong>, <em>so</em>.'],
  ['这是**重点**内容', '这是<strong>重点</strong>内容'],
  ['*"quoted"* _too_ ~~gone~~', '<em>"quoted"</em> <em>too</em> <del>gone</del>'],
  ['snake\\_case \\*', 'snake_case *'],
  ['| a |\n|-|\n| b<br>c |', '<td>b<br>\nc</td>'],
  ['| a | b |\n|-|-|\n| `x | y` | z |', '<td><code>x | y</code></td> <td>z</td>'],
  ['See [it][1].\n\n[1]: https://example.com', '<a href="https://example.com"'],
  ['1. a\n1. b', '<ol><li>a</li>\n<li>b</li></ol>'],
  ['3. a\n7. b', '<ol start="7"><li>b</li></ol>'],
])('%j is still Markdown', async (source, html) => {
  expect(await markdown(source)).toContain(html);
});

test('a prompt has code and links, and looks like its Markdown without losing the marks', async () => {
  const html = await prompt('# Plan\n- **run** `make` at https://example.com/a_b_\n\n```sh\nls\n```');

  expect(html).toContain('<span class="like-heading"># Plan</span>');
  expect(html).toContain(
    '- <span class="like-bold">**run**</span> <code>make</code> at <a href="https://example.com/a_b_"',
  );
  expect(html).toContain('<div class="code source">');
});

test.each([
  ['quotes', `${'>'.repeat(50_000)} core`],
  ['lists', `${'- '.repeat(20_000)}core`],
  ['emphasis', `${'*a '.repeat(3000)}core${' a*'.repeat(3000)}`],
  ['folds', `${'<details>'.repeat(2000)}core${'</details>'.repeat(2000)}`],
  ['a wide table', `${'|a'.repeat(3000)}|\n${'|-'.repeat(3000)}|\n${'x|\n'.repeat(3000)}core`],
  ['references', `[a]: https://example.com/${'x'.repeat(20_000)}\n\n${'[a] '.repeat(5000)}core`],
])('extreme %s lose nothing and stay in proportion', async (_, source) => {
  const { pages, overflow } = await render([[null, reply(source)]]);
  const html = pages[0].transcript + overflow.map(({ html }) => html).join('');

  expect(html).toContain('core');
  expect(html.length).toBeLessThan(source.length * 30);
});

const fragments = [
  ...'<details> </details> <summary> </summary> <table> </table> <tr> <td> </td> <br> <kbd> </kbd> <b> </b>'.split(' '),
  ...['<script>', '<img src=x onerror=a>', '<style>', '<svg>', '<a href="javascript:a">', '<p id="t1">', '<!--', '-->'],
  ...['\n', '\n\n', '```', '`', '**', '> ', '- ', '# ', '| ', '|---|', '[', '](', ')', '![', '<', '>', '"', '&'],
];

const soup = fc
  .array(fc.option(fc.constantFrom(...fragments), { freq: 3 }), { maxLength: 40, size: 'max' })
  .map((fragments) => fragments.map((fragment, index) => fragment ?? ` word${index}x `).join(''));

const elementsOf = (node) =>
  (node.children ?? []).flatMap((child) => (child.tagName ? [child, ...elementsOf(child)] : []));

test('any mix of markup keeps its words, and yields nothing that runs, loads or takes an anchor', async () => {
  const property = fc.asyncProperty(soup, async (source) => {
    for (const html of [await markdown(source), await prompt(source)]) {
      for (const word of source.match(/word\d+x/g) ?? []) expect(html).toContain(word);

      for (const { tagName, properties } of elementsOf(htmlToHast(html, { fragment: true }))) {
        expect(tagName).not.toMatch(/^(script|style|img|svg)$/);
        expect(Object.keys(properties).join(' ')).not.toMatch(/\b(on|src|style)/);
        expect(properties.href ?? '#').toMatch(/^#/);
        if (properties.id) expect(properties.dataBlock ?? tagName).toMatch(/^(text|section)$/);
      }
    }
  });

  await fc.assert(property, { numRuns: 400 });
});

test.each([
  'AT&amp;T and snake\\_case',
  '**bold _and `code`_** in src/**/*.ts',
  '# Title\n\n- one\n  - two\n\n> quoted\n\n| a | b |\n|-|-|\n| c | d |',
  'See [the parser](src/parse.ts) and <kbd>q</kbd>, in C:\\Users\\_x',
])('the plain text of %j is what the page shows', async (source) => {
  const words = (text) => text.replace(/\s+/g, ' ').trim();
  expect(words(textOf(await markdown(`OPENS\n\n${source}`))).split('OPENS ')[1]).toBe(words(plainText(source)));
});

test("a link's address does not interrupt its sentence, and is left out of a summary line", () => {
  const source = '## Result\n\nRead [the guide](https://example.com/g) and [this](a.md) first.\n\n```sh\nls\n```';

  expect(plainText(source)).toBe('Result\nRead the guide and this (a.md) first.\nhttps://example.com/g\nls\nsh');
  expect(plainLine(source)).toBe('Result: Read the guide and this first.');
});
