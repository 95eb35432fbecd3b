import type { Block, Prompt, Turn } from '../model/session.ts';
import { turnOpening } from './user-text.ts';

/**
 * A prompt opens a turn, even if it proves to be injected, so that no anchor moves when the table of wrappers grows.
 * A block joins the last turn, or opens one with no prompt where there is none yet.
 */
export function addToTurns(turns: Turn[], entry: Prompt | Block, at?: string | null): void {
  const last = turns.at(-1);
  const opening = { number: turns.length + 1, ...(at && { at }) };

  if (!('type' in entry)) turns.push({ ...opening, ...turnOpening(entry), blocks: [] });
  else if (last) last.blocks.push(entry);
  else turns.push({ ...opening, prompt: null, blocks: [entry] });
}

/** A note above a transcript stands in a turn of its own, before the first, so that it moves no anchor. */
export const noteTurnNumber = 0;
