import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isInProjects, projectOf } from '../../src/archive/sources/projects.ts';
import { fixture } from '../formats/specstory-support.ts';
import { archiveOf } from './support.ts';

test('sessions in the worktrees of one project share its name', async () => {
  const names = readdirSync(new URL('../fixtures/reported/worktree-projects', import.meta.url));
  const files = names.map((name) => [`content/${name}`, fixture('reported/worktree-projects', name).text]);
  const { archive } = await archiveOf(Object.fromEntries(files));

  expect(archive.summaries().map(({ project }) => project)).toEqual(Array(6).fill('orchard'));
});

test.each([
  ['C:\\code\\orchard.worktrees\\fix', undefined, 'orchard'],
  ['~/.cursor/worktrees/orchard/abc', undefined, 'orchard'],
  ['~/.codex/worktrees/a1b2/orchard/src', undefined, 'orchard'],
  ['/srv/orchard-pr-7', 'git@example.com:acme/orchard.git', 'orchard'],
  ['/srv/orchard-admin', 'git@example.com:acme/orchard-admin.git', 'orchard-admin'],
  ['/srv/orchard-admin', undefined, 'orchard-admin'],
])('%s, cloned from %s, is the project %s', (cwd, repositoryUrl, project) => {
  expect(projectOf({ cwd, repositoryUrl }, 'a.jsonl', (text) => text)).toBe(project);
  expect(isInProjects([project], { project: 'renamed', cwd, repositoryUrl }, [], '/')).toBe(true);
});
