import type { Summary } from '../../model/summary.ts';

const maxPairs = 8;

/** The newest pairs of answered sessions that had the same prompt, from different models where there are any. */
export function suggestedPairs(summaries: Summary[]): [string, string][] {
  const answered = summaries.filter(({ promptKey, outcome }) => promptKey && outcome);
  const repeats = [...Map.groupBy(answered, ({ promptKey }) => promptKey).values()].filter(({ length }) => length > 1);

  return repeats.slice(0, maxPairs).flatMap(([newest, ...older]): [string, string][] => {
    const other = older.find(({ models }) => models[0] !== newest?.models[0]) ?? older[0];
    return newest && other ? [[other.id, newest.id]] : [];
  });
}
