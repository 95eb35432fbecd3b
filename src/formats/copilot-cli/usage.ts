import type { Usage } from '../../model/session.ts';
import type { JsonObject } from '../json-lines.ts';
import type { RequestUsage } from '../native/thread.ts';
import { countOf, objectOf, stringOf } from '../native/values.ts';

/** Copilot's count of input includes the cache's reads and writes. */
function usageOf(counts: JsonObject): Usage {
  const cacheRead = countOf(counts.cacheReadTokens);
  const cacheWrite = countOf(counts.cacheWriteTokens);
  const input = Math.max(0, countOf(counts.inputTokens) - cacheRead - cacheWrite);
  return { input, output: countOf(counts.outputTokens), cacheRead, cacheWrite };
}

const fields = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;
const none: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

function minus(total: Usage, part: Usage): Usage {
  return { ...none, ...Object.fromEntries(fields.map((field) => [field, Math.max(0, total[field] - part[field])])) };
}

/**
 * Newer versions record each request. Older ones record only a reply's output, and the rest as totals for each model
 * when the program is closed. A run is the time from starting or resuming a session until then.
 */
export function createTokenCounter() {
  const counted: RequestUsage[] = [];
  const lastTotals = new Map<string, Usage>();
  let recorded: RequestUsage[] = [];
  let replies: RequestUsage[] = [];

  function addTotals(model: string, totals: Usage, own: RequestUsage[], at: string | null): void {
    const output = own.reduce((sum, reply) => sum + reply.output, 0);
    const last = lastTotals.get(model) ?? none;

    // Some versions carry the totals over from the run before, and others start again at zero.
    const isCarriedOver = totals.output >= last.output + output && fields.every((name) => totals[name] >= last[name]);
    const rest = minus(isCarriedOver ? minus(totals, last) : totals, { ...none, output });

    const isDelegated = own.length > 0 && own.every((reply) => reply.isDelegated);
    if (recorded.length === 0) counted.push({ ...rest, model, at: own.at(-1)?.at ?? at, isDelegated });
    lastTotals.set(model, totals);
  }

  function endRun(modelMetrics?: unknown, at: string | null = null): RequestUsage[] {
    const byModel = Map.groupBy(replies, ({ model }) => model);
    for (const [model, metrics] of Object.entries(objectOf(modelMetrics))) {
      addTotals(model, usageOf(objectOf(objectOf(metrics).usage)), byModel.get(model) ?? [], at);
    }

    for (const request of recorded.length > 0 ? recorded : replies) counted.push(request);
    recorded = [];
    replies = [];
    return counted;
  }

  return {
    addRequest(usage: JsonObject, at: string | null, isDelegated: boolean) {
      recorded.push({ ...usageOf(usage), model: stringOf(usage.model) || null, at, isDelegated });
    },
    addReply(outputTokens: unknown, model: string, at: string | null, isDelegated: boolean) {
      replies.push({ ...none, output: countOf(outputTokens), model: model || null, at, isDelegated });
    },
    /** Returns all that has been counted so far. */
    endRun,
  };
}
