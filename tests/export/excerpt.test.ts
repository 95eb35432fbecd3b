import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { excerptOf } from '../../src/export/excerpt.ts';
import { toJson } from '../../src/export/writers/json.ts';
import { toMarkdown } from '../../src/export/writers/markdown.ts';
import { exportData } from '../../src/export/menu-data.ts';
import { stored } from '../../src/formats/stored/index.ts';
import { link, documentFor, reply, sessionOf, shell, workOf } from './sessions.ts';

test.each([
  [{ turns: [[2, 3]] }, 'Of 4 turns, this holds only 2-3.', /Question [14]/, 'Turn 3: Question 3'],
  [{ turns: [[3, Infinity]] }, 'this holds only 3-4.', /Question [12]/, 'Turn 3: Question 3'],
  [{ detail: 'no-output' }, 'Tool output is left out.', /Output \d/, 'Thought 1'],
  [{ detail: 'conversation' }, 'conversation only', /Thought|fire --cone/, 'Answer 1'],
  [
    { maxOutput: 10 },
    'The output of 4 tool calls is cut short.',
    /\d ok/,
    `[6 more characters on the site](${link}#t2-2)`,
  ],
])('%j is said, with a link to the whole', (selection, note, absent, present) => {
  const markdown = toMarkdown(documentFor(workOf(4), selection));

  expect(markdown).toContain(note);
  expect(markdown).toContain(`The whole session:* [${link}](${link})`);
  expect(markdown).toContain(present);
  expect(markdown).not.toMatch(absent);
});

const menuData = (session) => exportData(session, Buffer.from(JSON.stringify(session)));

test('a choice that leaves nothing out adds no note', () => {
  const session = sessionOf([['Go', reply('Done')]]);
  const selection = { turns: [[1, Infinity]], detail: 'conversation', maxOutput: 0 };
  expect(excerptOf(session, link, selection)).toEqual({ session, permalink: link, notes: [], redactions: 0 });
});

test("a subagent's output is cut too, never inside a surrogate pair", () => {
  const subagent = { type: 'subagent', prompt: null, blocks: [shell('ls', '🔥🔥🔥')] };
  const { session } = excerptOf(sessionOf([['Go', subagent]]), link, { maxOutput: 3 });

  expect(session.turns[0].blocks[0].blocks[0].output.map(({ text }) => text)).toEqual([
    '🔥',
    expect.stringContaining('#t1-1-1'),
  ]);
});

test('turns that the session does not have are an error', () => {
  expect(() => excerptOf(workOf(2), link, { turns: [[3, 7]] })).toThrow('has 2 turns');
});

test('whole JSON is read back as the session, and narrowed JSON is not read as one', () => {
  const fileOf = (selection) => ({ path: 'kiln.json', text: toJson(excerptOf(workOf(3), link, selection)) });
  const narrowed = fileOf({ turns: [[1, 2]] });

  expect(stored.read([fileOf({})]).sessions[0].session).toEqual(workOf(3));
  expect(stored.detect(narrowed)).toBeUndefined();
  expect(JSON.parse(narrowed.text)).toMatchObject({
    $format: 'threadpress-excerpt',
    notes: [expect.any(String)],
    permalink: link,
  });
});

test("the menu's data is inline and cannot end its script element when small, and gzipped when large", () => {
  const small = sessionOf([['</script><!--', reply('Done')]]);

  expect(menuData(small).json).not.toContain('<');
  expect(JSON.parse(menuData(small).json)).toEqual(small);
  expect(JSON.parse(gunzipSync(menuData(workOf(200)).bytes))).toEqual(workOf(200));
});

test("the menu's data holds no image's bytes", () => {
  const image = { type: 'image', mediaType: 'image/png', data: 'A'.repeat(100_000) };
  expect(JSON.parse(menuData(sessionOf([['Look', image]])).json).turns[0].blocks).toEqual([{ ...image, data: '' }]);
});
