import { applyPatch, structuredPatch } from 'diff';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changedFiles, mostChangedFirst } from '../../src/model/work/files.ts';
import { joinEdits } from '../../src/model/work/joined-diff.ts';
import { edit, plain, sessionOf, shell, tool } from '../render/support.ts';

const filesOf = (blocks, fields = { cwd: '/srv/shop' }) => changedFiles(sessionOf([['Go', ...blocks]], fields));
const described = (...blocks) =>
  filesOf(blocks)
    .map(({ status, path }) => `${status} ${path}`)
    .join(', ');
const write = (path, text, report = '') =>
  tool('write', { path, input: [{ type: 'code', text }], output: [plain(report)] });
const failed = (exitCode) => ({ outcome: { status: 'failed', exitCode } });

describe('a shell command', () => {
  test.each([
    ["cat > AGENTS.md <<'EOF'\nrm a.txt > b.txt\nEOF", 'created AGENTS.md'],
    ['echo one >> notes.txt; make 2> "build errors.log"', 'edited notes.txt, created build errors.log'],
    ['date | tee -a one.log two.log', 'edited one.log, edited two.log'],
    ["sed -i '' -e 's/a/b/' a.go b.go", 'edited a.go, edited b.go'],
    ["sed -i.bak 's/a/b/' a.go && perl -0pi -e 's/a/b/' b.go", 'edited a.go, edited b.go'],
    ['mv old.md docs/ && git mv a.ts b.ts', 'deleted old.md, created docs/old.md, deleted a.ts, created b.ts'],
    ['rm -f -- -odd.txt; git -C web rm x.ts', 'deleted -odd.txt, deleted web/x.ts'],
    ['(cd web && touch a.ts); touch b.ts', 'created web/a.ts, created b.ts'],
    ['D=src; for f in a b; do cp x "$D/${f}.ts"; done', 'created src/a.ts, created src/b.ts'],
    ['bash -lc "echo hi > /srv/shop/hi.txt"', 'created hi.txt'],
    ['sed s/a/b/ a.go > /tmp/a.go && mv /tmp/a.go a.go', 'edited a.go'],
  ])('%j changes files', (command, expected) => expect(described(shell(command, ''))).toBe(expected));

  test.each([
    'grep "a > b" x.ts 2>&1 >/dev/null; [[ a > b ]]; (( 2 > 1 ))',
    "sed -n '1,9p' a-list.md; echo 'rm a.txt' # > b.txt",
    'npm test > /tmp/test.log; rm -rf dist node_modules',
    'rm *.log "$UNKNOWN/a.txt" $(ls); git rm --cached a.txt',
    'cd "$(mktemp -d)" && touch a.txt',
    'test -f a.txt || touch a.txt',
    'touch "unclosed',
  ])('%j is not known to change any', (command) => expect(described(shell(command, ''))).toBe(''));

  test('counts after a failure only what must have happened before it', () => {
    const command = 'cat > a.txt <<EOF\na\nEOF\nnpm test && rm b.txt';

    expect(described(shell(command, '', failed(1)))).toBe('created a.txt');
    expect(described(shell('rm a.txt', '', failed(1)))).toBe('');
    expect(described(shell(command, '', { outcome: { status: 'refused' } }))).toBe('');
    expect(described(shell('rm a.txt b.txt; ls', 'rm: a.txt: No such file or directory'))).toBe('deleted b.txt');
  });

  test("starts where Claude Code's last one ended, and where Codex says", () => {
    const codex = shell('touch c.ts', '', { name: 'exec_command' });
    codex.input.push({ type: 'fields', fields: [{ name: 'workdir', value: '/srv/shop/api' }] });

    expect(described(shell('cd web && ls', ''), shell('touch a.ts', ''), codex)).toBe(
      'created web/a.ts, created api/c.ts',
    );
    expect(described(shell('cd /etc && ls', ''), shell('touch a.ts', ''))).toBe('created a.ts');
  });

  test('that writes over a file which was read edits it, by an unknown number of lines', () => {
    const [file] = filesOf([shell('cat a.txt', 'old'), shell('echo new > a.txt', '')]);
    expect(file).toMatchObject({ status: 'edited', lines: null });
  });

  test('that moves or removes a folder takes its known files along', () => {
    const calls = [write('old/a.ts', 'a'), shell('mv old new', '')];
    expect(described(...calls)).toContain('deleted old/a.ts');
    expect(described(...calls)).toContain('created new/a.ts');
    expect(described(...calls, shell('rm -r new', ''))).toContain('deleted new/a.ts');
  });

  test('of any text gives no error', async () => {
    const unit = fc.constantFrom(
      ...'cd |rm |mv |for x in |; do |; done|>|>>|<<E\n|E\n|"|\'|$(|)|(|&&|\n|a|..|/|$x|sh -c '.split('|'),
    );
    const check = (command) => filesOf([shell(command, '')]).every(({ path }) => path !== '');
    await fc.assert(fc.property(fc.string({ unit, maxLength: 14 }), check), { seed: 14, numRuns: 500 });
  });
});

