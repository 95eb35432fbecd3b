import type { Usage } from '../../model/session.ts';
import { isObject } from '../json-lines.ts';
import { countOf, objectOf } from '../native/values.ts';
import type { Line } from './rollout.ts';

function countsOf(usage: unknown) {
  const { input_tokens, cached_input_tokens, output_tokens } = objectOf(usage);
  return { input: countOf(input_tokens), cached: countOf(cached_input_tokens), output: countOf(output_tokens) };
}

/** The usage of each of a thread's own requests. Events repeat, so one counts only if its running total is new. */
export function requestUsages(lines: Line[]): Usage[] {
  const usages: Usage[] = [];
  const totals = new Set<string>();
  let before = countsOf({});

  for (const { type, data, isInherited } of lines) {
    if (type !== 'token_count' || !isObject(data.info)) continue;

    const total = countsOf(data.info.total_token_usage);
    const key = Object.values(total).join();
    if (totals.has(key)) continue;

    const last = isObject(data.info.last_token_usage) ? countsOf(data.info.last_token_usage) : undefined;
    const spent = (name: keyof typeof total) => last?.[name] ?? Math.max(0, total[name] - before[name]);

    // Codex counts cached tokens as input too.
    const input = Math.max(0, spent('input') - spent('cached'));
    if (!isInherited) usages.push({ input, output: spent('output'), cacheRead: spent('cached'), cacheWrite: 0 });

    totals.add(key);
    before = total;
  }

  return usages;
}
