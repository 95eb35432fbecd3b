import type { Session } from './session.ts';
import type { Summary } from './summary.ts';
import { walkSession } from './walk.ts';

/** Subagents' thinking and tool calls are included. */
export function countsOf(session: Pick<Session, 'turns'>): Summary['counts'] {
  const counts = { prompts: session.turns.filter((turn) => turn.prompt).length, thinking: 0, toolCalls: 0 };

  for (const { block } of walkSession(session)) {
    if (block.type === 'thinking') counts.thinking++;
    if (block.type === 'tool') counts.toolCalls++;
  }

  return counts;
}
