import type { Command } from 'commander';
import { UsageError } from '../../model/errors.ts';
import { type FilterFlags, withFilterFlags } from '../flags/filters.ts';
import { finderOf, resultsOf } from '../text-search.ts';
import { withExamples } from '../help.ts';
import { selectSessions } from '../select.ts';
import { openSite, type SiteFlags, withSiteFlags } from '../site.ts';
import { printTable } from '../table.ts';
import { coloursFor, printJson, tell } from '../terminal.ts';

type Flags = SiteFlags & FilterFlags & { json?: boolean; ignoreCase?: boolean };

export function searchCommand(program: Command): void {
  const command = program
    .command('search')
    .description('find an exact text in prompts, replies, thinking and tool calls')
    .argument('<text>', 'put -- before a text that starts with a dash')
    .option('-i, --ignore-case', 'match in any letter case')
    .option('--json', 'print an array of hits');

  withFilterFlags(withSiteFlags(command)).action(run);
  withExamples(command, [
    'search sync.RWMutex',
    'search -i "connection refused" --project shop --limit 10',
    'search --json -- --no-cloud-sync',
  ]);
}

async function run(text: string, flags: Flags): Promise<void> {
  if (text === '') throw new UsageError('Give a text to search for.');

  const site = await openSite(flags);
  const find = finderOf(site.archive, text, flags);
  const results = selectSessions(site.archive, { ...flags, limit: undefined })
    .values()
    .flatMap((session) => resultsOf(session, find(session.id), site))
    .take(flags.limit ?? Infinity)
    .toArray();

  if (flags.json) return printJson(results);
  if (results.length === 0) {
    const anyCase = flags.ignoreCase ? '' : ' Add -i to match in any letter case.';
    return tell(`Nothing found.${anyCase} To search by words that you half remember, use \`threadpress find\`.`);
  }

  const colours = coloursFor(process.stdout);
  printTable(results, [
    { cell: ({ id }) => id, paint: colours.yellow },
    { cell: ({ url }) => url, paint: colours.dim },
    { cell: ({ role }) => role, paint: colours.cyan },
    { cell: ({ excerpt }) => excerpt, paint: (line) => line.replace(find.pattern, (match) => colours.red(match)) },
  ]);
}
