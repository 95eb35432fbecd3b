import { totalLines } from '../model/changes.ts';
import { countsOf, lastReply, walkSession } from '../model/walk.ts';
import { openingLine } from '../markdown/opening.ts';
import type { Session } from '../model/session.ts';
import type { Summary } from '../model/summary.ts';
import { gitActivity } from '../model/work/commits.ts';
import { changedFiles } from '../model/work/files.ts';
import { folderOf } from '../model/work/paths.ts';
import { digestOf } from '../cache/store.ts';
import { usageAtListPrices } from './list-prices.ts';
import { leadingPrompt } from './titles.ts';

const outcomeLength = 160;

/** The time, prompt and first answer together, since two agents may be given one prompt in the same second. */
function openingKeyOf({ turns }: Session): string | undefined {
  const turn = turns.find(({ prompt, blocks }) => prompt?.kind === 'text' && blocks.length > 0);
  const answer = turn?.blocks.find((block) => block.type === 'text')?.text;
  return turn?.at && answer ? digestOf(`${turn.at}\n${turn.prompt?.text}\n${answer}`) : undefined;
}

export function summarise(session: Session, json: Buffer): Summary {
  const { turns, command, stdin, cwd, cwdInferred, movedAnchors, ...metadata } = session;
  const tools = new Map<string, number>();
  let isAnswered = false;

  for (const { block } of walkSession(session)) {
    if (block.type === 'text' || block.type === 'tool') isAnswered = true;
    if (block.type === 'tool') tools.set(block.name, (tools.get(block.name) ?? 0) + 1);
  }

  const prompt = leadingPrompt(session);
  const question = prompt?.kind === 'text' ? prompt.text.trim().replace(/\s+/g, ' ') : null;

  const folder = folderOf(session);
  const files = changedFiles(session, { folder });
  const lines = totalLines(files.map((file) => file.lines));
  const { commits, pullRequests } = gitActivity(session, folder);

  return {
    ...metadata,
    counts: countsOf(session),
    usageByModel: usageAtListPrices(session),
    outcome: openingLine(lastReply(session)?.text ?? '', outcomeLength),
    trivial: !isAnswered && question === null,
    promptKey: question && digestOf(question),
    tools: [...tools],
    folder,
    files: files.map(({ path, anchors }) => [path, anchors.length]),
    ...(lines && files.length > 0 && { lines }),
    ...(commits.length > 0 && { commits }),
    ...(pullRequests.length > 0 && { pullRequests }),
    openingKey: openingKeyOf(session),
    digest: digestOf(json),
    bytes: json.length,
  };
}
