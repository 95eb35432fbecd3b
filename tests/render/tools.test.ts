import { expect, test } from 'vitest';
import { languageOf } from '../../src/render/highlight/languages.ts';
import { edit, htmlOf, plain, render, reply, shell, textOf, tool } from './support.ts';

const lineOf = (html) => textOf(/<summary.*?<\/summary>/s.exec(html)[0]);

test('a terminal shows its colours and exit status', async () => {
  const output = '\x1b[1;31mFAIL\x1b[0m a \x1b[38;5;46mok\x1b[39m \x1b[48;2;1;31;1mplain \x1b[38;2;20;40;250mblue';
  const html = await htmlOf(shell('npm test', output, { outcome: { status: 'failed', exitCode: 2 } }));

  expect(lineOf(html)).toBe('Shell npm test exit 2');
  expect(html).toContain(
    '<span class="ansi-red ansi-bold">FAIL</span> a <span class="ansi-green">ok</span> plain <span class="ansi-blue">blue',
  );
});

test("a command's line drops the project's folder and runs on into its next lines", async () => {
  const command = 'cd /work/shop && python -c "\n  print(1)" /work/shop/a.py';
  const call = shell(command, '', { subject: command.split('\n')[0] });
  const { pages } = await render([[null, call]], { cwd: '/work/shop' });

  expect(lineOf(pages[0].transcript)).toBe('Shell python -c " ↵ print(1)" a.py');
});

test('a file is numbered from where the source says, and coloured by its extension', async () => {
  const output = [{ type: 'code', text: 'def a():\n    pass', firstLine: 41 }];
  const html = await htmlOf(tool('read', { subject: 'a.py', path: 'a.py', output }));

  expect(lineOf(html)).toBe('Read a.py 2 lines');
  expect(html).toContain('<code data-lines="41\n42"><span class="k">def</span>');
});

test('a diff marks the words that changed, and numbers both sides', async () => {
  const html = await htmlOf(edit('notes', '@@ -7,2 +9,2 @@\n same\n-the old red fox\n+the new red cat'));

  expect(lineOf(html)).toBe('Edit notes +1 −1');
  expect(html).toContain('<del>-the <b>old</b> red <b>fox</b>\n</del><ins>+the <b>new</b> red <b>cat</b></ins>');
  expect(html).toContain('data-lines="\n    7    9\n    8     \n        10"');
});

test('lines with little in common get no word marks', async () => {
  expect(await htmlOf(edit('notes', '-alpha beta gamma\n+one two three'))).toContain('<ins>+one two three</ins>');
});

test('a string that opens on both sides of a diff does not colour what follows it', async () => {
  const html = await htmlOf(edit('a.py', '-x = """old\n+y = """new\n """\n return'));
  expect(html).toContain('<span class="k">return</span>');
});

test('a checklist names each state, and its line counts what is done', async () => {
  const items = [
    { text: 'Read', status: 'done' },
    { text: 'Fix', status: 'active' },
  ];
  const html = await htmlOf(tool('plan', { input: [{ type: 'checklist', items }] }));

  expect(lineOf(html)).toBe('Plan 1 of 2 done');
  expect(html).toContain('aria-label="active"></span>Fix');
});

test('search hits set their place apart', async () => {
  const html = await htmlOf(tool('search', { output: [plain('src/a.ts:12:let a')] }));
  expect(html).toContain('<span class="hit">src/a.ts:12:</span>let a');
});

test('a subject too long for its line is whole in the fold', async () => {
  const subject = `${'word '.repeat(100)}last`;
  const html = await htmlOf(tool('other', { subject }));

  expect(lineOf(html)).not.toContain('last');
  expect(textOf(html)).toContain(subject);
});

test("a subagent's work is nested under its call, with anchors of its own", async () => {
  const subagent = { type: 'subagent', prompt: 'Look around', blocks: [shell('ls', 'a'), reply('Found it')] };
  const html = await htmlOf(tool('task', { subagent, output: [plain('Found it')] }), reply('After'));

  expect(html.match(/(?<= id=")[^"]+/g)).toEqual(['t1', 't1-1', 't1-1-1', 't1-1-2', 't1-2']);
  expect(html).toMatch(/Found it<\/p><\/div>\s*<\/div><\/div><\/details>/);
});

test('a long run of calls shows three and folds the others, owning up to failures', async () => {
  const failed = shell('false', '', { outcome: { status: 'failed' } });
  const html = await htmlOf(...Array(5).fill(tool('read')), failed, { type: 'omitted' }, tool('search'));
  const [before, folded] = html.split('<details class="run">');

  expect(before.match(/data-block="tool"/g)).toHaveLength(3);
  expect(lineOf(folded)).toBe('4 more steps 1 command, 2 reads, 1 search 1 failed');
  expect(folded).toContain('id="t1-8"');
});

test('a call that holds a subagent stays out of a folded run', async () => {
  const reads = Array.from({ length: 4 }, () => tool('read'));
  const task = tool('task', { subagent: { type: 'subagent', prompt: 'Look', blocks: [] } });

  expect(await htmlOf(...reads, task, ...reads)).not.toContain('more steps');
});

test.each([
  ['Python', 'python'],
  ['src/App.jsx', 'tsx'],
  ['12:20:src/main.rs', 'rust'],
  ['go:cmd/tool', 'go'],
  ['C:\\work\\a.py', 'python'],
  ['C:\\work\\notes', undefined],
  ['deploy/Dockerfile.dev', 'docker'],
  ['Makefile', 'make'],
  ['go.sum', undefined],
  ['constructor', undefined],
])('%s is read as %s', (label, language) => {
  expect(languageOf(label)).toBe(language);
});
