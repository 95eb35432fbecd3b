import type { Block, Image, Notice, Session, Subagent, ToolCall, ToolPart, Turn } from '../model/session.ts';
import type { Options } from '../options/schema.ts';

type Keep = Options['publish'];

/** The session with only what `keep` allows. Every remaining block stays at its position, and so at its anchor. */
export function omit(session: Session, keep: Keep): Session {
  const narrowed = { ...session, turns: session.turns.map((turn) => omitFromTurn(turn, keep)) };
  return keep.toolOutput ? narrowed : withoutLearnedDetails(narrowed, session.turns);
}

/** The session without those of its details that were learned from the turns in `before`, and that its own lack. */
export function withoutLearnedDetails(session: Session, before: Turn[]): Session {
  const { cwd, cwdInferred, pullRequestUrls = [], ...rest } = session;
  if (!cwdInferred && pullRequestUrls.length === 0) return session;

  const [earlier, remaining] = [JSON.stringify(before), JSON.stringify(session.turns)];
  const isIn = (json: string, value: string) => json.includes(JSON.stringify(value).slice(1, -1));
  const urls = pullRequestUrls.filter((url) => isIn(remaining, url) || !isIn(earlier, url));

  return {
    ...rest,
    ...(cwd && (!cwdInferred || isIn(remaining, cwd)) && { cwd, ...(cwdInferred && { cwdInferred }) }),
    ...(urls.length > 0 && { pullRequestUrls: urls }),
  };
}

function omitFromTurn({ notice, ...turn }: Turn, keep: Keep): Turn {
  const images = turn.prompt?.images?.map((image) => omitFromImage(image, keep));

  return {
    ...turn,
    ...(notice && { notice: keep.toolOutput || isOwnWording(notice) ? notice : { ...notice, text: '' } }),
    prompt: turn.prompt && { ...turn.prompt, ...(images && { images }) },
    blocks: turn.blocks.map((block) => omitFromBlock(block, keep)),
  };
}

function omitFromBlock(block: Block, keep: Keep): Block {
  switch (block.type) {
    case 'thinking':
      return keep.thinking ? block : { type: 'omitted' };
    case 'notice':
      return keep.toolOutput ? block : noticeWithoutOutput(block);
    case 'tool':
      return omitFromCall(keep.toolOutput ? block : callWithoutOutput(block), keep);
    case 'subagent':
      return omitFromSubagent(keep.toolOutput ? block : strayWithoutOutput(block), keep);
    case 'image':
      return omitFromImage(block, keep);
    case 'text':
    case 'omitted':
      return block;
  }
}

function omitFromImage(image: Image, keep: Keep): Image {
  return keep.images ? image : { ...image, data: null };
}

function omitFromSubagent(subagent: Subagent, keep: Keep): Subagent {
  return { ...subagent, blocks: subagent.blocks.map((block) => omitFromBlock(block, keep)) };
}

function omitFromCall(call: ToolCall, keep: Keep): ToolCall {
  const { requested, subagent } = call;
  const omitFromParts = (parts: ToolPart[]) =>
    parts.map((part) => (part.type === 'image' ? omitFromImage(part, keep) : part));

  return {
    ...call,
    input: omitFromParts(call.input),
    output: omitFromParts(call.output),
    ...(requested?.input && { requested: { ...requested, input: omitFromParts(requested.input) } }),
    ...(subagent && { subagent: omitFromSubagent(subagent, keep) }),
  };
}

function callWithoutOutput(call: ToolCall): ToolCall {
  const { requested, path, subagent, ...rest } = call;

  return {
    ...rest,
    ...(requested ?? (path && { path })),
    output: personsAnswer(call),
    ...(subagent && { subagent: { ...subagent, blocks: withoutReports(subagent.blocks) } }),
  };
}

/** What the person answered to a question or a plan is a part of the conversation, though it comes as a result. */
function personsAnswer({ kind, outcome, output }: ToolCall): ToolPart[] {
  if (kind === 'approval' && outcome?.status === 'refused') return output;
  return kind === 'question' ? output.filter((part) => part.type === 'fields') : [];
}

/** A subagent's reply is its call's result, unless the subagent goes straight on to use a tool. */
function withoutReports(blocks: Block[]): Block[] {
  let leadsToCall = false;

  return blocks
    .toReversed()
    .map((block): Block => {
      if (block.type === 'text') return leadsToCall ? block : { type: 'omitted' };
      if (block.type !== 'thinking') leadsToCall = block.type === 'tool';
      return block;
    })
    .reverse();
}

/** With no call to go by, nothing says who wrote a subagent's prompt, or which of its replies were results. */
function strayWithoutOutput(subagent: Subagent): Subagent {
  const blocks = subagent.blocks.map((block): Block => (block.type === 'text' ? { type: 'omitted' } : block));
  return { ...subagent, prompt: null, blocks };
}

function isOwnWording({ kind }: Notice): boolean {
  return kind === 'interruption' || kind === 'rewind';
}

/** Hooks, commands and background tasks all speak through notices, and a compaction summary quotes results. */
function noticeWithoutOutput(notice: Notice): Block {
  if (isOwnWording(notice)) return notice;
  return notice.kind === 'error' || notice.kind === 'compaction' ? { ...notice, text: '' } : { type: 'omitted' };
}
