import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { appendLine } from '../../cache/files.ts';
import { realPath } from '../../cache/paths.ts';
import { UsageError } from '../../model/errors.ts';
import { shellWord } from '../../model/resume.ts';
import { optionsFileName } from '../../options/load.ts';
import { git } from '../../team/git.ts';
import { modelOf, promptOf } from './command-line.ts';
import { exitCodeOf } from './run-program.ts';

/** Runs a command and appends it to the day's CSM file in `folder`. Gives the command's exit code. */
export async function recordRun(words: string[], folder: string, model = modelOf(words)): Promise<number> {
  if (isInSite(realPath(folder))) {
    throw new UsageError(
      `${folder}: is part of a site, and records are not redacted. Use \`threadpress add\` instead.`,
    );
  }
  // Before the run, which may be slow or costly.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  accessSync(folder, constants.W_OK);

  const start = new Date();
  const meta = { git_branch: git('.', 'branch', '--show-current'), cwd: process.cwd() };
  const { exitCode, piped, output } = await runWatched(words);

  const record = {
    id: `csm_${start.getTime()}_${randomInt(1000, 10_000)}`,
    command: words.map(shellWord).join(' '),
    model,
    input: [promptOf(words), piped.trimEnd()].filter(Boolean).join('\n\n'),
    output,
    meta: { ...meta, exit_code: exitCode, ...(piped && { stdin: piped }) },
    timestamp: start.toISOString(),
  };

  appendLine(join(folder, `${record.timestamp.slice(0, 10)}.jsonl`), JSON.stringify(record), 0o600);
  return exitCode;
}

function isInSite(folder: string): boolean {
  const parent = dirname(folder);
  if (parent === folder) return false;

  const isSitePart = ['content', 'public'].includes(basename(folder)) && existsSync(join(parent, optionsFileName));
  return isSitePart || isInSite(parent);
}

/** Passes input and output through untouched, keeping a copy of each. */
async function runWatched([program = '', ...args]: string[]) {
  const child = spawn(program, args, { stdio: [process.stdin.isTTY ? 'inherit' : 'pipe', 'pipe', 'inherit'] });
  const piped: Buffer[] = [];
  const output: Buffer[] = [];

  if (child.stdin) {
    // A program is free to leave its input unread.
    child.stdin.on('error', () => process.stdin.destroy());
    process.stdin.on('data', (chunk: Buffer) => piped.push(chunk)).pipe(child.stdin);
  }
  child.stdout?.on('data', (chunk: Buffer) => output.push(chunk)).pipe(process.stdout);
  process.stdout.on('error', () => child.stdout?.destroy());

  const exitCode = await exitCodeOf(child).finally(() => child.stdin && process.stdin.destroy());
  return { exitCode, piped: Buffer.concat(piped).toString(), output: Buffer.concat(output).toString() };
}
