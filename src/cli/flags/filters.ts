import { type Command, InvalidArgumentError } from 'commander';
import { collect } from '../help.ts';
import type { Facet } from '../../model/filters.ts';
import type { ListFilters, WorkKind } from '../../model/work/filters.ts';

export type FilterFlags = ListFilters & { grep?: string; limit?: number };

const facetFlags: Record<Facet | WorkKind, [argument: string, description: string]> = {
  project: ['name', 'only this project'],
  author: ['name', 'only this author'],
  provider: ['name', 'only this agent, such as claude or "Claude Code"'],
  model: ['name', 'only this model, by id or display name'],
  branch: ['name', 'only this git branch'],
  tag: ['key:value', 'only with this tag; a key alone matches any value'],
  file: ['path', 'only if it changed a file whose path ends like this'],
  commit: ['hash', 'only if it made this commit'],
  pr: ['number', 'only if it opened or worked on this pull request, by number or address'],
  tool: ['name', 'only if it called this tool'],
};

/** The list's filters. `selectSessions` applies them. */
export function withFilterFlags(command: Command): Command {
  command.optionsGroup('Filters (repeat one to allow several values):');
  for (const [facet, [argument, description]] of Object.entries(facetFlags)) {
    command.option(`--${facet} <${argument}>`, description, collect);
  }

  return command
    .option('--since <date>', 'started on or after this day or time, in UTC unless it names a zone', parseTime)
    .option('--before <date>', 'started before this day or time', parseTime)
    .option('--grep <text>', 'only sessions that hold this text, in any letter case')
    .option('--limit <n>', 'only the first n results', parseLimit)
    .optionsGroup('Options:');
}

export function hasFilters(flags: FilterFlags): boolean {
  const names = [...Object.keys(facetFlags), 'since', 'before', 'grep', 'limit'];
  return Object.entries(flags).some(([name, value]) => names.includes(name) && value !== undefined);
}

const isoTime = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

export function parseTime(text: string): string {
  const [, day, time = '00:00', zone = 'Z'] = isoTime.exec(text.trim()) ?? [];
  const moment = new Date(`${day}T${time}${zone}`);

  // `Date` takes 30 February for a day in March.
  if (!day || Number.isNaN(moment.getTime()) || !new Date(day).toISOString().startsWith(day)) {
    throw new InvalidArgumentError('Write a day or a time, such as 2026-04-24 or 2026-04-24T09:30+02:00.');
  }
  return moment.toISOString();
}

function parseLimit(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Write a whole number.');
  return Number(text);
}
