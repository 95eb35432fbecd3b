import type { Block, Prompt, Session, ToolPart, Turn } from '../../../model/session.ts';
import { firstLine } from '../../native/tool-call.ts';
import { addToTurns, withExpansionsAsNotices } from '../../turns.ts';
import { splitUserText } from '../../user-text.ts';
import { textOf, type Message } from '../file/messages.ts';
import type { Quotation } from '../file/quotations.ts';
import { blocksOf, importedBlocksOf } from './blocks.ts';
import { applyMoves, noteRepeats, type Moves, type TurnOrBlock } from './moves.ts';
import { addSidechainMessage, delegationsOf, noteBlock, notePrompt } from './subagents.ts';

/** A notification's ids are all that ties it to a call here, so they are kept, below its words. */
function withIdsLast(text: string): string {
  const ids = /^\s*<task-notification>((?:\n<(?:task-id|tool-use-id|output-file)>.*)+)/.exec(text)?.[1];
  const lines = ids?.replace(/\n<([\w-]+)>([^<]*)<\/\1>/g, '\n$1: $2');
  return lines ? text.replace('</task-notification>', (closer) => lines + closer) : text;
}

/** Claude Code writes its plan to a file and then asks for approval, in a call whose input SpecStory leaves out. */
function addPlans(turns: Turn[]): void {
  let plan: ToolPart | undefined;

  for (const call of turns.flatMap(({ blocks }) => blocks.filter((block) => block.type === 'tool'))) {
    // An edit's diff is not recorded, so after one the plan is unknown.
    if (call.kind !== 'read' && /[/\\]\.claude[/\\]plans[/\\]/.test(call.path ?? '')) plan = call.input[0];
    if (call.kind !== 'approval' || call.input.length > 0 || plan?.type !== 'code') continue;

    call.input = [{ type: 'markdown', text: plan.text }];
    call.subject = firstLine(plan.text.replace(/^#+ /, ''));
    plan = undefined;
  }
}

const importNote = /^Resumed from an? .{1,80} session via SpecStory\.$/;

export function turnsOf(quotations: Quotation[]): Pick<Session, 'turns' | 'movedAnchors'> {
  const messages = quotations.map(({ whole }) => whole);
  const turns: Turn[] = [];
  const moves: Moves = new Map();
  const delegations = delegationsOf(messages, (block) => addToTurns(turns, block));
  const isImported = messages.slice(0, 1).some((first) => importNote.test(textOf(first).trim()));

  function entriesOf(message: Message): (Prompt | Block)[] {
    if (message.role === 'user') return splitUserText(withIdsLast(textOf(message)));
    return [...(isImported && !message.model ? importedBlocksOf : blocksOf)(message, moves)];
  }

  function add(entry: Prompt | Block, { time }: Message): TurnOrBlock | undefined {
    if ('type' in entry) noteBlock(delegations, entry);
    else notePrompt(delegations);

    addToTurns(turns, entry, time?.iso);
    return 'type' in entry ? entry : turns.at(-1);
  }

  for (const { parts, whole } of quotations) {
    const [host, ...quoted] = parts;

    if (host.isSidechain) {
      addSidechainMessage(delegations, host, moves);
      continue;
    }

    // The entries of the whole message take the places that its parts would have had, and the rest lead to it.
    const entries = entriesOf(whole);
    const hostCount = quoted.length > 0 ? entriesOf(host).length : entries.length;
    const quoting = entries
      .splice(0, hostCount)
      .map((entry) => add(entry, host))
      .at(-1);
    const places = quoted.flatMap(entriesOf);

    for (const [index, entry] of places.entries()) {
      const isLeft = 'type' in entry && places.length - index <= entries.length;
      const place = add((isLeft && entries.shift()) || entry, host);
      if (!isLeft && place && quoting) moves.set(place, quoting);
    }

    for (const entry of entries) add(entry, host);
  }

  addPlans(turns);
  noteRepeats(turns, moves);
  const moved = applyMoves(turns, moves);
  return { ...moved, turns: withExpansionsAsNotices(moved.turns, 1000) };
}
