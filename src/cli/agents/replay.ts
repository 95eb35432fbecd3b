import { spawn } from 'node:child_process';
import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { split } from 'shlex';
import { UserError } from '../../model/errors.ts';
import { shellWord } from '../../model/resume.ts';
import type { Session } from '../../model/session.ts';
import { safeJson, safeLine, tell } from '../terminal.ts';
import { exitCodeOf } from './run-program.ts';

export interface ReplayFlags {
  yes?: boolean;
  cwd?: string;
}

/** Shows a one-shot session's command, and runs it after a yes. Gives its exit code. */
export async function replayCommand(command: string, session: Session, flags: ReplayFlags): Promise<number> {
  const [program = '', ...args] = wordsOf(command).map(withHome);
  const folder = resolve(flags.cwd ?? withHome(session.cwd ?? '.'));
  const { stdin } = session;

  tell(`Command: ${[program, ...args].map(shown).join(' ')}`);
  tell(`Folder:  ${shown(folder)}`);
  if (stdin) tell(`Input:   ${shown(stdin)}`);
  if (session.branch) tell(`Branch:  ${shown(session.branch)}`);
  if (session.author) tell(`Author:  ${safeLine(session.author)}`);

  if ([command, stdin].some((text) => text?.includes('[REDACTED'))) {
    throw new UserError(
      'Part of this command or its input was redacted, so it is not run. Copy it and fill that part in.',
    );
  }
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError('That folder does not exist here. Name another with --cwd.');
  }
  if (!flags.yes && !(await confirm('Run it, without a shell? [y/N] '))) {
    throw new UserError('Nothing was run. Answer yes, or add --yes.');
  }

  const env = { ...process.env, PWD: folder, GIT_BRANCH: session.branch ?? undefined };
  const child = spawn(program, args, { cwd: folder, env, stdio: [stdin ? 'pipe' : 'inherit', 'inherit', 'inherit'] });

  // A program is free to leave its input unread.
  child.stdin?.on('error', () => undefined).end(stdin);
  return exitCodeOf(child);
}

function wordsOf(command: string): string[] {
  let words: string[];
  try {
    words = split(command);
  } catch {
    throw new UserError(`The recorded command has a quote that is never closed: ${safeLine(command)}`);
  }

  if (!words[0] || words.some((word) => word.includes('\0'))) {
    throw new UserError(`The recorded command cannot be run: ${safeLine(command)}`);
  }
  return words;
}

/** Redaction wrote `~` for the home folder of whoever ran the command. */
function withHome(word: string): string {
  return word.replace(/(?<=^|^--[\w-]+=)~(?=[/\\]|$)/, homedir);
}

/** On one line and with nothing invisible, so that what is agreed to is what runs. */
function shown(word: string): string {
  if (safeLine(word) === word) return shellWord(word);
  return `$'${safeJson(JSON.stringify(word)).slice(1, -1).replaceAll("'", "\\'")}'`;
}

async function confirm(question: string): Promise<boolean> {
  process.stderr.write(question);
  const lines = createInterface({ input: process.stdin });
  const { value: answer = '' } = await lines[Symbol.asyncIterator]().next();

  lines.close();
  if (!process.stdin.isTTY) tell('');
  return /^y(es)?$/i.test(answer.trim());
}
