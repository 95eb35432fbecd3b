import type { Command } from 'commander';
import { modelName } from '../../model/families.ts';
import { permalink } from '../../model/permalinks.ts';
import { listedSession } from '../../model/summary.ts';
import { type FilterFlags, withFilterFlags } from '../flags/filters.ts';
import { withExamples } from '../help.ts';
import { selectSessions } from '../select.ts';
import { openSite, type SiteFlags, withSiteFlags } from '../site.ts';
import { printTable } from '../table.ts';
import { coloursFor, printJson, tell } from '../terminal.ts';

export function listCommand(program: Command): void {
  const command = program
    .command('list')
    .description('list sessions, newest first')
    .option('--json', 'print the same array as /sessions.json');

  withFilterFlags(withSiteFlags(command)).action(run);
  withExamples(command, [
    'list --project shop --since 2026-04-01',
    'list --model codex --branch feat/auth --limit 5',
    'list --tag git_commit --json',
  ]);
}

async function run(flags: SiteFlags & FilterFlags & { json?: boolean }): Promise<void> {
  const { options, archive } = await openSite(flags);
  const sessions = selectSessions(archive, flags);

  if (flags.json)
    return printJson(sessions.map((session) => listedSession(session, permalink(options, session.id), options.prices)));
  if (sessions.length === 0) return tell('No sessions found.');

  const colours = coloursFor(process.stdout);

  printTable(sessions, [
    { cell: ({ id }) => id, paint: colours.yellow },
    { cell: ({ startedAt }) => startedAt?.slice(0, 16).replace('T', ' '), paint: colours.dim },
    { cell: ({ provider }) => provider },
    { cell: ({ models: [first = ''] }) => modelName(first) },
    { cell: ({ project }) => project, paint: colours.cyan },
    { cell: ({ author }) => author },
    { cell: ({ title }) => title, paint: colours.bold },
  ]);
}
