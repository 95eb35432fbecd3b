import { expect, test } from 'vitest';
import { toBlocks, toNotionJson } from '../../src/export/writers/notion.ts';
import { checkChildren, checkRichText, textOfBlocks } from '../push/stand-ins/notion-rules.ts';
import { letters, documentFor, reply, sessionOf, shell, textOfDocument } from './sessions.ts';

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const table = (rows, cell) => `|a|b|\n|-|-|\n${lines(rows, (index) => `|${index}|${cell}|`)}`;
const thinking = (text) => ({ type: 'thinking', text });

test.each([
  ['emoji across the 2,000-unit limit', reply(`a${'🔥'.repeat(1500)}`)],
  ['more than 100 styled runs in a paragraph', reply('**a** b '.repeat(300))],
  ['more than 100 blocks in a toggle', thinking(lines(350, (index) => `Step ${index}\n`))],
  ['more than 1,000 blocks in a toggle', thinking(lines(40, () => `- a\n${lines(60, () => '  - b')}`))],
  ['a list six levels deep in a toggle', thinking(lines(6, (depth) => `${'  '.repeat(depth)}- level ${depth}`))],
  ['a table of 250 rows', reply(table(250, 'x'))],
  ['a heavy table in a toggle', thinking(table(90, '窯'.repeat(4000)))],
  ['a table of 120 columns', reply(`${'|a'.repeat(120)}|\n${'|-'.repeat(120)}|\n|short|`)],
  ['code past the size of a request', shell('cat', '窯'.repeat(600_000))],
  [
    'a heavy list item with heavy children',
    thinking(`- ${'窯'.repeat(33_000)}\n${lines(12, () => `  - ${'窯'.repeat(33_000)}`)}`),
  ],
  ['links that Notion would refuse', reply(`[a](#top) [b](mailto:x) [c](https://example.com/${'a'.repeat(2000)})`)],
])('%s stays within every limit and loses no text', (_, block) => {
  const document = documentFor(sessionOf([['Go', block]]));
  const { properties, requests } = JSON.parse(toNotionJson(document));
  checkRichText(properties.title.title);

  for (const request of requests) {
    checkChildren(request.children);
    expect(Buffer.byteLength(JSON.stringify(request))).toBeLessThan(500_000);
  }

  // A table that goes on repeats its header.
  const bare = (text) => letters(text).replace(/ab|\|/g, '');
  expect(bare(textOfBlocks(requests.flatMap(({ children }) => children)))).toBe(bare(textOfDocument(document)));
});

test('a call is a toggle with its code inside, in a language that Notion knows', () => {
  const read = {
    ...shell('', ''),
    kind: 'read',
    subject: 'kiln.tsx',
    path: 'kiln.tsx',
    output: [{ type: 'code', text: 'a' }],
  };
  const { requests } = JSON.parse(toNotionJson(documentFor(sessionOf([['Go', read]]))));

  expect(requests[0].children.find(({ type }) => type === 'toggle').toggle).toMatchObject({
    rich_text: [{ text: { content: 'Read: kiln.tsx' } }],
    children: [{ code: { language: 'typescript' } }],
  });
});

test('a block whose children are all blank keeps its own words', () => {
  const blank = { type: 'paragraph', children: [{ type: 'text', value: ' ' }] };
  expect(textOfBlocks(toBlocks([{ type: 'fold', title: 'Kept', children: [blank] }]))).toBe('Kept\n');
});
