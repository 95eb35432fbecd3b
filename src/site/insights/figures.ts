import type { Facet } from '../../model/filters.ts';
import { providerOf } from '../../model/providers.ts';
import type { Summary } from '../../model/summary.ts';
import {
  type PricedUsage,
  pricedUsage,
  type Prices,
  usageDimensions,
  type UsageDimension,
  usageReport,
  type UsageRow,
} from '../../model/usage.ts';
import type { ListFilters } from '../../model/work/filters.ts';
import { baseName, isInProject, rootOf } from '../../model/work/paths.ts';
import { type ListEntry, entryOf } from '../list/entries.ts';
import { tally } from '../list/facets.ts';
import { type WorkIndex, workIndex } from '../list/work.ts';
import { type Activity, activityOf } from './activity.ts';

export interface Bar {
  name: string;
  value: number;
  /** What leads to the sessions behind it in the list. */
  filters: ListFilters;
  note?: string | null;
  provider?: string;
}

export interface Ranking {
  title: string;
  /** What a bar's value counts, in the singular. */
  unit: string;
  bars: Bar[];
}

export interface Insights {
  totals: [label: string, value: number][];
  activity: Activity;
  /** In rows that belong together. */
  rankings: Ranking[][];
  /** Absent where no session records tokens. */
  usage?: { total: UsageRow; tables: [UsageDimension, UsageRow[]][] };
}

/** The content of `insightsFile`: what Insights needs beyond the list's data, by position among all entries. */
export interface InsightsData {
  usage: Record<number, PricedUsage[]>;
  /** The repository's name, where sessions of several projects share one. */
  repositories: Record<number, string>;
}

export const insightsFile = 'insights.json';

export function insightsData(summaries: Summary[], prices: Prices): InsightsData {
  const rootKey = (summary: Summary) => rootOf(summary)?.toLowerCase() ?? '';
  const shared = new Set(summaries.filter(({ subfolder }) => subfolder).map(rootKey));
  const data: InsightsData = { usage: {}, repositories: {} };

  summaries.forEach((summary, position) => {
    if (summary.usageByModel?.length) data.usage[position] = pricedUsage(summary, prices);
    if (shared.has(rootKey(summary))) data.repositories[position] = baseName(rootOf(summary) ?? '');
  });

  return data;
}

export interface InsightsSource extends InsightsData {
  /** All of the site's, newest first. */
  entries: ListEntry[];
  tools: WorkIndex;
  files: WorkIndex;
}

/** What the browser puts together from the site's data files. */
export function insightsSource(summaries: Summary[], prices: Prices): InsightsSource {
  const [tools, files] = [workIndex(summaries, 'tool'), workIndex(summaries, 'file')];
  return { entries: summaries.map(entryOf), tools, files, ...insightsData(summaries, prices) };
}

const sum = <Item>(items: Item[], valueOf: (item: Item) => number) =>
  items.reduce((all, item) => all + valueOf(item), 0);

function ranking(title: string, unit: string, bars: Bar[]): Ranking {
  const ranked = bars.filter(({ value }) => value > 0).sort((a, b) => b.value - a.value || (a.name < b.name ? -1 : 1));
  return { title, unit, bars: ranked };
}

/** Two repositories' README.md are two files. */
function fileBars({ entries, files, repositories }: InsightsSource, isCounted: boolean[]): Bar[] {
  return files.flatMap(([path, positions, counts]) => {
    const bars = new Map<string | null, Bar>();

    positions.forEach((position, index) => {
      if (!isCounted[position]) return;

      const project = entries[position]?.project ?? null;
      const note = isInProject(path) ? (repositories[position] ?? project) : null;
      const bar = bars.get(note) ?? {
        name: path,
        value: 0,
        note,
        filters: { file: [isInProject(path) ? `/${path}` : path] },
      };

      bar.value += counts[index] ?? 0;
      if (project && note && !bar.filters.project?.includes(project)) (bar.filters.project ??= []).push(project);
      bars.set(note, bar);
    });

    return [...bars.values()];
  });
}

/** The figures of the sessions that have a conversation and pass the test. */
export function insightsOf(source: InsightsSource, isSelected: (entry: ListEntry) => boolean = () => true): Insights {
  const isCounted = source.entries.map((entry) => !entry.trivial && isSelected(entry));
  const entries = source.entries.filter((_, position) => isCounted[position]);

  const bySessions = (title: string, facet: Facet) => {
    const bars = tally(entries, facet).map(([name, value]) => {
      return {
        name,
        value,
        filters: { [facet]: [name] },
        ...(facet === 'provider' && { provider: providerOf(name).key }),
      };
    });
    return ranking(title, 'session', bars);
  };

  const tools = source.tools.map(([name, positions, counts]) => {
    const value = counts.reduce((all, count, index) => all + (isCounted[positions[index] ?? -1] ? count : 0), 0);
    return { name, value, filters: { tool: [name] } };
  });
  const files = fileBars(source, isCounted);

  const rankings = [
    [bySessions('Projects', 'project'), bySessions('Models', 'model')],
    [bySessions('Authors', 'author'), bySessions('Providers', 'provider')],
    [ranking('Tools', 'call', tools), ranking('Most-changed files', 'edit', files)],
  ];

  const totals: Insights['totals'] = [
    ['Sessions', entries.length],
    ['Prompts', sum(entries, ({ prompts }) => prompts)],
    ['Tool calls', sum(entries, ({ toolCalls }) => toolCalls)],
    ['Files changed', files.length],
    ['Commits', sum(entries, ({ commits = 0 }) => commits)],
  ];

  return {
    totals: totals.filter(([, value]) => value > 0),
    activity: activityOf(entries),
    rankings: rankings.map((row) => row.filter(({ bars }) => bars.length > 0)).filter((row) => row.length > 0),
    usage: usageOf(source, isSelected),
  };
}

function usageOf({ entries, usage }: InsightsSource, isSelected: (entry: ListEntry) => boolean): Insights['usage'] {
  // Tokens are paid for even where nothing was answered.
  const sessions = entries.flatMap((entry, position) => {
    const { startedAt, author, project, models, trivial } = entry;
    const own = usage[position] ?? [];
    return (!trivial || own.length > 0) && isSelected(entry) ? { startedAt, author, project, models, usage: own } : [];
  });

  if (sessions.every((session) => session.usage.length === 0)) return undefined;
  const [total] = usageReport(sessions, []);
  return (
    total && { total, tables: usageDimensions.map((dimension) => [dimension, usageReport(sessions, [dimension])]) }
  );
}
