import { Command, CommanderError } from 'commander';
import { codeOf, messageOf, UsageError, UserError } from '../model/errors.ts';
import { version } from '../options/installation.ts';
import { syncWarnings } from '../team/sync/status.ts';
import { commandGroups } from './commands/index.ts';
import { withExamples } from './help.ts';
import { safeText, tell } from './terminal.ts';

// A reader such as `head` may leave early. The command still finishes its work, with nothing more to say.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (codeOf(error) === 'EPIPE') return;
    if (stream === process.stdout) tell(`The output cannot be written: ${error.message}`);
    process.exit(1);
  });
}

const program = new Command('threadpress')
  .description('Publishes coding-agent transcripts as a safe, searchable static site.')
  .version(version)
  .enablePositionalOptions()
  .showHelpAfterError('Add --help to see the usage and examples.')
  .configureOutput({ writeErr: (text) => process.stderr.write(safeText(text)) })
  .exitOverride();

for (const [heading, commands] of Object.entries(commandGroups)) {
  program.commandsGroup(heading);
  for (const register of commands) register(program);
}

// A scheduled sync has nobody to tell, so the next command speaks for it. `sync` itself reports afresh.
program.hook('preAction', (_, command) => {
  if (command.name() !== 'sync') syncWarnings().forEach(tell);
});

withExamples(program, ['build ~/code/shop/.specstory', 'setup', 'find why did the checkout test fail', 'list --help']);

try {
  await program.parseAsync();
} catch (error) {
  const isSystemError = error instanceof Error && 'syscall' in error;

  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (error instanceof UserError || isSystemError) {
    tell(messageOf(error));
    process.exitCode = error instanceof UsageError ? 2 : 1;
  } else throw error;
}
