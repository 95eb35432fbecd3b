import { type Command, InvalidArgumentError, Option } from 'commander';
import { details, type Selection } from '../../export/selection.ts';
import { UsageError, UserError } from '../../model/errors.ts';
import { parseTurnRanges, type TurnRange } from '../../model/turn-ranges.ts';
import { type FilterFlags, hasFilters, withFilterFlags } from './filters.ts';
import { selectSessions } from '../select.ts';
import { openSite, type Site, type SiteFlags, withSiteFlags } from '../site.ts';

export type ExportFlags = SiteFlags & FilterFlags & Selection & { all?: boolean };

/** Which sessions `export` and `push` take, and how much of each. */
export function withExportFlags(command: Command): Command {
  command.argument('[ids...]', 'ids, or the start of each').option('--all', 'every session');

  withSelectionFlags(command).option(
    '--max-output <characters>',
    'cut each tool output here, or "all" (default: 20000 for Confluence and Notion, otherwise all)',
    parseMaxOutput,
  );
  return withFilterFlags(withSiteFlags(command));
}

export function withSelectionFlags(command: Command): Command {
  return command
    .option('--turns <range>', 'only these turns, such as 3-7, 5- or 1,4-6', parseTurns)
    .addOption(new Option('--detail <level>', 'how much of each turn (default: full)').choices(details));
}

/** Ids alone never load the other sessions' summaries. */
export async function openChosen(prefixes: string[], flags: ExportFlags): Promise<Site & { ids: string[] }> {
  const isFiltered = Boolean(flags.all) || hasFilters(flags);
  if (isFiltered === prefixes.length > 0) {
    throw new UsageError('Choose sessions either by id, or with filters such as --project shop, or with --all.');
  }

  const site = await openSite(flags);
  const ids = isFiltered
    ? selectSessions(site.archive, flags).map(({ id }) => id)
    : [...new Set(prefixes.map((prefix) => site.archive.resolve(prefix)))];

  if (ids.length === 0) throw new UserError('No session passes these filters. Try them with `threadpress list`.');
  return { ...site, ids };
}

function parseTurns(text: string): TurnRange[] {
  const ranges = parseTurnRanges(text);
  if (!ranges) throw new InvalidArgumentError('Write turns from 1 up, such as 3-7, 5- or 1,4-6.');
  return ranges;
}

function parseMaxOutput(text: string): number {
  if (!/^(\d+|all)$/.test(text)) throw new InvalidArgumentError('Write a whole number, or "all".');
  return text === 'all' ? Infinity : Number(text);
}
