import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toStorage } from '../../src/export/confluence.ts';
import { toMarkdown } from '../../src/export/markdown.ts';
import { batchesOf, toBlocks } from '../../src/export/notion.ts';
import { piecesOf } from '../../src/export/pieces.ts';
import { toRichText } from '../../src/export/rich-text.ts';
import { checkChildren, textOfBlocks } from '../push/stand-ins/notion-rules.ts';
import { readStorage } from '../push/stand-ins/storage-rules.ts';
import { hostile, marks, markup, textOf, words } from './hostile.ts';
import { readMarkdown } from './markdown-reader.ts';
import { letters, outlineFor, reply, sessionOf, shell, textOfOutline, textOfPieces } from './sessions.ts';

const outlines = fc
  .array(hostile, { minLength: 8, maxLength: 8 })
  .map(([title, field, prompt, thought, input, output, answer]) => {
    const fields = { type: 'fields', fields: [{ name: title, value: field }] };
    const other = { ...shell(input, ''), kind: 'other', name: field, input: [fields] };
    const turn = [prompt, { type: 'thinking', text: thought }, shell(input, output), other, reply(answer)];
    return outlineFor(sessionOf([turn], { title, project: field, branch: field, models: [field] }));
  });

const runs = { numRuns: Number(process.env.PROPERTY_RUNS ?? 200) };

/** Notion gets the numbers of a list as text, where its own would be wrong. */
function withWrittenNumbers(piece) {
  const isWritten = (item) => piece.start !== undefined && (piece.start !== 1 || item.checked !== undefined);
  const items = piece.items?.map((item, index) => ({
    ...withWrittenNumbers(item),
    title: isWritten(item) ? `${piece.start + index}.` : '',
  }));
  return { ...piece, items, children: piece.children?.map(withWrittenNumbers) };
}

test('Markdown reads back as the same text, with no HTML and no image', async () => {
  await fc.assert(
    fc.property(outlines, (outline) => {
      const read = readMarkdown(toMarkdown(outline));
      expect(letters(read.text)).toBe(letters(outline.title + textOfOutline(outline)));
      expect(read.html).toEqual([]);
      expect(read.code.filter(({ language }) => !language)).toEqual([]);
    }),
    runs,
  );
});

test.each(['cloud', 'dataCenter'])('storage format for %s is allowed XML with the same text', async (edition) => {
  await fc.assert(
    fc.property(outlines, (outline) => {
      const read = readStorage(toStorage(piecesOf(outline), edition), edition);
      expect(letters(read.text)).toBe(letters(textOfOutline(outline)));
    }),
    runs,
  );
});

test('Notion blocks are within the rules, with the same text', async () => {
  await fc.assert(
    fc.property(outlines, (outline) => {
      const blocks = toBlocks(piecesOf(outline));
      for (const batch of batchesOf(blocks)) checkChildren(batch);
      expect(letters(textOfBlocks(blocks))).toBe(letters(textOfPieces(piecesOf(outline).map(withWrittenNumbers))));
    }),
    runs,
  );
});

test('rich text holds only our own tags', async () => {
  const ours =
    /<\/?(h\d|p|ul|ol|li|blockquote|table|tbody|tr|th|td|code|em|strong|s|a|pre|div)>|<[bh]r\/>|<ol start="\d+">|<a href="https?:[^"<>]*">|<pre data-language="[\w+#-]+">|<div data-node-type="expand" data-title="[^"<>]*">/g;

  await fc.assert(
    fc.property(outlines, (outline) => {
      expect(toRichText(outline).replace(ours, '')).not.toMatch(/[<>]/);
    }),
    runs,
  );
});

test('tool output comes back character for character from every target', async () => {
  await fc.assert(
    fc.property(textOf([...marks, ...words, ...markup]), fc.integer({ min: 1, max: 80 }), (unit, times) => {
      const output = `a${unit.repeat(times)}z`;
      const outline = outlineFor(sessionOf([['Run it', shell('run', output)]]));
      const toggle = toBlocks(piecesOf(outline)).find(({ type }) => type === 'toggle');

      expect(readMarkdown(toMarkdown(outline)).code.at(-1).text).toBe(output);
      expect(readStorage(toStorage(piecesOf(outline), 'dataCenter')).code.at(-1)).toBe(output);
      expect(textOfBlocks(toggle.toggle.children.slice(-1))).toBe(`${output}\n`);
    }),
    runs,
  );
});

test('controls become visible, and a colour code cannot hide the end of a CDATA section', () => {
  const outline = outlineFor(
    sessionOf([['Run it', shell('run', '\x1b[31mred\x1b[0m \0 \x07 \ud83d ]]\x1b[0m>\r\nend')]]),
  );
  expect(readStorage(toStorage(piecesOf(outline), 'dataCenter')).code.at(-1)).toBe('red ␀ ␇ \ufffd ]]>\nend');
});
