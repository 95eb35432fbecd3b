import type { Turn } from '../../model/session.ts';
import { addToTurns } from '../turns.ts';
import { splitUserText } from '../user-text.ts';
import { blocksOf } from './blocks.ts';
import { textOf, type Message } from './messages.ts';
import { addSidechainMessage, delegationsOf, noteBlock, notePrompt } from './subagents.ts';

export function turnsOf(messages: Message[]): Turn[] {
  const turns: Turn[] = [];
  const delegations = delegationsOf(messages, (block) => addToTurns(turns, block));

  for (const message of messages) {
    if (message.isSidechain) {
      addSidechainMessage(delegations, message);
      continue;
    }

    for (const piece of message.role === 'user' ? splitUserText(textOf(message)) : blocksOf(message)) {
      if ('type' in piece) noteBlock(delegations, piece);
      else notePrompt(delegations);

      addToTurns(turns, piece, message.time?.iso);
    }
  }

  return turns;
}
