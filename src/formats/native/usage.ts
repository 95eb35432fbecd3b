import type { ModelUsage, Session, Turn, Usage } from '../../model/session.ts';
import type { RequestUsage } from './thread.ts';

function sumOf(usages: Usage[]): Usage {
  const sum = (key: keyof Usage) => usages.reduce((total, usage) => total + usage[key], 0);
  return { input: sum('input'), output: sum('output'), cacheRead: sum('cacheRead'), cacheWrite: sum('cacheWrite') };
}

/** One row for each model and day, with subagents apart. Rows without tokens are left out. */
function mergeRows(rows: ModelUsage[]): ModelUsage[] {
  const used = rows.filter((row) => row.input + row.output + row.cacheRead + row.cacheWrite > 0);
  const groups = Map.groupBy(used, ({ model, day, subagent }) => `${day} ${subagent} ${model}`);
  return [...groups.values()].flatMap((group) => group.slice(0, 1).map((first) => ({ ...first, ...sumOf(group) })));
}

function rowOf({ at, isDelegated, ...counts }: RequestUsage): ModelUsage {
  return { ...counts, day: at?.slice(0, 10) ?? null, ...(isDelegated && { subagent: true }) };
}

/** Gives each request's tokens to the turn that was running at its time. */
export function addTurnUsage(turns: Turn[], requests: RequestUsage[]): void {
  const inOrder = requests.toSorted((first, second) => Date.parse(first.at ?? '') - Date.parse(second.at ?? '') || 0);
  let running = 0;

  const byTurn = Map.groupBy(inOrder, ({ at }) => {
    while (at && running + 1 < turns.length && (turns[running + 1]?.at ?? '') <= at) running++;
    return turns[running];
  });

  for (const [turn, own] of byTurn) {
    const rows = mergeRows(own.map(rowOf));
    if (turn && rows.length > 0) turn.usage = rows;
  }
}

/** A session's tokens, as the sum of its turns'. */
export function usageOfTurns(turns: Turn[]): Pick<Session, 'usage' | 'usageByModel'> {
  const rows = mergeRows(turns.flatMap(({ usage }) => usage ?? []));
  return rows.length > 0 ? { usage: sumOf(rows), usageByModel: rows } : {};
}
