import type { Turn } from '../../model/session.ts';
import { addToTurns } from '../turns.ts';
import { splitUserText } from '../user-text.ts';
import { blocksOf } from './blocks.ts';
import { textOf, type Message } from './messages.ts';
import { addSidechainMessage, delegationsOf, noteBlock, notePrompt } from './subagents.ts';

/** A notification's ids are all that ties it to a call here, so they are kept, below its words. */
function withIdsLast(text: string): string {
  const ids = /^\s*<task-notification>((?:\n<(?:task-id|tool-use-id|output-file)>.*)+)/.exec(text)?.[1];
  const lines = ids?.replace(/\n<([\w-]+)>([^<]*)<\/\1>/g, '\n$1: $2');
  return lines ? text.replace('</task-notification>', (closer) => lines + closer) : text;
}

export function turnsOf(messages: Message[]): Turn[] {
  const turns: Turn[] = [];
  const delegations = delegationsOf(messages, (block) => addToTurns(turns, block));

  for (const message of messages) {
    if (message.isSidechain) {
      addSidechainMessage(delegations, message);
      continue;
    }

    for (const piece of message.role === 'user' ? splitUserText(withIdsLast(textOf(message))) : blocksOf(message)) {
      if ('type' in piece) noteBlock(delegations, piece);
      else notePrompt(delegations);

      addToTurns(turns, piece, message.time?.iso);
    }
  }

  return turns;
}
