import { plainLine } from '../markdown/plain-text.ts';
import type { Prompt, Session, Turn } from '../model/session.ts';
import { clipped } from '../model/text.ts';

const titleLength = 90;

const isHousekeeping = ({ text }: Prompt) => /^\/(clear|exit|quit|model|login|resume|status|config)\b/.test(text);

/** SpecStory records the text that a slash command stands for as a second prompt, at the same instant. */
function isExpanded({ prompt, at, blocks }: Turn, next: Turn | undefined): boolean {
  const isUnanswered = prompt?.kind === 'command' && !isHousekeeping(prompt) && blocks.length === 0;
  return isUnanswered && at !== undefined && next?.at === at && next.prompt?.kind === 'text';
}

/** The prompt that says what the session is about: typed words or a command that stands for some, else any command. */
export function leadingPrompt({ turns }: Pick<Session, 'turns'>): Prompt | undefined {
  const prompts = turns.flatMap(({ prompt }) => (prompt?.text.trim() ? [prompt] : []));
  const asking = turns.find(
    (turn, index) =>
      (turn.prompt?.kind === 'text' && plainLine(turn.prompt.text)) || isExpanded(turn, turns[index + 1]),
  );

  return asking?.prompt ?? prompts.find((prompt) => prompt.kind === 'command' && !isHousekeeping(prompt)) ?? prompts[0];
}

/** Runs on the redacted session: a secret that is cut short first would no longer be found. */
export function titleOf(session: Session): string {
  const date = session.startedAt?.slice(0, 16).replace('T', ' ');
  return clipped(session.title, 2 * titleLength) || topicOf(session) || date || session.id;
}

/** What some turns are about, in their own first words. */
export function topicOf({ turns }: Pick<Session, 'turns'>): string {
  const prompt = leadingPrompt({ turns });
  const asked = prompt && (prompt.kind === 'text' ? plainLine(prompt.text) : prompt.text.trim());
  if (asked) return clipped(asked, titleLength);

  // Where only a subagent's log is left, its prompt is all that was asked.
  const blocks = turns.flatMap((turn) => turn.blocks);
  const delegated = blocks.find((block) => block.type === 'subagent')?.prompt;
  return clipped(plainLine(delegated ?? blocks.find((block) => block.type === 'text')?.text ?? ''), titleLength);
}
