import type { Command } from 'commander';
import { parseTime } from '../filter-flags.ts';
import { collect, withExamples } from '../help.ts';
import { optionsFor, type SiteFlags, withSiteFlags } from '../site.ts';
import type { AddFlags } from '../../team/add.ts';
import { UsageError } from '../../model/errors.ts';

export function addCommand(program: Command): void {
  const command = program
    .command('add')
    .description('store sessions under content/, redacted, or update the stored ones')
    .argument('[paths...]', 'transcripts, or folders to search for them')
    .option('--author <name>', "whose they are (default: as the source says, else git's user.name)")
    .option('--project <name>', 'their project (default: as the source says)')
    .option('--only <project>', "only this project's sessions (repeatable)", collect)
    .option('--since <date>', 'only sessions started on or after this day or time', parseTime)
    .option('--dry-run', 'show what would be stored, and write nothing');

  withSiteFlags(command).action(run);
  withExamples(command, [
    'add ~/.claude/projects --only shop --dry-run',
    'add ~/code/shop/.specstory ~/.csm/history',
    'add ~/.codex/sessions --since 2026-04-01 --author "Ada Park"',
  ]);
}

async function run(paths: string[], flags: SiteFlags & AddFlags): Promise<void> {
  const source = [...paths, ...(flags.source ?? [])];
  if (source.length === 0) throw new UsageError('Name what to add, such as: threadpress add ~/.claude/projects');

  const { addSessions } = await import('../../team/add.ts');
  await addSessions(await optionsFor({ ...flags, source }), flags);
}
