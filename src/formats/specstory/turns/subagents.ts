import type { Block, Subagent, ToolCall } from '../../../model/session.ts';
import { partText } from '../../../model/walk.ts';
import { splitUserText, trimBlankLines, withoutWrappers } from '../../user-text.ts';
import { blocksOf, realModel } from './blocks.ts';
import { textOf, type Message } from '../file/messages.ts';
import type { Moves } from './moves.ts';

/**
 * No id ties a subagent's messages to the call that started it. Prompts follow their calls in order, and a subagent's
 * last words are its call's result. The steps of subagents that run at once cannot be told apart, so they stand
 * together after the calls rather than under the wrong one.
 */
export interface Delegations {
  /** Adds a block to the main conversation. */
  place: (block: Block) => void;
  /** The openings of all that subagents say in this session. */
  replies: Set<string>;
  /** The latest run of calls, less those whose subagents have started. */
  waiting: ToolCall[];
  isRunOver: boolean;
  /** The subagents of that run that are known to have more to say, by the opening of their result. */
  running: Map<string, Subagent>;
  latest?: Subagent;
  shared?: Subagent | undefined;
}

function openingOf(text: string): string {
  return text.trim().slice(0, 300).split('\nagentId: ')[0] ?? '';
}

export function delegationsOf(messages: Message[], place: Delegations['place']): Delegations {
  const replies = messages.flatMap((message) => (message.isSidechain ? openingOf(textOf(message)) : []));
  return { place, replies: new Set(replies), waiting: [], isRunOver: false, running: new Map() };
}

/** Takes note of a block of the main conversation. */
export function noteBlock(delegations: Delegations, block: Block): void {
  const isTask = block.type === 'tool' && block.kind === 'task';

  if (isTask && delegations.isRunOver) {
    delegations.waiting = [];
    delegations.running.clear();
    delegations.shared = undefined;
  }

  if (isTask && block.outcome?.status !== 'failed') delegations.waiting.push(block);
  delegations.isRunOver = !isTask;
}

/** A call of an earlier turn that has had no subagent will not get one. */
export function notePrompt(delegations: Delegations): void {
  delegations.waiting = [];
  delegations.isRunOver = true;
}

function startSubagent(delegations: Delegations, prompt: string | null): Subagent {
  const subagent: Subagent = { type: 'subagent', prompt, blocks: [] };
  const call = delegations.waiting.shift();
  const result = openingOf(call?.output.map(partText).join('\n') ?? '');

  if (call) call.subagent = subagent;
  else delegations.place(subagent);

  // One that runs in the background returns an id at once, and nothing marks its end.
  if (result.startsWith('Async agent launched')) delegations.running.set(`${delegations.running.size}`, subagent);
  else if (result && delegations.replies.has(result)) delegations.running.set(result, subagent);

  return (delegations.latest = subagent);
}

function speakerOf(delegations: Delegations, message: Message): Subagent {
  const { running } = delegations;
  const opening = openingOf(textOf(message));
  const finished = running.get(opening);

  if (finished) {
    running.delete(opening);
    return finished;
  }

  if (running.size < 2) return running.values().next().value ?? delegations.latest ?? startSubagent(delegations, null);

  if (!delegations.shared) {
    delegations.shared = { type: 'subagent', name: 'Subagents in parallel', prompt: null, blocks: [] };
    delegations.place(delegations.shared);
  }

  return delegations.shared;
}

export function addSidechainMessage(delegations: Delegations, message: Message, moves: Moves): void {
  if (message.role === 'agent') {
    const subagent = speakerOf(delegations, message);
    const model = realModel(message);

    if (model) subagent.model ??= model;
    for (const block of blocksOf(message, moves)) subagent.blocks.push(block);
    return;
  }

  const prompt = trimBlankLines(textOf(message));
  const [notice, ...others] = splitUserText(prompt);

  if (delegations.latest && notice?.kind === 'interruption' && others.length === 0)
    delegations.latest.blocks.push(notice);
  else startSubagent(delegations, withoutWrappers(prompt));
}
