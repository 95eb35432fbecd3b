import { changedFiles } from '../model/changes.ts';
import { countsOf } from '../model/counts.ts';
import { plainLine } from '../markdown/plain-text.ts';
import { lastReply } from '../model/replies.ts';
import type { Session } from '../model/session.ts';
import type { Summary } from '../model/summary.ts';
import { clipped } from '../model/text.ts';
import { walkSession } from '../model/walk.ts';
import { digestOf } from '../cache/store.ts';
import { leadingPrompt } from './titles.ts';

const outcomeLength = 160;

/** The opening of the last reply. */
function outcomeOf(session: Session): string {
  return clipped(plainLine(lastReply(session)?.text ?? ''), outcomeLength);
}

export function summarise(session: Session, json: Buffer): Summary {
  const { turns, command, stdin, cwd, ...metadata } = session;
  const tools = new Map<string, number>();
  let isAnswered = false;

  for (const { block } of walkSession(session)) {
    if (block.type === 'text' || block.type === 'tool') isAnswered = true;
    if (block.type === 'tool') tools.set(block.name, (tools.get(block.name) ?? 0) + 1);
  }

  const prompt = leadingPrompt(session);
  const question = prompt?.kind === 'text' ? prompt.text.trim().replace(/\s+/g, ' ') : null;

  return {
    ...metadata,
    counts: countsOf(session),
    outcome: outcomeOf(session),
    trivial: !isAnswered && question === null,
    promptKey: question && digestOf(question),
    tools: [...tools],
    files: changedFiles(session).map(({ path, anchors }) => [path, anchors.length]),
    digest: digestOf(json),
    bytes: json.length,
  };
}
