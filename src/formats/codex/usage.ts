import type { Usage } from '../../model/session.ts';
import { isObject } from '../json-lines.ts';
import type { RequestUsage } from '../native/thread.ts';
import { countOf, objectOf, stringOf } from '../native/values.ts';
import type { RolloutRecord } from './rollout.ts';

/** Codex counts cached tokens as input too. */
function countsOf(usage: unknown): Usage {
  const { input_tokens, cached_input_tokens, cache_write_input_tokens, output_tokens } = objectOf(usage);
  const cacheRead = countOf(cached_input_tokens);
  const cacheWrite = countOf(cache_write_input_tokens);
  const input = Math.max(0, countOf(input_tokens) - cacheRead - cacheWrite);
  return { input, output: countOf(output_tokens), cacheRead, cacheWrite };
}

function difference(total: Usage, before: Usage): Usage {
  const spent = (name: keyof Usage) => Math.max(0, total[name] - before[name]);
  return {
    input: spent('input'),
    output: spent('output'),
    cacheRead: spent('cacheRead'),
    cacheWrite: spent('cacheWrite'),
  };
}

const keyOf = (usage: Usage) => Object.values(usage).join();

/** Newer logs have a record for each response, compactions included. */
function recordedUsage(lines: RolloutRecord[]): Map<RolloutRecord, Usage> {
  const records = lines.filter(({ type }) => type === 'token_usage_record');
  const distinct = new Map(records.toReversed().map((line) => [stringOf(line.data.response_id) || line, line]));
  return new Map([...distinct.values()].map((line) => [line, countsOf(line.data.usage)]));
}

/** Events repeat, so one counts only if its running total is new. */
function announcedUsage(lines: RolloutRecord[]): Map<RolloutRecord, Usage> {
  const usages = new Map<RolloutRecord, Usage>();
  const totals = new Set<string>();
  let before = countsOf({});

  for (const line of lines) {
    const { info } = line.data;
    if (line.type !== 'token_count' || !isObject(info)) continue;

    const total = countsOf(info.total_token_usage);
    if (totals.has(keyOf(total))) continue;

    usages.set(line, isObject(info.last_token_usage) ? countsOf(info.last_token_usage) : difference(total, before));
    totals.add(keyOf(total));
    before = total;
  }

  return usages;
}

/** The usage of each of a thread's own requests. An event counts only where no record has the same tokens. */
export function readRequests(lines: RolloutRecord[]): RequestUsage[] {
  const usages = recordedUsage(lines);
  const unmatched = Map.groupBy(usages.values(), keyOf);
  for (const [line, usage] of announcedUsage(lines)) if (!unmatched.get(keyOf(usage))?.pop()) usages.set(line, usage);

  let model: string | null = null;

  return lines.flatMap((line) => {
    if (line.type === 'turn_context') model = stringOf(line.data.model) || model;
    const usage = usages.get(line);
    return usage && !line.isInherited ? [{ model, at: line.at, ...usage }] : [];
  });
}
