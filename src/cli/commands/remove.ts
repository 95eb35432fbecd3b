import type { Command } from 'commander';
import { withExamples } from '../help.ts';
import { optionsFor, type SiteFlags, withSiteFlags } from '../site.ts';

export function removeCommand(program: Command): void {
  const command = program
    .command('remove')
    .description('retract sessions, so that no later add or build brings them back')
    .argument('<ids...>', 'ids, or the start of each')
    .option('--undo', 'allow retracted sessions again');

  withSiteFlags(command).action(run);
  withExamples(command, ['remove 3f2a', 'remove 3f2a --undo']);
}

async function run(ids: string[], flags: SiteFlags & { undo?: boolean }): Promise<void> {
  const { removeSessions, undoRemovals } = await import('../../team/remove.ts');
  const options = await optionsFor(flags);

  if (flags.undo) undoRemovals(options, ids);
  else await removeSessions(options, ids);
}
