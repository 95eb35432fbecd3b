import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  formatCost,
  pricedUsage,
  tokenKinds,
  type UsageDimension,
  usageDimensions,
  usageReport,
  type UsageRow,
  withThousands,
} from '../../model/usage.ts';
import { type FilterFlags, withFilterFlags } from '../flags/filters.ts';
import { withExamples } from '../help.ts';
import { selectSessions } from '../select.ts';
import { openSite, type SiteFlags, withSiteFlags } from '../site.ts';
import { type Column, printTable } from '../table.ts';
import { coloursFor, printJson, safeLine, tell } from '../terminal.ts';

type Flags = SiteFlags & FilterFlags & { by: UsageDimension[]; json?: boolean; csv?: boolean };

export function usageCommand(program: Command): void {
  const by = new Option('--by <names>', `a row for each ${usageDimensions.join(', ')}, or several with commas`);
  const command = program
    .command('usage')
    .description('show tokens and estimated cost')
    .addOption(by.default(['month'], 'month').argParser(parseDimensions))
    .addOption(new Option('--csv', 'print CSV for a spreadsheet').conflicts('json'))
    .option('--json', 'print an array of rows');

  withFilterFlags(withSiteFlags(command)).action(run);
  withExamples(command, ['usage', 'usage --by author,model --since 2026-04-01', 'usage --by month,project --csv']);
}

function parseDimensions(text: string): UsageDimension[] {
  return [...new Set(text.split(',').map((name) => name.trim().toLowerCase()))].map((name) => {
    const dimension = usageDimensions.find((known) => known === name);
    if (!dimension) throw new InvalidArgumentError(`Choose from ${usageDimensions.join(', ')}.`);
    return dimension;
  });
}

async function run(flags: Flags): Promise<void> {
  const { options, archive } = await openSite(flags);
  const sessions = selectSessions(archive, flags)
    .filter(({ trivial, usage }) => !trivial || usage)
    .map((summary) => ({ ...summary, usage: pricedUsage(summary, options.prices) }));
  const rows = usageReport(sessions, flags.by);

  if (flags.json) return printJson(rows.map(flatRow));
  if (flags.csv) return printCsv(rows, flags.by);
  if (rows.length === 0) return tell('No sessions found.');

  printReport([...rows, ...(rows.length > 1 ? usageReport(sessions, []) : [])], flags.by);
  tell('Costs are estimates. "Covers" counts the sessions behind the figures on its left.');
}

const measures = ['sessions', 'sessionsWithUsage', ...tokenKinds, 'sessionsWithCost', 'costUsd', 'unpricedTokens'];

function flatRow({ group, usage, sessions, sessionsWithUsage, ...cost }: UsageRow) {
  const tokens = Object.fromEntries(tokenKinds.map((kind) => [kind, usage?.[kind] ?? null]));
  return { ...group, sessions, sessionsWithUsage, ...tokens, ...cost };
}

async function printCsv(rows: UsageRow[], by: UsageDimension[]): Promise<void> {
  const { stringify } = await import('csv-stringify/sync');
  const columns = [...by.flatMap((name) => (name === 'model' ? [name, 'subagent'] : name)), ...measures];
  const cast = { boolean: String, string: (text: string) => safeLine(text).trim() };

  process.stdout.write(stringify(rows.map(flatRow), { header: true, columns, cast, escape_formulas: true }));
}

function printReport(rows: UsageRow[], by: UsageDimension[]): void {
  const nameOf = ({ group }: UsageRow, dimension: UsageDimension) => {
    if (!(dimension in group)) return dimension === by[0] ? 'Total' : ' ';
    return `${group[dimension] ?? '-'}${dimension === 'model' && group.subagent ? ' (subagents)' : ''}`;
  };

  const covers = (count: number, { sessions }: UsageRow) => `${withThousands(count)} of ${withThousands(sessions)}`;
  const tokenHeadings = { input: 'Input', output: 'Output', cacheRead: 'Cache read', cacheWrite: 'Cache write' };

  const figures: [string, Column<UsageRow>['cell']][] = [
    ...tokenKinds.map((kind): [string, Column<UsageRow>['cell']] => [
      tokenHeadings[kind],
      ({ usage }) => usage && withThousands(usage[kind]),
    ]),
    ['Covers', (row) => covers(row.sessionsWithUsage, row)],
    ['Cost', (row) => formatCost(row) ?? 'unknown'],
    ['Covers', (row) => covers(row.sessionsWithCost, row)],
  ];

  const { bold } = coloursFor(process.stdout);
  const column = (
    heading: string,
    cell: Column<UsageRow>['cell'],
    isRightAligned = false,
  ): Column<UsageRow | null> => ({
    cell: (row) => (row ? cell(row) : heading),
    paint: (text, row) => (row ? text : bold(text)),
    isRightAligned,
  });

  printTable(
    [null, ...rows],
    [
      ...by.map((name) => column(name.charAt(0).toUpperCase() + name.slice(1), (row) => nameOf(row, name))),
      ...figures.map(([heading, cell]) => column(heading, cell, true)),
    ],
  );
}
