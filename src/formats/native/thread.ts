import { maxSubagentDepth } from '../../model/nesting.ts';
import type { Block, Notice, Prompt, Session, Subagent, ToolCall, Turn, Usage } from '../../model/session.ts';
import { addToTurns } from '../turns.ts';

export interface Entry {
  piece: Prompt | Block;
  at: string | null;
}

/** What one agent said and did, in the order of its log. */
export interface Thread {
  entries: Entry[];
  models: Set<string>;
}

/** The thread of a subagent. */
export interface Delegate extends Thread {
  name: string;
  call: ToolCall | undefined;
}

export function notice(kind: Notice['kind'], text: string): Notice {
  return { type: 'notice', kind, text };
}

/** For a notice that says nothing without its text. */
export function notices(kind: Notice['kind'], text: string): Notice[] {
  return text.trim() ? [notice(kind, text.trimEnd())] : [];
}

export function promptsOf({ entries }: Thread): Prompt[] {
  return entries.flatMap(({ piece }) => ('type' in piece ? [] : [piece]));
}

export function callsOf({ entries }: Thread): ToolCall[] {
  return entries.flatMap(({ piece }) => ('type' in piece && piece.type === 'tool' ? [piece] : []));
}

export function sumUsage(usages: Usage[]): { usage?: Usage } {
  const sum = (key: keyof Usage) => usages.reduce((total, usage) => total + usage[key], 0);
  const usage = {
    input: sum('input'),
    output: sum('output'),
    cacheRead: sum('cacheRead'),
    cacheWrite: sum('cacheWrite'),
  };
  return Object.values(usage).some(Boolean) ? { usage } : {};
}

function subagentFrom(delegate: Delegate): Subagent {
  const [model] = delegate.models;
  const [opening] = promptsOf(delegate);

  // A subagent has one prompt. Later messages to it stand among its blocks.
  const blocks = delegate.entries.flatMap(({ piece }): Block[] => {
    if ('type' in piece) return [piece];
    return [...(piece === opening ? [] : notices('status', piece.text)), ...(piece.images ?? [])];
  });

  const { name } = delegate;
  return { type: 'subagent', ...(name && { name }), ...(model && { model }), prompt: opening?.text ?? null, blocks };
}

/**
 * Puts each subagent under its call, and returns those that must stand alone: any whose call is unknown, lies too
 * deep, or is within its own work.
 */
function nest(main: Thread, delegates: Delegate[]): Delegate[] {
  const byCall = new Map(delegates.toReversed().map((delegate) => [delegate.call, delegate]));
  const placed = new Set<Delegate>();
  const alone: Delegate[] = [];

  function nestBelow(thread: Thread, depth: number): void {
    for (const call of depth < maxSubagentDepth ? callsOf(thread) : []) {
      const delegate = byCall.get(call);
      if (!delegate || placed.has(delegate)) continue;

      placed.add(delegate);
      const subagent = (call.subagent = subagentFrom(delegate));
      call.input = call.input.filter((part) => part.type !== 'markdown' || part.text !== subagent.prompt);
      nestBelow(delegate, depth + 1);
    }
  }

  nestBelow(main, 0);

  for (const delegate of [...delegates.filter(({ call }) => !call), ...delegates]) {
    if (placed.has(delegate)) continue;
    placed.add(delegate);
    alone.push(delegate);
    nestBelow(delegate, 1);
  }

  return alone;
}

function startOf(thread: Thread): string {
  return thread.entries[0]?.at ?? '';
}

function byStart(first: Thread, second: Thread): number {
  return Number(startOf(first) > startOf(second)) - Number(startOf(first) < startOf(second));
}

/** The turns, models and times of a session. */
export function conversationOf(
  main: Thread,
  subagents: Delegate[],
): Pick<Session, 'turns' | 'models' | 'startedAt' | 'endedAt'> {
  const delegates = subagents.filter(({ entries }) => entries.length > 0).sort(byStart);
  const turns: Turn[] = [];

  // A subagent with no call stands where it began, which is a place that later entries do not change.
  const alone = nest(main, delegates).sort(byStart).reverse();
  const placeThoseBefore = (time: string | undefined) => {
    for (let next; (next = alone.at(-1)) && (time === undefined || startOf(next) < time); alone.pop()) {
      addToTurns(turns, subagentFrom(next), startOf(next));
    }
  };

  for (const { piece, at } of main.entries) {
    // Before an opening prompt it would need a turn of its own, and so renumber all the others.
    if (at && (turns.length > 0 || 'type' in piece)) placeThoseBefore(at);
    addToTurns(turns, piece, at);
  }
  placeThoseBefore(undefined);

  const threads = [main, ...delegates];
  const times = threads.flatMap(({ entries }) => entries.flatMap(({ at }) => at ?? [])).sort();
  const models = [...new Set(threads.flatMap((thread) => [...thread.models]))];
  return { turns, models, startedAt: times[0] ?? null, endedAt: times.at(-1) ?? null };
}
