import type { Usage } from '../../model/session.ts';
import { isObject, type JsonObject } from '../json-lines.ts';
import type { RequestUsage } from '../native/thread.ts';
import { countOf, firstString, objectOf, objectsOf, stringOf, timeOf } from '../native/values.ts';

function countsOf(usage: JsonObject): Usage {
  return {
    input: countOf(usage.input_tokens),
    output: countOf(usage.output_tokens),
    cacheRead: countOf(usage.cache_read_input_tokens),
    cacheWrite: countOf(usage.cache_creation_input_tokens),
  };
}

/** The counts at the top are the agent's own messages. An advisor's and a compaction's are only among the iterations. */
function requestsOf({ message, timestamp }: JsonObject): RequestUsage[] {
  const usage = objectOf(objectOf(message).usage);
  const model = stringOf(objectOf(message).model) || null;
  const at = timeOf(timestamp);

  const extras = objectsOf(usage.iterations).flatMap((iteration) => {
    const isDelegated = iteration.type === 'advisor_message';
    if (!isDelegated && iteration.type !== 'compaction') return [];
    return [{ model: stringOf(iteration.model) || model, at, isDelegated, ...countsOf(iteration) }];
  });

  return [{ model, at, ...countsOf(usage) }, ...extras];
}

/**
 * A response is spread over records that each repeat its usage so far, and a resumed session repeats them all.
 * `counted` holds the responses that other threads have had, and gains these.
 */
export function readRequests(records: JsonObject[], counted: Set<unknown>): RequestUsage[] {
  const responses = new Map<unknown, { output: number; record: JsonObject }>();

  for (const record of records) {
    const { id, usage } = objectOf(record.message);
    const key = firstString(id, record.requestId, record.uuid) || record;
    if (record.type !== 'assistant' || !isObject(usage) || counted.has(key)) continue;

    const output = countOf(usage.output_tokens);
    if (output >= (responses.get(key)?.output ?? 0)) responses.set(key, { output, record });
  }

  for (const key of responses.keys()) counted.add(key);
  return [...responses.values()].flatMap(({ record }) => requestsOf(record));
}
