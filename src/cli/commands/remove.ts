import type { Command } from 'commander';
import type { FileChanges } from '../../cache/files.ts';
import type { Options } from '../../options/schema.ts';
import type { RemovedSession } from '../../team/remove.ts';
import { withExamples } from '../help.ts';
import { openReporting, optionsFor, type SiteFlags, withSiteFlags } from '../site.ts';
import { print, shortPath } from '../terminal.ts';

export function removeCommand(program: Command): void {
  const command = program
    .command('remove')
    .description('retract sessions, so that no later add or build brings them back')
    .argument('<ids...>', 'ids, or the start of each')
    .option('--undo', 'allow retracted sessions again');

  withSiteFlags(command).action(run);
  withExamples(command, ['remove 3f2a', 'remove 3f2a --undo']);
}

async function run(prefixes: string[], flags: SiteFlags & { undo?: boolean }): Promise<void> {
  const { removeSessions, undoRemovals } = await import('../../team/remove.ts');
  const options = await optionsFor(flags);

  if (flags.undo) {
    const ids = await undoRemovals(options, prefixes);
    for (const id of ids) print(`${id} is no longer retracted. If it was stored, add it again.`);
    return;
  }

  const archive = await openReporting(options);
  const { removed, transcripts, repeats } = await removeSessions({ options, archive }, prefixes);
  const repeating = repeats.map(
    (id) => `session ${id}, which repeats some of its turns and is still published: remove it too`,
  );

  printRemoved(removed);
  printRemains(options, transcripts, repeating);
}

export function printRemoved(removed: RemovedSession[]): void {
  for (const { id, changes } of removed) {
    print(`Retracted ${id}`);
    printChanges(changes);
  }
}

export function printChanges(changes: FileChanges): void {
  for (const [path, text] of changes) print(`  ${text === null ? 'deleted' : 'wrote  '}  ${shortPath(path)}`);
}

/** Names every place that a retraction cannot reach. */
export function printRemains({ out }: Options, transcripts: string[], others: string[]): void {
  const places = [
    ...others,
    `the built site (${shortPath(out)}) and the deployed one, until the next build`,
    ...transcripts.map((path) => `${shortPath(path)}, which is not a file that \`add\` stored`),
    "git history, other people's clones, and CI caches and artifacts",
    'pages already pushed to Confluence or Notion, and exported files',
  ];

  print('\nCommit this change, and no later `add` or `build` brings it back. It still remains in:');
  for (const place of places) print(`  - ${place}`);
  print('If it held a secret, change the secret.');
}
