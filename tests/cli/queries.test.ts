import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { runCli, startCli } from '../support/cli.ts';
import { temporaryFolder } from '../support/files.ts';
import { pantryLog, csm, siteWith } from './support.ts';

const { root, run, json } = siteWith({
  'threadpress.config.mjs': "export default { siteUrl: 'https://ai.example.com/team/' };",
  'content/day.jsonl': csm(
    { id: 'jam-1', output: 'Guard it.\nUse a sync.RWMutex here.\nDone.', tags: { ticket: 'J-1' } },
    {
      id: 'jam-2',
      model: 'codex',
      output: 'Guard it.\nUse a "channel" with --no-wait.\nDone.',
      meta: { git_branch: 'feat/lids', cwd: '/srv/瓶詰' },
      timestamp: '2026-05-05T23:30:00.000Z',
    },
  ),
  'content/log.jsonl': pantryLog('kiln-1', ['Light the kiln', 'Look at jam-1']),
});

const ids = async (...flags) => (await json('list', ...flags)).map(({ id }) => id);

describe('list', () => {
  test('gives a line a session, newest first, with the id first and the columns aligned', async () => {
    expect((await run('list')).stdout.split('\n')).toEqual([
      'jam-2   2026-05-05 23:30  Codex        Codex      瓶詰    Count the jars',
      'jam-1   2026-05-04 09:00  Claude Code  Haiku 4.5  pantry  Count the jars',
      'kiln-1  2026-03-01 09:00  Claude Code  Opus 4.7   pantry  Light the kiln',
      '',
    ]);
  });

  test('gives JSON with permalinks and nulls', async () => {
    expect(await json('list', '--limit', '1')).toMatchObject([
      { id: 'jam-2', url: 'https://ai.example.com/team/s/jam-2/', author: null, counts: { prompts: 1 } },
    ]);
  });

  test.each([
    [['--model', 'claude-opus-4-7'], ['kiln-1']],
    [
      ['--model', 'haiku 4.5', '--model', 'codex'],
      ['jam-2', 'jam-1'],
    ],
    [['--provider', 'claude', '--tag', 'ticket'], ['jam-1']],
    [['--tag', 'ticket:J-2'], []],
    [['--branch', 'feat/lids', '--project', '瓶詰'], ['jam-2']],
    [['--since', '2026-05-06T01:00+02:00'], ['jam-2']],
    [['--before', '2026-05-05', '--grep', 'rwmutex'], ['jam-1']],
  ])('filters by %j', async (flags, expected) => {
    expect(await ids(...flags)).toEqual(expected);
  });
});

describe('search', () => {
  test("gives each turn's permalink and the line", async () => {
    expect((await run('search', 'sync.RWMutex')).stdout).toBe(
      'jam-1  https://ai.example.com/team/s/jam-1/#t1  reply  Use a sync.RWMutex here.\n',
    );
    expect(await json('search', 'at jam')).toMatchObject([{ id: 'kiln-1', turn: 2, role: 'prompt', lines: 2 }]);
  });

  test('is exact unless told to ignore case', async () => {
    expect(await json('search', 'sync.rwmutex')).toEqual([]);
    expect(await json('search', 'syn..RWMutex', '-i')).toEqual([]);
    expect(await json('search', 'sync.rwmutex', '-i')).toHaveLength(1);
  });

  test('takes quotes and dashes as text', async () => {
    expect(await json('search', '"channel"')).toHaveLength(1);
    expect((await run('search', '--', '--no-wait')).stdout).toContain('jam-2');
  });
});

describe('resolve', () => {
  test('gives the file of a session, not of one that quotes its id', async () => {
    expect((await run('resolve', 'jam-1')).stdout).toBe(`${join(root, 'content/day.jsonl')}\n`);
    expect((await run('resolve', 'kil', '--url')).stdout).toBe('https://ai.example.com/team/s/kiln-1/\n');
  });

  test('gives the id of a file, in the site or not', async () => {
    const elsewhere = temporaryFolder({ 'log.jsonl': pantryLog('loom-1', ['Thread it']) });

    expect((await run('resolve', 'content/log.jsonl')).stdout).toBe('kiln-1\n');
    expect((await runCli(['resolve', 'log.jsonl'], { cwd: elsewhere })).stdout).toBe('loom-1\n');
  });

  test('names the candidates for a prefix of several ids', async () => {
    expect(await run('resolve', 'jam')).toMatchObject({ code: 1, stderr: expect.stringContaining('jam-1, jam-2') });
  });
});

test('diff shows two replies as a unified diff', async () => {
  expect((await run('diff', 'jam-1', 'jam-2')).stdout.split('\n')).toEqual([
    '--- jam-1\tclaude-haiku-4-5',
    '+++ jam-2\tcodex',
    '@@ -1,3 +1,3 @@',
    ' Guard it.',
    '-Use a sync.RWMutex here.',
    '+Use a "channel" with --no-wait.',
    ' Done.',
    '',
  ]);
});

describe('at the terminal', () => {
  test.each([[['lsit']], [['list', '--since', '2026-02-30']], [['search', '']], [['tag', 'jam-1', '--value', 'x']]])(
    'wrong usage %j exits with 2',
    async (args) => expect(await run(...args)).toMatchObject({ code: 2, stdout: '' }),
  );

  test('a mistyped command gets a suggestion, and help has examples', async () => {
    expect((await run('serach')).stderr).toContain('Did you mean search?');
    expect(await run('add', '--help')).toMatchObject({ code: 0, stdout: expect.stringContaining('Examples:') });
    expect((await run('--version')).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  });

  test('NO_COLOR wins over everything', async () => {
    const diff = async (env) => (await runCli(['diff', 'jam-1', 'jam-2'], { cwd: root, env })).stdout;

    expect(await diff({ FORCE_COLOR: '1' })).toContain('\x1b[32m+Use');
    expect(await diff({ FORCE_COLOR: '1', NO_COLOR: '1' })).not.toContain('\x1b');
  });

  test('a closed pipe ends a command quietly', async () => {
    const child = startCli(['list'], { cwd: root });
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, 'close')])).toEqual(['', [0, null]]);
  });

  test('no control character of a transcript or a file name gets through', async () => {
    const hostile = 'mark \x1b]0;title\x07 \x9b2J \u202eevil \r\x08 end';
    const site = siteWith({
      'content/\x1b[2Jday.jsonl': `${csm({ id: 'a', input: hostile, output: hostile, model: hostile }, { id: 'b' })}{\n`,
    });

    for (const args of [['list'], ['list', '--json'], ['search', 'mark'], ['diff', 'a', 'b']]) {
      const { stdout, stderr } = await site.run(...args);
      expect(stdout).toContain('evil');
      expect(stderr).toContain('day.jsonl:3: ');
      expect(stdout + stderr).not.toMatch(/[\x07\x08\r\x1b\x9b\u202e]/);
    }
  });
});
