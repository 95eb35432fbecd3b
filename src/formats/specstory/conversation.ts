import type { Block, Turn } from '../../model/session.ts';
import { addToTurns } from '../turns.ts';
import { splitUserText, trimBlankLines } from '../user-text.ts';
import { blocksOf, realModel } from './blocks.ts';
import type { Message } from './messages.ts';
import { noDelegations, noteBlock, startSubagent, subagentFor } from './subagents.ts';

export function turnsOf(messages: Message[]): Turn[] {
  const turns: Turn[] = [];
  const delegations = noDelegations();

  for (const message of messages) {
    const at = message.time?.iso;
    const place = (block: Block) => addToTurns(turns, block, at);

    if (message.role === 'user') {
      const text = trimBlankLines(message.pieces[0]?.text ?? '');

      if (message.isSidechain) startSubagent(delegations, text, place);
      else for (const piece of splitUserText(text)) addToTurns(turns, piece, at);
    } else if (message.isSidechain) {
      if (!delegations.latest) startSubagent(delegations, null, place);

      const subagent = subagentFor(delegations, realModel(message));
      for (const block of blocksOf(message)) subagent?.blocks.push(block);
    } else {
      for (const block of blocksOf(message)) {
        noteBlock(delegations, block);
        place(block);
      }
    }
  }

  return turns;
}
