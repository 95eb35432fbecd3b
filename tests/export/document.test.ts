import { expect, test } from 'vitest';
import { excerptOf } from '../../src/export/excerpt.ts';
import { toMarkdown } from '../../src/export/writers/markdown.ts';
import { documentOf } from '../../src/export/document/index.ts';
import { fromMarkdown } from '../../src/export/document/prose.ts';
import { languageOf } from '../../src/export/writers/languages.ts';
import { toRichText } from '../../src/export/writers/xhtml.ts';
import { link, documentFor, reply, sessionOf, shell, textOfNodes, workOf } from './sessions.ts';

const markdownOf = (session, selection) => toMarkdown(documentFor(session, selection));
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
        '- **Redacted in:** 0 places',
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
  const document = documentOf(excerptOf(workOf(1, { output: 'x'.repeat(50) }), '/s/kiln-1/', { maxOutput: 20 }));

  expect(toRichText(document)).toContain('on the site (/s/kiln-1/#t1-2)');
  expect(toMarkdown(document)).toContain('- **Permalink:** [/s/kiln-1/](/s/kiln-1/)');
  expect(toRichText(document)).not.toContain('href="/');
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
  for (const text of expected) expect(textOfNodes(fromMarkdown(markdown))).toContain(text);
});

test('a table that would swell to millions of cells stays in proportion', () => {
  const markdown = `${'|a'.repeat(2000)}\n${'|-'.repeat(2000)}\n${'x\n'.repeat(2000)}`;
  const text = textOfNodes(fromMarkdown(markdown));

  expect(text.match(/x/g)).toHaveLength(2000);
  expect(text.replaceAll('\n', '').length).toBeLessThan(markdown.length * 2);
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

test.each(['full', 'no-output', 'conversation'])('questions and plans are shown unfolded at the level %s', (detail) => {
  const question = {
    ...shell('', ''),
    kind: 'question',
    input: [{ type: 'question', text: 'Which cone?', options: [{ text: 'Six', description: 'hotter' }] }],
    output: [{ type: 'fields', fields: [{ name: 'Which cone?', value: 'Six' }] }],
  };
  const plan = {
    ...shell('', 'Too slow'),
    kind: 'approval',
    input: [{ type: 'markdown', text: '# Fire twice' }],
    outcome: { status: 'refused' },
  };

  expect(markdownOf(sessionOf([['Go', question, plan]]), { detail, maxOutput: 0 })).toContain(
    '**Question**\n\nWhich cone?\n\n- Six: hotter\n\n**Answer**\n\n> Six\n\n' +
      '**Plan for approval**\n\n### Fire twice\n\n**Refused**\n\n> Too slow',
  );
});

test("a notice, a hidden turn, a gap in the numbers, a deleted file and the team's note are all shown", () => {
  const deleted = {
    ...shell('', ''),
    kind: 'edit',
    input: [{ type: 'diff', text: '', path: 'a.go', change: 'deleted' }],
  };
  const turns = [
    { number: 1, prompt: null, notice: { type: 'notice', kind: 'context', text: 'A skill' }, blocks: [deleted] },
    { number: 2, prompt: null, hidden: true, blocks: [] },
    {
      number: 4,
      prompt: { kind: 'text', text: 'Go' },
      blocks: [{ ...shell('rm', ''), outcome: { status: 'refused' } }],
    },
  ];

  expect(markdownOf(sessionOf([], { turns, note: 'Worth a read' }))).toMatch(
    /> Worth a read[^]*Turn 1\n\n\*\*▸ Added context[^]*A skill[^]*Deleted `a.go`[^]*Turn 2\n\n\*This turn is hidden\.\*\n\n## Turn 4: Go[^]*\(refused\)/,
  );
});

test('front matter takes the place of the title, whatever that holds', () => {
  const document = documentFor(sessionOf([['Go']], { title: 'a: "b"\n---', models: [], startedAt: null }));
  expect(toMarkdown(document, { frontMatter: true })).toMatch(/^---\ntitle: "a: \\"b\\" ---"\n---\n\n- \*\*Agent/);
});

test('Markdown is escaped only where a reader needs it', () => {
  expect(markdownOf(sessionOf([['Go', reply('Set max_heat  \nto $5 or $6')]]))).toContain(
    'Set max_heat  \nto \\$5 or \\$6',
  );
});

test.each([
  ['Dockerfile', 'dockerfile', 'none'],
  ['infra/main.tf', 'hcl', 'none'],
  ['gql', 'graphql', 'none'],
  ['init.lua', 'lua', 'none'],
  ['a.ts', 'typescript', 'javascript'],
  ['brainfuck', 'none', 'none'],
])('Confluence is told that %s is %s on Cloud and %s on Data Center', (label, cloud, dataCenter) => {
  expect(languageOf(label)).toMatchObject({ cloud, dataCenter });
});
