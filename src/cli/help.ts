import type { Command } from 'commander';

/** Ends a command's `--help` with command lines, each given without the leading `threadpress`. */
export function withExamples(command: Command, examples: string[]): Command {
  return command.addHelpText('after', `\nExamples:\n${examples.map((line) => `  threadpress ${line}`).join('\n')}`);
}

/** Gathers the values of a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
