import type { Command } from 'commander';
import { UsageError } from '../../model/errors.ts';
import { permalink } from '../../model/permalinks.ts';
import type { Summary } from '../../model/summary.ts';
import { type FilterFlags, withFilterFlags } from '../filter-flags.ts';
import { excerptOf, finderOf, type Hit } from '../find.ts';
import { withExamples } from '../help.ts';
import { selectSessions } from '../select.ts';
import { openSite, type Site, type SiteFlags, withSiteFlags } from '../site.ts';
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
  if (results.length === 0)
    return tell(`Nothing found.${flags.ignoreCase ? '' : ' Add -i to match in any letter case.'}`);

  const colours = coloursFor(process.stdout);
  printTable(results, [
    { cell: ({ id }) => id, paint: colours.yellow },
    { cell: ({ url }) => url, paint: colours.dim },
    { cell: ({ role }) => role, paint: colours.cyan },
    { cell: ({ excerpt }) => excerpt, paint: (line) => line.replace(find.pattern, (match) => colours.red(match)) },
  ]);
}

/** One result a turn, which shows the conversation where that matches too. */
function resultsOf({ id, title }: Summary, hits: Hit[], { options }: Site) {
  if (hits.length === 0) return [];

  return [...Map.groupBy(hits, ({ anchor }) => anchor.replace(/-.*/, ''))].flatMap(([turn, lines]) => {
    const hit = lines.find(({ role }) => role === 'prompt' || role === 'reply') ?? lines[0];
    if (!hit) return [];

    const place = { url: permalink(options, id, turn), turn: Number(turn.slice(1)), anchor: hit.anchor };
    return { id, title, ...place, role: hit.role, excerpt: excerptOf(hit), lines: lines.length };
  });
}
