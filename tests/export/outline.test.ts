import { expect, test } from 'vitest';
import { excerptOf } from '../../src/export/excerpt.ts';
import { toMarkdown } from '../../src/export/markdown.ts';
import { outlineOf } from '../../src/export/outline.ts';
import { markdownPieces } from '../../src/export/prose.ts';
import { toRichText } from '../../src/export/rich-text.ts';
import { link, outlineFor, reply, sessionOf, shell, textOfPieces, workOf } from './sessions.ts';

const markdownOf = (session, selection) => toMarkdown(outlineFor(session, selection));
const headingsOf = (session) => markdownOf(session).match(/^#{2,} .*/gm);
const codex = { provider: 'Codex', models: ['gpt-5.5'] };

test('a document has a title, metadata, a link back and a closing line', () => {
  const failed = { ...shell('fire --cone 6', 'too hot'), outcome: { status: 'failed', exitCode: 2 } };

  expect(markdownOf(sessionOf([['Why does it crack?', failed, reply('It cools **too fast**.')]]))).toBe(
    [
      '# Calibrate the kiln (Opus 4.7, 2026-04-24)',
      [
        '- **Agent:** Claude Code',
        '- **Model:** claude-opus-4-7',
        '- **Project:** pottery',
        '- **Started:** 2026-04-24 09:09 UTC',
        '- **Session:** `kiln-1`',
        `- **Permalink:** [${link}](${link})`,
      ].join('\n'),
      '## From the last reply',
      '> It cools **too fast**.',
      '## Turn 1: Why does it crack?',
      '**▸ Bash: fire --cone 6 (exit 2)**',
      '```bash\nfire --cone 6\n```',
      '*Output*',
      '```text\ntoo hot\n```',
      'It cools **too fast**.',
      '---',
      '*Exported by Threadpress from Claude Code · Opus 4.7 · 2026-04-24 09:09 UTC*\n',
    ].join('\n\n'),
  );
});

test('a time with no zone is not passed off as UTC', () => {
  expect(markdownOf(workOf(1, { zoneUnknown: true }))).not.toContain('UTC');
});

test("a one-shot reply leads with Codex's code and with Claude's explanation", () => {
  const [code, words] = ['```go\nfire()\n```', 'This fires it.'];

  for (const text of [`${code}\n\n${words}`, `${words}\n\n${code}`]) {
    expect(markdownOf(sessionOf([['Go', reply(text)]], codex))).toMatch(/fire\(\)[^]*This fires/);
    expect(markdownOf(sessionOf([['Go', reply(text)]]))).toMatch(/This fires[^]*fire\(\)/);
  }
});

test('a Codex session that records no model leads with its code, as its page does', () => {
  const session = sessionOf([['Go', reply('This fires it.\n\n```go\nfire()\n```')]], { ...codex, models: [] });
  expect(markdownOf(session)).toMatch(/fire\(\)[^]*This fires/);
});

test('code that is moved out of running text leaves its number in its place', () => {
  const woven = reply('First:\n\n```sh\none\n```\n\nThen:\n\n```sh\ntwo\n```');
  expect(markdownOf(sessionOf([['Go', woven]], codex))).toContain(
    'First:\n\n*(Code block 1)*\n\nThen:\n\n*(Code block 2)*',
  );
});

test('a longer session leads with its changes or its outcome, by family', () => {
  const edit = { ...shell('', ''), kind: 'edit', path: 'kiln.go', input: [{ type: 'diff', text: '-a\n+b' }] };
  const turns = [['Go', edit, reply('Done.')]];

  expect(headingsOf(sessionOf(turns, codex))).toEqual(['## Files changed', '## From the last reply', '## Turn 1: Go']);
  expect(headingsOf(sessionOf(turns))).toEqual(['## From the last reply', '## Files changed', '## Turn 1: Go']);
});

test("a subagent's work follows its call, marked as such", () => {
  const subagent = {
    type: 'subagent',
    name: 'Explore',
    prompt: 'Find the cone',
    blocks: [shell('ls', 'cone'), reply('Here')],
  };
  const markdown = markdownOf(sessionOf([['Go', { ...shell('ask', ''), subagent }]]));

  expect(markdown.match(/(?<=▸ ).*(?=\*\*)/g)).toEqual(['Bash: ask', '↳ Subagent · Explore', '↳ Bash: ls', '↳ Reply']);
});

test('with no site address, wikis get the permalink as text', () => {
  const outline = outlineOf(excerptOf(workOf(1, { output: 'x'.repeat(50) }), '/s/kiln-1/', { maxOutput: 20 }));

  expect(toRichText(outline)).toContain('on the site (/s/kiln-1/#t1-2)');
  expect(toMarkdown(outline)).toContain('- **Permalink:** [/s/kiln-1/](/s/kiln-1/)');
  expect(toRichText(outline)).not.toContain('href="/');
});

test.each([
  ['raw HTML', 'A List<T> and <details><summary>x</summary>', ['List<T>', '<details><summary>x</summary>']],
  ['a link definition', '[key]: value', ['[key]: value']],
  ['a relative link and its title', '[kiln](src/kiln.go "Line 3")', ['kiln (src/kiln.go) (Line 3)']],
  ['cells past the header', '|a|b|\n|-|-|\n|x|y|extra|', ['extra']],
  ['a table in a list', '- a\n\n  |b|c|\n  |-|-|\n  |d|e|', ['d | e']],
  ["a fence's path", '```3:9:src/kiln.go\nfire()\n```', ['3:9:src/kiln.go']],
  ['a leading rule', '---\ntitle: x\n---', ['title: x']],
  ['very deep nesting', `${'>'.repeat(500)} core`, ['core']],
])('prose keeps %s', (_, markdown, expected) => {
  for (const text of expected) expect(textOfPieces(markdownPieces(markdown))).toContain(text);
});

test('a table that would swell to millions of cells stays in proportion', () => {
  const markdown = `${'|a'.repeat(2000)}\n${'|-'.repeat(2000)}\n${'x\n'.repeat(2000)}`;
  const text = textOfPieces(markdownPieces(markdown));

  expect(text.match(/x/g)).toHaveLength(2000);
  expect(text.length).toBeLessThan(markdown.length * 2);
});

test('a linked image keeps both addresses', () => {
  expect(markdownOf(sessionOf([['Go', reply('[![alt](https://a.com/i.png)](https://b.com)')]]))).toContain(
    '[alt (https://a.com/i.png)](https://b.com/)',
  );
});

test("a prompt keeps a traceback's indents, a nested list's, and its stars in the heading", () => {
  const traceback = 'Traceback:\n  File "a.py", line 1\n    fire()';
  const markdown = markdownOf(sessionOf([[`Is 2*3*4 right?\n\n${traceback}\n\n- a\n  - b`]]));

  expect(markdown).toContain('## Turn 1: Is 2\\*3\\*4 right?');
  expect(markdown).toContain(`\n${traceback}\n`);
  expect(markdown).toContain('\u00a0\u00a0- b');
});
