import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { safeId } from '../../src/archive/ids.ts';
import { temporaryFolder, writeFiles } from '../support/files.ts';
import { claudeLog, csmLine, fakeToken, specStory } from '../support/transcripts.ts';
import { archiveOf, idsOf, reopen } from './support.ts';

const turn = ['Ring the bell', 'It rang.'];

describe('ids', () => {
  test('an id that is safe stays as it is', () => {
    for (const id of ['csm_20260504_091500_4101', '14c0ffee-1a2b', 'Ses.9']) expect(safeId(id)).toBe(id);
  });

  test('any id becomes one folder name, distinct from the others and stable when read again', async () => {
    const id = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('../x', '..', '.', 'a/b', 'a\\b', 'CON', 'x.', ''),
    );

    await fc.assert(
      fc.property(id, id, (a, b) => {
        const safe = safeId(a);
        expect(safe).toMatch(/^[\w-][\w.~-]{0,160}$/);
        expect(safeId(safe)).toBe(safe);
        expect(safeId(b) === safe).toBe(a === b);
      }),
    );
  });

  test('an id that holds a secret is replaced', async () => {
    const { archive } = await archiveOf({ 'content/day.jsonl': csmLine(fakeToken) });
    expect(JSON.stringify(archive.load(idsOf(archive)[0]))).not.toContain(fakeToken.slice(4, 20));
  });

  test("a site's own rules rename no id", async () => {
    const files = { 'content/day.jsonl': csmLine('csm_20260504_1') };
    const { archive } = await archiveOf(files, '{ redact: { patterns: [/\\d{8}/] } }');
    expect([idsOf(archive), archive.report().findings]).toEqual([['csm_20260504_1'], []]);
  });

  test('of two ids that differ only in case, the older keeps its own', async () => {
    const { archive } = await archiveOf({
      'content/a.jsonl': csmLine('bell', { timestamp: '2026-03-02T09:00:00Z' }),
      'content/b.jsonl': csmLine('BELL'),
    });

    expect(idsOf(archive)).toEqual(['BELL', expect.stringMatching(/^bell~/)]);
    expect(archive.summaries()[0].agentId).toBe('bell');
  });

  test('a prefix names a session only if it is unique', async () => {
    const { archive } = await archiveOf({
      'content/day.jsonl': ['ab', 'abc1', 'abd2'].map((id) => csmLine(id)).join(''),
    });

    expect([archive.resolve('ab'), archive.resolve('abc')]).toEqual(['ab', 'abc1']);
    expect(() => archive.resolve('a')).toThrow(/starts 3 ids: ab, abc1, abd2/);
    expect(() => archive.resolve('x')).toThrow(/No session/);
  });
});

describe('one session in two formats', () => {
  const id = '0c0ffee0-1a2b-4c3d-8e4f-5a6b7c8d9e01';
  const both = (markdownTurns) =>
    archiveOf({ [`content/${id}.jsonl`]: claudeLog(id, [turn]), 'content/story.md': specStory(id, markdownTurns) });

  test('comes from the native log', async () => {
    const { archive, root } = await both([turn]);
    expect(archive.summaries()).toMatchObject([{ id, format: 'claude-code' }]);
    expect(archive.idsIn(join(root, 'content/story.md'))).toEqual([id]);
  });

  test('unless the Markdown has more turns', async () => {
    const { archive, root } = await both([turn, ['Again', 'Done.']]);
    expect(archive.summaries()).toMatchObject([{ id, format: 'specstory', project: 'belfry' }]);
    expect(archive.pathsOf(id)[0]).toBe(join(root, 'content/story.md'));
  });
});

describe('project and author', () => {
  test('the project is the recorded folder or the one that holds .specstory, but never a home folder', async () => {
    const { archive } = await archiveOf({
      'content/loom/.specstory/history/a.md': specStory('story', [turn]),
      'content/day.jsonl':
        csmLine('csm', { meta: { cwd: 'C:\\work\\kiln\\' } }) + csmLine('home', { meta: { cwd: '/Users/robin' } }),
    });

    expect(['story', 'csm', 'home'].map((id) => archive.summary(id).project)).toEqual(['loom', 'kiln', null]);
  });

  test('the author comes from the options, else from whoever first committed the file', async () => {
    const root = temporaryFolder({
      'threadpress.config.mjs': `export default { sources: ['content', { path: 'content/named', author: 'Noor' }] };`,
      'content/named/a.md': specStory('named', [turn]),
      'content/première.md': specStory('moved', [turn]),
    });
    const git = (name, ...args) =>
      execFileSync('git', ['-c', `user.name=${name}`, '-c', 'user.email=x@example.com', ...args], { cwd: root });
    const commit = (name) => [git(name, 'add', 'content'), git(name, 'commit', '-qm', 'Save')];
    const authors = async () =>
      Object.fromEntries((await reopen(root)).summaries().map(({ id, author }) => [id, author]));

    git('', 'init', '-q');
    commit('Ida');
    git('', 'mv', 'content/première.md', 'content/moved.md');
    writeFiles(root, { 'content/new.jsonl': csmLine('new') });
    git('Tomás', 'commit', '-qm', 'Move');
    expect(await authors()).toEqual({ named: 'Noor', moved: 'Ida', new: null });

    commit('Tomás');
    expect(await authors()).toEqual({ named: 'Noor', moved: 'Ida', new: 'Tomás' });
  });
});
