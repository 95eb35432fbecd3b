import type { Session } from './session.ts';
import { blockAnchor, turnAnchor } from './walk.ts';

/** What the agent said last, however short: an earlier reply may since have been taken back. */
export function lastReply({ turns }: Pick<Session, 'turns'>): { text: string; anchor: string } | undefined {
  for (const turn of turns.toReversed()) {
    const index = turn.blocks.findLastIndex((block) => block.type === 'text' && block.text.trim());
    const block = turn.blocks[index];
    if (block?.type === 'text') return { text: block.text, anchor: blockAnchor(turnAnchor(turn), index) };
  }

  return undefined;
}
