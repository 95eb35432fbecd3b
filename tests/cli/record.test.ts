import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { modelOf, promptOf } from '../../src/cli/agents/command-line.ts';
import { runCli, startCli } from '../support/cli.ts';
import { readFiles, temporaryFolder } from '../support/files.ts';
import { fakeToken } from '../support/transcripts.ts';
import { pantryLog, csm, siteWith, startRepository } from './support.ts';

const recordsIn = (folder) =>
  [...readFiles(folder).values()].flatMap((bytes) =>
    bytes
      .toString()
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );

describe('record', () => {
  test('passes on output and exit code, and writes a line where CSM does that we can read', async () => {
    const [home, cwd] = [temporaryFolder(), temporaryFolder({ agent: 'cat; echo " and $3"; echo oh >&2; exit 3' })];
    const args = ['record', '--', 'sh', 'agent', '--model', 'gpt-5', "Don't guess"];
    startRepository(cwd, 'Ada');

    const result = await runCli(args, { cwd, env: { HOME: home }, input: 'a log' });
    expect(result).toEqual({ code: 3, stdout: "a log and Don't guess\n", stderr: 'oh\n' });
    expect(recordsIn(join(home, '.csm/history'))).toMatchObject([
      {
        command: `sh agent --model gpt-5 'Don'\\''t guess'`,
        input: "Don't guess\n\na log",
        output: result.stdout,
        meta: { cwd },
      },
    ]);
    expect(await siteWith().json('list', '--source', home)).toMatchObject([{ models: ['gpt-5'], branch: 'main' }]);
  });

  test('parallel runs tear no line', async () => {
    const { root, run } = siteWith();
    const script = 'head -c 300000 /dev/zero | tr "\\0" x';
    await Promise.all([1, 2, 3, 4].map(() => run('record', '--dir', '.', '--', 'sh', '-c', script)));

    expect(recordsIn(root).map(({ output }) => output.length)).toEqual([300_000, 300_000, 300_000, 300_000]);
    expect(new Set(recordsIn(root).map(({ id }) => id)).size).toBe(4);
  });

  test('a stopped run is recorded as far as it got', async () => {
    const cwd = temporaryFolder();
    const child = startCli(['record', '--dir', '.', '--', 'sh', '-c', 'echo half; exec sleep 60'], { cwd });
    await once(child.stdout, 'data');
    child.kill('SIGTERM');

    expect(await once(child, 'exit')).toEqual([143, null]);
    expect(recordsIn(cwd)).toMatchObject([{ output: 'half\n' }]);
  });

  test('nothing is recorded into a site, or of a program that does not exist', async () => {
    const { root, run } = siteWith({ 'threadpress.config.mjs': 'export default {};' });

    expect(await run('record', '--dir', 'content/ada', '--', 'echo', 'hi')).toMatchObject({ code: 2, stdout: '' });
    expect((await run('record', '--dir', 'logs', '--', 'no-such-agent')).stderr).toContain('no such program');
    expect(readFiles(root).size).toBe(1);
  });

  test.each([
    [['claude', 'code', '--model', 'codex', '--prompt', 'Why?'], 'codex', 'Why?'],
    [['claude', '--append-system-prompt', 'Be brief', '-p', 'Why?', '--model=opus'], 'opus', 'Why?'],
    [['claude', '-p', '--model', 'opus', '- fix this', '--allowedTools', 'Edit', 'Read'], 'opus', '- fix this'],
    [['/opt/codex', 'exec', 'Why?', '-p', 'work'], 'codex', 'Why?'],
    [['agent', '--fancy', 'Fix the lid'], '', 'Fix the lid'],
  ])('finds the model and the prompt of %j', (words, model, prompt) => {
    expect([modelOf(words), promptOf(words)]).toEqual([model, prompt]);
  });
});

describe('replay', () => {
  const cwd = temporaryFolder({ agent: 'echo "$GIT_BRANCH" "$#" "$@"; exit 4' });
  const meta = { cwd, git_branch: 'feat/lids' };
  const { root, run } = siteWith({
    'content/log.jsonl': pantryLog('kiln-1', ['Light it']),
    'content/day.jsonl': csm(
      { id: 'plain', command: 'sh agent "two words" $(touch made); touch made', meta },
      { id: 'secret', command: `sh agent ${fakeToken}`, meta },
      { id: 'moved', command: 'sh agent', meta: { cwd: '/srv/gone' } },
    ),
  });

  test('shows the command and its folder, and runs nothing without a yes', async () => {
    const { code, stdout, stderr } = await run('replay', 'plain');

    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr).toContain("sh agent 'two words'");
    expect(stderr).toContain(cwd);
  });

  test('after a yes, runs it in its folder with its branch and without a shell', async () => {
    expect(await runCli(['replay', 'plain'], { cwd: root, input: 'yes\n' })).toMatchObject({
      code: 4,
      stdout: 'feat/lids 5 two words $(touch made); touch made\n',
    });
    expect(existsSync(join(cwd, 'made'))).toBe(false);
  });

  test('refuses a redacted command, and a folder that is gone unless given another', async () => {
    expect(await run('replay', 'secret', '--yes')).toMatchObject({ code: 1, stdout: '' });
    expect(await run('replay', 'moved', '--yes')).toMatchObject({ code: 1, stdout: '' });
    expect(await run('replay', 'moved', '--yes', '--cwd', cwd)).toMatchObject({ code: 4 });
  });

  test('gives a command the input that was piped into it', async () => {
    const site = siteWith();
    const input = 'def lid():\n    return 1\n\n';
    await runCli(['record', '--dir', 'logs', '--', 'cat'], { cwd: site.root, input });
    await site.run('add', 'logs');

    expect(await site.run('replay', 'csm', '--yes')).toMatchObject({ code: 0, stdout: input });
  });

  test('prints the resume command of other sessions', async () => {
    expect((await run('replay', 'kiln')).stdout).toBe('claude --resume kiln-1\n');
  });
});
