import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { temporaryFolder } from './files.ts';

const main = fileURLToPath(new URL('../../src/cli/main.ts', import.meta.url));

/** Starts `threadpress` with an empty home folder. */
export function startCli(args, { cwd, env = {} }) {
  const home = temporaryFolder();
  return spawn(process.execPath, [main, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: home, USERPROFILE: home, ...env },
  });
}

/** Runs `threadpress` to its end. */
export async function runCli(args, { input = '', ...options }) {
  const child = startCli(args, options);
  child.stdin.end(input);

  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, stdout, stderr };
}
