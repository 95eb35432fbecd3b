import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { withExamples } from '../help.ts';

export function recordCommand(program: Command): void {
  const command = program
    .command('record')
    .description('run a one-shot agent command, and keep it as a CSM record')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the program and its arguments')
    .option('--dir <dir>', 'write the record here (default: ~/.csm/history)')
    .option('--model <name>', "the model, where the command's flags do not name it")
    .passThroughOptions()
    .action(run);

  withExamples(command, [
    'record -- claude -p "Explain this stack trace"',
    'record --dir ~/records -- codex exec --model gpt-5 "Write a retry helper"',
  ]);
}

async function run(words: string[], { dir, model }: { dir?: string; model?: string }): Promise<void> {
  const { recordRun } = await import('../agents/record.ts');
  process.exitCode = await recordRun(words, resolve(dir ?? join(homedir(), '.csm', 'history')), model);
}
