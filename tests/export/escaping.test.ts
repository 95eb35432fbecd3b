import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toStorage } from '../../src/export/writers/confluence.ts';
import { toMarkdown } from '../../src/export/writers/markdown.ts';
import { batchesOf, toBlocks } from '../../src/export/writers/notion.ts';
import { bodyOf } from '../../src/export/document/nodes.ts';
import { toRichText } from '../../src/export/writers/xhtml.ts';
import { checkChildren, textOfBlocks } from '../push/stand-ins/notion-rules.ts';
import { readStorage } from '../push/stand-ins/storage-rules.ts';
import { hostile, marks, markup, textOf, words } from './hostile.ts';
import { readMarkdown } from './markdown-reader.ts';
import { letters, documentFor, reply, sessionOf, shell, textOfDocument, textOfNodes } from './sessions.ts';

const documents = fc
  .array(hostile, { minLength: 8, maxLength: 8 })
  .map(([title, field, prompt, thought, input, output, answer]) => {
    const fields = { type: 'fields', fields: [{ name: title, value: field }] };
    const other = { ...shell(input, ''), kind: 'other', name: field, input: [fields] };
    const turn = [prompt, { type: 'thinking', text: thought }, shell(input, output), other, reply(answer)];
    return documentFor(sessionOf([turn], { title, project: field, branch: field, models: [field] }));
  });

const runs = { numRuns: Number(process.env.PROPERTY_RUNS ?? 200) };

/** Notion gets the numbers of a list as text, where its own would be wrong. */
function withWrittenNumbers(node) {
  const isWritten = (item) => node.ordered && (node.start !== 1 || item.checked !== null);
  const children = node.children?.map((child, index) => ({
    ...withWrittenNumbers(child),
    ...(isWritten(child) && { title: `${node.start + index}.` }),
  }));
  return { ...node, children };
}

test('Markdown reads back as the same text, with no HTML and no image', async () => {
  await fc.assert(
    fc.property(documents, (document) => {
      const read = readMarkdown(toMarkdown(document));
      expect(letters(read.text)).toBe(letters(document.title + textOfDocument(document)));
      expect(read.html).toEqual([]);
      expect(read.code.filter(({ language }) => !language)).toEqual([]);
    }),
    runs,
  );
});

test.each(['cloud', 'dataCenter'])('storage format for %s is allowed XML with the same text', async (edition) => {
  await fc.assert(
    fc.property(documents, (document) => {
      const read = readStorage(toStorage(bodyOf(document), edition), edition);
      expect(letters(read.text)).toBe(letters(textOfDocument(document)));
    }),
    runs,
  );
});

test('Notion blocks are within the rules, with the same text', async () => {
  await fc.assert(
    fc.property(documents, (document) => {
      const blocks = toBlocks(bodyOf(document));
      for (const batch of batchesOf(blocks)) checkChildren(batch);
      expect(letters(textOfBlocks(blocks))).toBe(letters(textOfNodes(bodyOf(document).map(withWrittenNumbers))));
    }),
    runs,
  );
});

test('rich text holds only our own tags', async () => {
  const ours =
    /<\/?(h\d|p|ul|ol|li|blockquote|table|tbody|tr|th|td|code|em|strong|s|a|pre|div)>|<[bh]r\/>|<ol start="\d+">|<a href="https?:[^"<>]*">|<pre data-language="[\w+#-]+">|<div data-node-type="expand" data-title="[^"<>]*">/g;

  await fc.assert(
    fc.property(documents, (document) => {
      expect(toRichText(document).replace(ours, '')).not.toMatch(/[<>]/);
    }),
    runs,
  );
});

test('tool output comes back character for character from every target', async () => {
  await fc.assert(
    fc.property(textOf([...marks, ...words, ...markup]), fc.integer({ min: 1, max: 80 }), (unit, times) => {
      const output = `a${unit.repeat(times)}z`;
      const document = documentFor(sessionOf([['Run it', shell('run', output)]]));
      const toggle = toBlocks(bodyOf(document)).find(({ type }) => type === 'toggle');

      expect(readMarkdown(toMarkdown(document)).code.at(-1).text).toBe(output);
      expect(readStorage(toStorage(bodyOf(document), 'dataCenter')).code.at(-1)).toBe(output);
      expect(textOfBlocks(toggle.toggle.children.slice(-1))).toBe(`${output}\n`);
    }),
    runs,
  );
});

test('controls become visible, and a colour code cannot hide the end of a CDATA section', () => {
  const document = documentFor(
    sessionOf([['Run it', shell('run', '\x1b[31mred\x1b[0m \0 \x07 \ud83d ]]\x1b[0m>\r\nend')]]),
  );
  expect(readStorage(toStorage(bodyOf(document), 'dataCenter')).code.at(-1)).toBe('red ␀ ␇ \ufffd ]]>\nend');
});
