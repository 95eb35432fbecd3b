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

/** Commands that the agent's own program answers, so that a prompt after one is never its expansion. */
const builtInCommand = /^\/(?:clear|compact|exit|quit|model|fast|login|logout|resume|status|config|plan|help)(?:\s|$)/;

/** The text that a slash command stands for is recorded as a second prompt, in the same instant. */
function isExpansion({ prompt, at }: Turn, before: Turn | undefined, precision: number): boolean {
  if (prompt?.kind !== 'text' || before?.prompt?.kind !== 'command' || builtInCommand.test(before.prompt.text)) {
    return false;
  }

  const isUnanswered = before.blocks.every((block) => block.type === 'notice' && block.kind === 'context');
  const isInstant = at && before.at ? Math.abs(Date.parse(at) - Date.parse(before.at)) <= precision : at === before.at;
  return isUnanswered && isInstant;
}

/** A slash command and its expansion are one prompt. `precision` is that of the source's times, in milliseconds. */
export function withExpansionsAsNotices(turns: Turn[], precision: number): Turn[] {
  return turns.map((turn, index) => {
    if (!isExpansion(turn, turns[index - 1], precision)) return turn;

    const text = [turn.prompt?.text, turn.notice?.text].filter(Boolean).join('\n\n');
    return { ...turn, prompt: null, notice: { type: 'notice', kind: 'context', text } };
  });
}
