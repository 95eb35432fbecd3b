import { maxSubagentDepth } from '../limits.ts';
import type { Block, Session, Subagent, Turn } from '../../model/session.ts';
import { walkSession } from '../../model/walk.ts';
import { addToTurns, withExpansionsAsNotices } from '../turns.ts';
import { withoutWrappers } from '../user-text.ts';
import { dropRepeats, type History, type Keys } from './repeats.ts';
import { callsOf, isPrompt, notices, promptsOf, type SubagentThread, type Thread } from './thread.ts';
import { addTurnUsage, usageOfTurns } from './usage.ts';

export type Conversation = Pick<
  Session,
  'id' | 'turns' | 'models' | 'startedAt' | 'endedAt' | 'usage' | 'usageByModel' | 'continues' | 'movedAnchors'
>;

function subagentFrom(thread: SubagentThread): Subagent {
  const [model] = thread.models;
  const [opening] = promptsOf(thread);

  // A subagent has one prompt. Later messages to it stand among its blocks.
  const blocks = thread.entries.flatMap(({ entry }): Block[] => {
    if (!isPrompt(entry)) return [entry];

    const later = entry === opening ? [] : notices('status', entry.text);
    return [...later.map((notice) => ({ ...notice, text: withoutWrappers(notice.text) })), ...(entry.images ?? [])];
  });

  const { name } = thread;
  const prompt = opening ? withoutWrappers(opening.text) : null;
  return { type: 'subagent', ...(name && { name }), ...(model && { model }), prompt, blocks };
}

/**
 * Puts each subagent under its call, and returns those that must stand alone: any whose call is unknown, lies too
 * deep, or is within its own work.
 */
function nestSubagents(main: Thread, subagents: SubagentThread[]): SubagentThread[] {
  const byCall = new Map(subagents.toReversed().map((thread) => [thread.call, thread]));
  const placed = new Set<SubagentThread>();
  const alone: SubagentThread[] = [];

  function nestBelow(parent: Thread, depth: number): void {
    for (const call of depth < maxSubagentDepth ? callsOf(parent) : []) {
      const thread = byCall.get(call);
      if (!thread || placed.has(thread)) continue;

      placed.add(thread);
      const subagent = (call.subagent = subagentFrom(thread));
      call.input = call.input.filter((part) => part.type !== 'markdown' || part.text !== subagent.prompt);
      nestBelow(thread, depth + 1);
    }
  }

  nestBelow(main, 0);

  for (const thread of [...subagents.filter(({ call }) => !call), ...subagents]) {
    if (placed.has(thread)) continue;
    placed.add(thread);
    alone.push(thread);
    nestBelow(thread, thread.workflow ? 2 : 1);
  }

  return alone;
}

function startOf(thread: Thread): string {
  return thread.entries[0]?.at ?? '';
}

function byStart(first: Thread, second: Thread): number {
  return Number(startOf(first) > startOf(second)) - Number(startOf(first) < startOf(second));
}

interface Layout {
  turns: Turn[];
  keys: Keys;
  /** Each block that holds a place, with the subagent that once stood there. */
  moved: Map<Block, Subagent>;
}

/** A subagent with no call of its own takes a place where it began, which later entries do not change. */
function placeSubagent({ turns, keys, moved }: Layout, thread: SubagentThread): void {
  const subagent = subagentFrom(thread);
  const { workflow, entries } = thread;
  const block: Block = workflow || thread.isWithheld ? { type: 'omitted' } : subagent;

  if (workflow) {
    workflow.subagent ??= { type: 'subagent', name: workflow.name, prompt: null, blocks: [] };
    workflow.subagent.blocks.push(subagent);
    moved.set(block, subagent);
  }

  keys.set(block, entries[0]?.key);
  addToTurns(turns, block, startOf(thread));
}

function layOut(main: Thread, subagents: SubagentThread[]): Layout {
  const layout: Layout = { turns: [], keys: new Map(), moved: new Map() };
  const { turns, keys } = layout;
  const alone = nestSubagents(main, subagents).sort(byStart).reverse();

  function placeThoseBefore(time?: string): void {
    for (let next; (next = alone.at(-1)) && (time === undefined || startOf(next) < time); alone.pop()) {
      placeSubagent(layout, next);
    }
  }

  for (const { entry, at, key } of main.entries) {
    // Before an opening prompt a subagent would need a turn of its own, and so renumber all the others.
    if (at && (turns.length > 0 || !isPrompt(entry))) placeThoseBefore(at);
    addToTurns(turns, entry, at);
    keys.set(isPrompt(entry) ? turns.at(-1) : entry, key);
  }

  placeThoseBefore();
  return layout;
}

function anchorsOfMoved({ turns, moved }: Layout): Record<string, string> {
  const anchors = new Map(moved.size > 0 ? walkSession({ turns }).map(({ block, anchor }) => [block, anchor]) : []);
  return Object.fromEntries([...moved].map(([place, subagent]) => [anchors.get(place), anchors.get(subagent)]));
}

/**
 * A session's turns, models, times and tokens. Sessions that may repeat each other share one `history`, and are given
 * from the oldest on.
 */
export function conversationOf(
  id: string,
  main: Thread,
  subagentThreads: SubagentThread[] = [],
  history: History = new Map(),
): Conversation {
  const subagents = subagentThreads.filter(({ entries }) => entries.length > 0).sort(byStart);
  const layout = layOut(main, subagents);
  const { movedAnchors, continues, ...distinct } = dropRepeats(id, layout.turns, layout.keys, history);
  const turns = withExpansionsAsNotices(distinct.turns, 1);
  Object.assign(movedAnchors, anchorsOfMoved(layout));

  const delegated = subagentThreads.flatMap(({ requests }) => requests.map((used) => ({ ...used, isDelegated: true })));
  addTurnUsage(turns, [...main.requests, ...delegated]);

  const threads = [main, ...subagents];
  const times = threads.flatMap(({ entries }) => entries.flatMap(({ at }) => at ?? [])).sort();
  const ownStart = continues.length > 0 ? turns.find(({ prompt }) => prompt)?.at : undefined;

  return {
    id,
    turns,
    models: [...new Set(threads.flatMap((thread) => [...thread.models]))],
    startedAt: ownStart ?? times[0] ?? null,
    endedAt: times.at(-1) ?? null,
    ...usageOfTurns(turns),
    ...(continues.length > 0 && { continues }),
    ...(Object.keys(movedAnchors).length > 0 && { movedAnchors }),
  };
}
