import { once } from 'node:events';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { runCli, startCli } from '../support/cli.ts';
import { readFiles, temporaryFolder, writeFiles } from '../support/files.ts';
import { claudeLog, csmLine, fakeToken, shellCall, specStory, thought } from '../support/transcripts.ts';
import { build, filesHolding } from './support.ts';

describe('the output folder', () => {
  test.each([
    ['notes', /Threadpress did not make it/],
    ['notes/plan.txt', /is a file/],
    ['content', /holds the transcripts/],
    ['alias', /holds the transcripts/],
    ['.', /holds the transcripts/],
    ['deployed', /holds a git repository/],
  ])('%s is refused, and left as it was', async (out, message) => {
    const root = temporaryFolder({
      'content/day.jsonl': csmLine('one'),
      'notes/plan.txt': 'mine',
      'deployed/.threadpress-site': '{}',
      'deployed/.git/HEAD': 'mine',
    });
    symlinkSync(join(root, 'content'), join(root, 'alias'));
    const before = readFiles(root);

    expect(await runCli(['build', '--out', out], { cwd: root })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
    expect(readFiles(root)).toEqual(before);
  });
});

test('a site with no session builds, and says how to add one', async () => {
  const root = temporaryFolder({ 'content/notes.md': '# Notes' });
  const { stderr } = await build(root);

  expect(stderr).toMatch(/notes.md: skipped[^]*No session was found[^]*threadpress add/);
  expect(readFileSync(join(root, 'dist/index.html'), 'utf8')).toContain('threadpress add');
});

describe('a site with secrets and a broken line', () => {
  const secret = fakeToken.slice(4);
  const coloured = `${fakeToken.slice(0, 12)}\x1b[1m${fakeToken.slice(12)}\x1b[0m`;
  let root, stderr;

  beforeAll(async () => {
    const everywhere = {
      command: `codex ${fakeToken}`,
      model: fakeToken,
      input: fakeToken,
      output: coloured,
      tags: { [fakeToken]: fakeToken },
    };
    root = temporaryFolder({
      'public/robots.txt': 'Disallow: /',
      'content/day.jsonl': `${csmLine(fakeToken, { ...everywhere, meta: { git_branch: fakeToken, cwd: `/srv/${fakeToken}` } })}{"id": "${fakeToken}\n${csmLine('../../escaped')}`,
      'content/story.md': specStory('story', [
        [
          `Use ${fakeToken}`,
          thought(fakeToken),
          shellCall(`echo ${fakeToken}`, `${coloured}\n{"a":"x\\n${fakeToken}"}`),
        ],
      ]),
      'content/native.jsonl': `${claudeLog('native', [[fakeToken, coloured]], { cwd: `/srv/${fakeToken}` })}{"type":"${fakeToken}"}\n`,
    });
    ({ stderr } = await build(root));
  });

  test('the secret is in no file of the site or the cache, and in no message', () => {
    for (const fragment of [secret.slice(0, 8), secret.slice(-12)].flatMap((text) => [text, text.toLowerCase()])) {
      expect([
        ...filesHolding(join(root, 'dist'), fragment),
        ...filesHolding(join(root, '.threadpress'), fragment),
      ]).toEqual([]);
      expect(stderr).not.toContain(fragment);
    }
    expect(stderr).toMatch(/github.* in /i);
  });

  test('nor is it in an export, or in what add stores', async () => {
    const site = temporaryFolder();
    for (const format of ['md', 'html', 'json', 'confluence', 'notion']) {
      const exported = await runCli(
        ['export', '--since', '2000-01-01', '--format', format, '--out', join(site, format)],
        { cwd: root },
      );
      expect(exported.code, exported.stderr).toBe(0);
    }
    await runCli(['add', join(root, 'content'), '--author', 'Ida'], { cwd: site });

    expect(filesHolding(join(site, 'content'), 'REDACTED').length).toBeGreaterThanOrEqual(3);
    expect(filesHolding(site, secret.slice(-12))).toEqual([]);
  });

  test('the broken line is reported, and everything else is published inside the output folder', () => {
    expect(stderr).toMatch(/content\/day.jsonl:2: /);
    expect(readdirSync(join(root, 'dist/s'))).toHaveLength(4);
    expect(readdirSync(root).sort()).toEqual(['.threadpress', 'content', 'dist', 'public']);
    expect(readFileSync(join(root, 'dist/robots.txt'), 'utf8')).toBe('Disallow: /');
  });

  test('--strict fails instead, and leaves the last good site', async () => {
    const before = readFiles(join(root, 'dist'));
    writeFiles(root, { 'content/more.jsonl': csmLine('more') });

    expect(await runCli(['build', '--strict'], { cwd: root })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--strict'),
    });
    expect(readFiles(join(root, 'dist'))).toEqual(before);
  });

  test('a killed build leaves a whole site, and the next one is right', async () => {
    for (const [round, delay] of [150, 400, 700, 1000, 1400].entries()) {
      writeFiles(root, { [`content/round-${round}.jsonl`]: csmLine(`round-${round}`) });
      const child = startCli(['build'], { cwd: root });
      const ended = once(child, 'exit');
      await sleep(delay);
      child.kill('SIGKILL');
      await ended;

      const listed = JSON.parse(readFileSync(join(root, 'dist/sessions.json'), 'utf8')).map(({ id }) => id);
      expect(readdirSync(join(root, 'dist/s')).sort()).toEqual(listed.sort());
    }

    await build(root);
    expect(readdirSync(join(root, 'dist/s')).filter((id) => id.startsWith('round-'))).toHaveLength(5);
    expect(readdirSync(root).sort()).toEqual(['.threadpress', 'content', 'dist', 'public']);
  });
});
