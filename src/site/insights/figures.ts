import type { Facet } from '../../model/filters.ts';
import { providerOf } from '../../model/providers.ts';
import type { Usage } from '../../model/session.ts';
import type { Summary } from '../../model/summary.ts';
import { tally } from '../list/facet-counts.ts';
import { viewAddress } from '../list/view.ts';
import { type Activity, activityOf } from './activity.ts';

export interface Bar {
  name: string;
  value: number;
  /** Of the sessions behind it in the list, below the base. */
  address?: string;
  note?: string | null;
  provider?: string;
}

export interface Ranking {
  title: string;
  /** What a bar's value counts, in the singular. */
  unit: string;
  bars: Bar[];
  /** How many names there are beyond those drawn. */
  more: number;
}

export interface Insights {
  totals: [label: string, value: number][];
  activity: Activity;
  /** In rows that belong together. */
  rankings: Ranking[][];
  /** Only native logs record tokens. */
  sessionsWithUsage: number;
}

const maxBars = 8;

const usageNames: Record<keyof Usage, string> = {
  input: 'Input',
  output: 'Output',
  cacheRead: 'Read from cache',
  cacheWrite: 'Written to cache',
};

const sum = <Item>(items: Item[], valueOf: (item: Item) => number) =>
  items.reduce((all, item) => all + valueOf(item), 0);
const tokensOf = ({ usage }: Summary) => (usage ? usage.input + usage.output + usage.cacheRead + usage.cacheWrite : 0);

function added(tallies: [string, number][][]): [string, number][] {
  const totals = new Map<string, number>();
  for (const pairs of tallies) for (const [name, value] of pairs) totals.set(name, (totals.get(name) ?? 0) + value);
  return [...totals];
}

/** `detail` is worked out only for the bars that are drawn. */
function ranking<Item extends [string, number, ...unknown[]]>(
  title: string,
  unit: string,
  items: Item[],
  detail: (item: Item) => Partial<Bar> = () => ({}),
): Ranking {
  const ranked = items.filter(([, value]) => value > 0).sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  const bars = ranked.slice(0, maxBars).map((item) => ({ name: item[0], value: item[1], ...detail(item) }));

  return { title, unit, bars, more: ranked.length - bars.length };
}

const filtered =
  (facet: Facet) =>
  ([name]: [string, number]): Partial<Bar> => ({
    address: viewAddress({ filters: { [facet]: [name] } }),
    ...(facet === 'provider' && { provider: providerOf(name).key }),
  });

export function insightsOf(summaries: Summary[]): Insights {
  const metered = summaries.filter(tokensOf);
  const bySessions = (title: string, facet: Facet) =>
    ranking(title, 'session', tally(summaries, facet), filtered(facet));

  // Two projects' README.md are two files.
  const files = [...Map.groupBy(summaries, ({ project }) => project)].flatMap(([project, own]) =>
    added(own.map(({ files }) => files)).map(([path, edits]): [string, number, string | null] => [
      path,
      edits,
      project,
    ]),
  );

  const tokensBy = (facet: 'project' | 'author') => {
    const shares = metered.map((summary): [string, number][] =>
      summary[facet] ? [[summary[facet], tokensOf(summary)]] : [],
    );
    return ranking(`Tokens by ${facet}`, 'token', added(shares), filtered(facet));
  };

  const kinds = (Object.keys(usageNames) as (keyof Usage)[]).map((kind): [string, number] => [
    usageNames[kind],
    sum(metered, ({ usage }) => usage?.[kind] ?? 0),
  ]);

  const rankings = [
    [bySessions('Projects', 'project'), bySessions('Models', 'model')],
    [bySessions('Authors', 'author'), bySessions('Providers', 'provider')],
    [
      ranking('Tools', 'call', added(summaries.map(({ tools }) => tools)), ([name]) => ({
        address: viewAddress({ filters: { tool: [name] } }),
      })),
      ranking('Most-changed files', 'edit', files, ([path, , project]) => ({
        address: viewAddress({ filters: { file: [path], project: project ? [project] : [] } }),
        note: project,
      })),
    ],
    [
      ranking('Tokens by kind', 'token', kinds),
      ...[tokensBy('project'), tokensBy('author')].filter(({ bars }) => bars.length > 1),
    ],
  ];

  const totals: Insights['totals'] = [
    ['Sessions', summaries.length],
    ['Prompts', sum(summaries, ({ counts }) => counts.prompts)],
    ['Tool calls', sum(summaries, ({ counts }) => counts.toolCalls)],
    ['Files changed', files.length],
    ['Tokens', sum(metered, tokensOf)],
  ];

  return {
    totals: totals.filter(([, value]) => value > 0),
    activity: activityOf(summaries),
    rankings: rankings.map((row) => row.filter(({ bars }) => bars.length > 0)).filter((row) => row.length > 0),
    sessionsWithUsage: metered.length,
  };
}