test('a file has one path, however it is named and even where the folder is not recorded', () => {
  const calls = ['src/a.ts', './src/a.ts', '~/code/store/src/a.ts', 'src\\b\\..\\a.ts'].map((path) => edit(path, '+a'));
  const inWorktree = edit('~/code/store/.claude/worktrees/x/src/a.ts', '+a');

  expect(filesOf([...calls, inWorktree], { project: 'shop' })).toMatchObject([
    { path: 'src/a.ts', lines: { added: 5 } },
  ]);
});

test('known lines never stand for the total, and files rank by their edits', () => {
  const unrecorded = tool('edit', { path: 'b.ts' });
  const files = filesOf([write('a.ts', '1\n2\n3\n'), write('b.ts', '1\n'), unrecorded]).sort(mostChangedFirst);

  expect(files).toMatchObject([
    { path: 'b.ts', lines: null, anchors: ['t1-2', 't1-3'] },
    { path: 'a.ts', lines: { added: 3, removed: 0 } },
  ]);
});

test("a write's report tells a new file from one that is replaced", () => {
  const calls = [
    write('a', 'x', 'File created successfully at: a'),
    write('created', 'x', 'The file created has been updated'),
  ];
  expect(described(...calls)).toBe('created a, edited created');
});

describe('edits are joined', () => {
  const joined = (...blocks) => joinEdits(filesOf(blocks)[0]);

  test('where a later one changes what an earlier one wrote', () => {
    expect(joined(edit('a', ' one\n-two\n+2\n three'), edit('a', '-2\n+II'), edit('a', '-far\n+away'))).toMatchObject([
      { anchors: ['t1-1', 't1-2', 't1-3'], diff: '@@\n one\n-two\n+II\n three\n@@\n-far\n+away' },
    ]);
  });

  test('but not across one that was not recorded, or one that overlaps in part', () => {
    const diffs = (...blocks) => joined(...blocks).map(({ diff }) => diff !== null);

    expect(diffs(edit('a', '-1\n+2'), tool('edit', { path: 'a' }), edit('a', '-3\n+4'))).toEqual([true, false, true]);
    expect(diffs(edit('a', '-1\n+2'), edit('a', '-2\n-next\n+3'))).toEqual([true, true]);
  });

  test("into a diff that gives a new file's last text", async () => {
    const text = fc
      .array(fc.constantFrom('a\n', 'b\n', 'c\n', '\n', '}\n'), { minLength: 1 })
      .map((lines) => lines.join(''));
    const diffOf = (before, after) =>
      structuredPatch('', '', before, after)
        .hunks.flatMap((hunk) => [
          `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
          ...hunk.lines,
        ])
        .join('\n');

    await fc.assert(
      fc.property(fc.uniqueArray(text, { minLength: 2, maxLength: 5 }), ([first, ...later]) => {
        const edits = later.map((after, index) => edit('a', diffOf(later[index - 1] ?? first, after)));
        const [only, ...others] = joined(write('a', first), ...edits);

        expect(others).toEqual([]);
        expect(applyPatch('', `${only.diff}\n`)).toBe(later.at(-1));
      }),
      { seed: 14 },
    );
  });
});
