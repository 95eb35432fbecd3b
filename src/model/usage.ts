import { modelName } from './families.ts';
import type { ModelUsage, Usage } from './session.ts';
import type { Summary } from './summary.ts';

/** US dollars for a million tokens. A cached token with no price of its own costs as much as any other input. */
export interface Price {
  input: number;
  output: number;
  cacheRead?: number | undefined;
  cacheWrite?: number | undefined;
}

/** The `prices` option: by a model's id or display name. */
export type Prices = Record<string, Price>;

export interface PricedUsage extends ModelUsage {
  /** Null where the model or its price is unknown. */
  costUsd: number | null;
}

export const tokenKinds = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;

export const totalTokens = ({ input, output, cacheRead, cacheWrite }: Usage) => input + output + cacheRead + cacheWrite;

export function costOf(usage: Usage, price: Price): number {
  return tokenKinds.reduce((sum, kind) => sum + usage[kind] * (price[kind] ?? price.input), 0) / 1e6;
}

/** A session's tokens by model and day, at the team's own prices where it has set any. */
export function pricedUsage({ usageByModel = [] }: Pick<Summary, 'usageByModel'>, prices: Prices): PricedUsage[] {
  const own = Object.entries(prices);

  return usageByModel.map((row) => {
    const priceNamed = (name: string) => own.find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
    const price = row.model && own.length > 0 && (priceNamed(row.model) ?? priceNamed(modelName(row.model)));
    return price ? { ...row, costUsd: costOf(row, price) } : row;
  });
}

const rounded = (dollars: number) => Number(dollars.toFixed(6));

/** Null unless all of the session's tokens have a price. */
export function sessionCost(summary: Pick<Summary, 'usageByModel'>, prices: Prices): number | null {
  const rows = pricedUsage(summary, prices);
  if (rows.length === 0 || rows.some(({ costUsd }) => costUsd === null)) return null;
  return rounded(rows.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0));
}

export const usageDimensions = ['month', 'author', 'project', 'model'] as const;
export type UsageDimension = (typeof usageDimensions)[number];

export interface MeteredSession extends Pick<Summary, 'startedAt' | 'author' | 'project' | 'models'> {
  /** Empty where the log records no tokens. */
  usage: PricedUsage[];
}

/** What a row of a report is about. It has the dimensions that were asked for, and `subagent` along with `model`. */
export type UsageGroup = Partial<Record<UsageDimension, string | null>> & { subagent?: boolean };

export interface UsageRow {
  group: UsageGroup;
  sessions: number;
  /** The sessions that the tokens cover, and those of them whose every token has a price. */
  sessionsWithUsage: number;
  sessionsWithCost: number;
  /** Null where no session records any. */
  usage: Usage | null;
  /** Of the tokens that have a price. Null where none has. */
  costUsd: number | null;
  unpricedTokens: number;
}

type UsageOrigin = Pick<ModelUsage, 'model' | 'day' | 'subagent'>;

function groupOf(
  session: MeteredSession,
  { model, day, subagent = false }: UsageOrigin,
  by: readonly UsageDimension[],
) {
  const group: UsageGroup = {};

  for (const dimension of by) {
    if (dimension === 'model') Object.assign(group, { model: model && modelName(model), subagent });
    else if (dimension === 'month') group.month = (day ?? session.startedAt)?.slice(0, 7) ?? null;
    else group[dimension] = session[dimension];
  }

  return group;
}

function addUsage(row: UsageRow, used: PricedUsage[]): void {
  const usage = (row.usage ??= { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 });
  row.sessionsWithUsage++;
  if (used.every(({ costUsd }) => costUsd !== null)) row.sessionsWithCost++;

  for (const part of used) {
    for (const kind of tokenKinds) usage[kind] += part[kind];
    if (part.costUsd === null) row.unpricedTokens += totalTokens(part);
    else row.costUsd = (row.costUsd ?? 0) + part.costUsd;
  }
}

/**
 * A row for each combination of the dimensions, or one for everything if there are none. Months come newest first, and
 * then rows with most tokens. A session counts in each month and for each model that it used.
 */
export function usageReport(sessions: MeteredSession[], by: readonly UsageDimension[]): UsageRow[] {
  const rows = new Map<string, UsageRow>();

  for (const session of sessions) {
    const keyOf = (source: UsageOrigin) => JSON.stringify(groupOf(session, source, by));
    const models = session.models.length > 0 ? session.models : [null];
    const shares =
      session.usage.length > 0
        ? Map.groupBy(session.usage, keyOf)
        : new Map(models.map((model) => [keyOf({ model, day: null }), undefined]));

    for (const [key, used] of shares) {
      const row = rows.get(key) ?? emptyRow(JSON.parse(key));
      rows.set(key, row);
      row.sessions++;
      if (used) addUsage(row, used);
    }
  }

  const tokens = ({ usage }: UsageRow) => (usage ? totalTokens(usage) : -1);
  const month = ({ group }: UsageRow) => Number(group.month?.replace('-', '') ?? 0);

  return [...rows]
    .sort(
      ([a, x], [b, y]) => month(y) - month(x) || tokens(y) - tokens(x) || y.sessions - x.sessions || (a < b ? -1 : 1),
    )
    .map(([, row]) => ({ ...row, costUsd: row.costUsd === null ? null : rounded(row.costUsd) }));
}

function emptyRow(group: UsageGroup): UsageRow {
  return {
    group,
    sessions: 0,
    sessionsWithUsage: 0,
    sessionsWithCost: 0,
    usage: null,
    costUsd: null,
    unpricedTokens: 0,
  };
}

/** Such as `$1,204.50`, or `≥ $3.10` where some tokens have no price. */
export function formatCost({ costUsd, unpricedTokens }: Pick<UsageRow, 'costUsd' | 'unpricedTokens'>): string | null {
  if (costUsd === null) return null;

  const amount = `$${withThousands(costUsd.toFixed(2))}`;
  if (unpricedTokens > 0) return `≥ ${amount}`;
  return costUsd > 0 && costUsd < 0.005 ? '< $0.01' : amount;
}

export const withThousands = (number: number | string) => String(number).replace(/\B(?=(\d{3})+(?!\d))/g, ',');
