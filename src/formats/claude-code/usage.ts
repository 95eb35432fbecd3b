import type { Usage } from '../../model/session.ts';
import { isObject, type JsonObject } from '../json-lines.ts';
import { countOf, firstString, objectOf } from '../native/values.ts';

/**
 * The usage of each response. A response is spread over records that each repeat its usage so far, and a resumed
 * session repeats them all. `counted` holds the responses that earlier sessions have had, and gains these.
 */
export function responseUsages(records: JsonObject[], counted: Set<unknown>): Usage[] {
  const responses = new Map<unknown, Usage>();

  for (const record of records) {
    const { id, usage } = objectOf(record.message);
    const key = firstString(id, record.requestId, record.uuid) || record;
    if (record.type !== 'assistant' || !isObject(usage) || counted.has(key)) continue;

    const output = countOf(usage.output_tokens);
    if (output < (responses.get(key)?.output ?? 0)) continue;

    responses.set(key, {
      input: countOf(usage.input_tokens),
      output,
      cacheRead: countOf(usage.cache_read_input_tokens),
      cacheWrite: countOf(usage.cache_creation_input_tokens),
    });
  }

  for (const key of responses.keys()) counted.add(key);
  return [...responses.values()];
}
