import { execFileSync } from 'node:child_process';
import { runCli } from '../support/cli.ts';
import { readFiles, temporaryFolder } from '../support/files.ts';
import { claudeLog, csmLine } from '../support/transcripts.ts';

/** CSM lines, each with whatever fields it does not set filled in. */
export function csm(...records) {
  const usual = {
    command: 'claude -p hello',
    model: 'claude-haiku-4-5',
    input: 'Count the jars',
    output: 'There are nine.',
    meta: { git_branch: 'main', cwd: '/srv/pantry' },
    timestamp: '2026-05-04T09:00:00.000Z',
  };
  return records.map((record) => csmLine(record.id, { ...usual, ...record })).join('');
}

/** A Claude Code log with a turn for each prompt. */
export function pantryLog(id, prompts) {
  const turns = prompts.map((prompt) => [prompt, `Done: ${prompt}`]);
  return claudeLog(id, turns, { cwd: '/srv/pantry' });
}

/** A folder holding `files`, and `threadpress` as run in it. */
export function siteWith(files = {}) {
  const root = temporaryFolder(files);
  const run = (...args) => runCli(args, { cwd: root });
  return { root, run, json: async (...args) => JSON.parse((await run(...args, '--json')).stdout) };
}

export function git(cwd, ...args) {
  return execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function startRepository(folder, name) {
  git(folder, 'init', '--initial-branch=main');
  git(folder, 'config', 'user.name', name);
  git(folder, 'config', 'user.email', 'someone@example.com');
}

export function commitAll(folder) {
  git(folder, 'add', '--all');
  git(folder, 'commit', '--allow-empty', '--message', 'Change');
}

export function filesHolding(folder, text) {
  return [...readFiles(folder)].filter(([, bytes]) => bytes.includes(text)).map(([path]) => path);
}
