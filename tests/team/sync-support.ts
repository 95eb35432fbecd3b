import { chmodSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { commitAll, git, startRepository } from '../cli/support.ts';
import { runCli, startCli } from '../support/cli.ts';
import { temporaryFolder, writeFiles } from '../support/files.ts';
import { claudeLog } from '../support/transcripts.ts';

/** A bare repository that holds an empty site. */
export function remoteSite() {
  const first = temporaryFolder({
    'threadpress.config.mjs': 'export default {};\n',
    'README.md': 'Our sessions.\n',
    'content/.gitkeep': '',
  });
  startRepository(first, 'Founder');
  commitAll(first);

  const remote = temporaryFolder();
  git(remote, 'clone', '--bare', first, '.');
  return remote;
}

/** Someone with a home folder and a clone of their own, who has not run `setup` yet. */
export function newcomer(remote, name) {
  const [home, root] = [temporaryFolder(), temporaryFolder()];
  git(root, 'clone', remote, '.');
  git(root, 'config', 'user.name', name);
  git(root, 'config', 'user.email', 'someone@example.com');

  const env = { HOME: home, USERPROFILE: home, PATH: `${join(home, 'bin')}:${process.env.PATH}` };
  const run = (...args) => runCli(args, { cwd: root, env });

  const person = {
    home,
    root,
    run,
    start: (...args) => startCli(args, { cwd: root, env }),
    git: (...args) => git(root, ...args),
    sync: async (...flags) => expect(await run('sync', ...flags)).toEqual({ code: 0, stdout: '', stderr: '' }),
    goOffline: () => person.git('remote', 'set-url', 'origin', join(home, 'nowhere')),
    goOnline: () => person.git('remote', 'set-url', 'origin', remote),

    /** Writes a Claude Code log with a turn for each prompt. */
    log(id, prompts, { cwd = '/srv/shop', hoursAgo = 24 } = {}) {
      const path = `.claude/projects/${cwd.replaceAll('/', '-')}/${id}.jsonl`;
      const turns = prompts.map((prompt) => [prompt, `Done: ${prompt}`]);
      const time = Date.now() / 1000 - hoursAgo * 3600;

      writeFiles(home, { [path]: claudeLog(id, turns, { cwd }) });
      utimesSync(join(home, path), time, time);
      return join(home, path);
    },

    /** Puts a shell script first on this person's PATH. */
    standIn(program, script) {
      writeFiles(home, { [`bin/${program}`]: `#!/bin/sh\n${script}\n` });
      chmodSync(join(home, 'bin', program), 0o755);
    },
  };

  // No test may reach this machine's own scheduler.
  for (const program of ['systemctl', 'crontab', 'launchctl']) person.standIn(program, 'exit 1');
  return person;
}

/** Someone who shares the project `shop`. */
export async function member(remote, name) {
  const person = newcomer(remote, name);
  expect(await person.run('setup', '--project', 'shop', '--no-schedule')).toMatchObject({ code: 0 });
  return person;
}

/** The text of every commit that the remote has, with paths and messages. */
export const historyOf = (remote) => git(remote, 'log', '--all', '--patch', '--text');

export const sessionFilesOf = (remote) =>
  git(remote, 'ls-tree', '-r', '--name-only', 'main')
    .split('\n')
    .filter((path) => /^content\/[^.]/.test(path));
