import type { ToolCall } from '../../model/session.ts';
import { partText } from '../../model/walk.ts';
import type { JsonObject } from '../json-lines.ts';
import { callsOf, promptsOf, type SubagentThread, type Thread } from '../native/thread.ts';
import { firstString, stringOf } from '../native/values.ts';
import { readThread, type SessionContext } from './thread.ts';

export interface Chains {
  main: JsonObject[];
  /** By agent id. Version 1 has none, so its chains go by their first record. */
  sides: Map<unknown, JsonObject[]>;
}

export function splitChains(records: JsonObject[]): Chains {
  const chains: Chains = { main: [], sides: new Map() };
  const keys = new Map<string, unknown>();

  for (const record of records) {
    if (record.isSidechain !== true) {
      chains.main.push(record);
      continue;
    }

    const key =
      stringOf(record.agentId) || (keys.get(firstString(record.parentUuid, record.logicalParentUuid)) ?? record);
    const chain = chains.sides.get(key) ?? [];
    chain.push(record);
    chains.sides.set(key, chain);
    if (stringOf(record.uuid)) keys.set(stringOf(record.uuid), key);
  }

  return chains;
}

/** Claude Code runs agents of its own, to fill a cache, suggest a prompt or write a summary. Nobody sees those. */
function isHousekeeping(agentId: string, thread: Thread): boolean {
  if (/^a(prompt_suggestion|compact)-/.test(agentId)) return true;

  // Some versions log the reply to a warm-up without its prompt.
  const prompts = promptsOf(thread);
  if (prompts.length === 0) return thread.entries.length <= 1 && callsOf(thread).length === 0;
  return prompts.every(({ text }) => text === 'Warmup');
}

function agentTypeOf(call: ToolCall | undefined): string {
  const fields = call?.input.flatMap((part) => (part.type === 'fields' ? part.fields : []));
  return fields?.find(({ name }) => name === 'subagent_type')?.value ?? '';
}

/** Reads a session's threads, and finds each subagent's call by its id or else by its prompt. */
export function readThreads(
  chains: Chains,
  agents: Map<string, JsonObject>,
  context: SessionContext,
): { main: Thread; subagents: SubagentThread[] } {
  const main = readThread(chains.main, context);
  const sides = [...chains.sides].map(([key, records]) => ({ id: stringOf(key), ...readThread(records, context) }));

  const { startersById } = context;
  const callById = (id: string) => startersById.get(id) ?? startersById.get(stringOf(agents.get(id)?.toolUseId));
  const mainCalls = new Set(callsOf(main));
  const taken = new Set(sides.map(({ id }) => callById(id)));

  // Calls that were turned down come last, as they most likely started nothing.
  const open = [main, ...sides].flatMap(callsOf).filter((call) => call.kind === 'task' && !taken.has(call));
  const isRefused = (call: ToolCall) => Number(call.outcome !== undefined && call.outcome.status !== 'ok');
  open.sort((first, second) => isRefused(first) - isRefused(second));
  const byPrompt = Map.groupBy(open.reverse(), ({ input: [prompt] }) => (prompt ? partText(prompt) : ''));

  // Some versions log no prompt, so that nothing names the call until its result does. One that runs alone is known.
  const running = open.filter((call) => !call.outcome);
  const runningSince = main.entries.find(({ entry }) => entry === running[0])?.at;

  function takeRunningCall(id: string, side: Thread): ToolCall | undefined {
    const isAfterCall = running.length === 1 && runningSince && (side.entries[0]?.at ?? '') >= runningSince;
    return isAfterCall && !isHousekeeping(id, side) ? running.pop() : undefined;
  }

  const subagents = sides.flatMap(({ id, ...side }): SubagentThread[] => {
    const [prompt] = promptsOf(side);
    const { agentType, runId } = agents.get(id) ?? {};
    const runner = startersById.get(stringOf(runId));
    const call = callById(id) ?? (prompt ? byPrompt.get(prompt.text)?.pop() : takeRunningCall(id, side));
    const workflow = !call && runner && mainCalls.has(runner) ? runner : undefined;
    const thread = { ...side, call, workflow, name: firstString(agentType, agentTypeOf(call)) };
    if (call || !isHousekeeping(id, side)) return [thread];

    // Writing a summary is a part of the session's work, so its tokens count.
    if (id.startsWith('acompact-')) main.requests = [...main.requests, ...side.requests];
    return [];
  });

  return { main, subagents };
}
