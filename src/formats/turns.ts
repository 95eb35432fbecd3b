import type { Block, Prompt, Turn } from '../model/session.ts';

/** A prompt opens a turn. A block joins the last turn, or opens one with no prompt where there is none yet. */
export function addToTurns(turns: Turn[], piece: Prompt | Block, at?: string | null): void {
  const last = turns.at(-1);
  const opening = { number: turns.length + 1, ...(at && { at }) };

  if (!('type' in piece)) turns.push({ ...opening, prompt: piece, blocks: [] });
  else if (last) last.blocks.push(piece);
  else turns.push({ ...opening, prompt: null, blocks: [piece] });
}

/** A note above a transcript stands in a turn of its own, before the first, so that it moves no anchor. */
export const noteTurnNumber = 0;
