import { Command, CommanderError } from 'commander';
import { UsageError, UserError } from '../model/errors.ts';
import { commands } from './commands/index.ts';

const program = new Command('threadpress').exitOverride();
for (const register of commands) register(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (error instanceof UserError) {
    console.error(error.message);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  } else throw error;
}
