import type { Session } from '../model/session.ts';

const earlierLog = /read the full transcript at: [^\n]{0,1000}[/\\]([\da-f-]{36})\.jsonl/;

/**
 * The earlier sessions that this one says it carries on. Claude Code names their logs at the end of a plan that it
 * starts afresh with, and of a compaction summary.
 */
export function continuedSessions({ id, turns }: Pick<Session, 'id' | 'turns'>): Pick<Session, 'continues'> {
  const texts = turns.flatMap(({ prompt, blocks }) => [
    ...(prompt?.text.startsWith('Implement the following plan:') ? [prompt.text] : []),
    ...blocks.flatMap((block) => (block.type === 'notice' && block.kind === 'compaction' ? [block.text] : [])),
  ]);

  const ids = new Set(texts.flatMap((text) => earlierLog.exec(text.slice(-2000))?.[1] ?? []));
  ids.delete(id);
  return ids.size > 0 ? { continues: [...ids] } : {};
}
