import type { Block, Image, Notice, Session, Subagent, ToolCall, ToolPart } from '../model/session.ts';
import type { Options } from '../options/schema.ts';

/** The session with only what `keep` allows. Every remaining block stays at its position, and so at its anchor. */
export function omit(session: Session, keep: Options['publish']): Session {
  const image = (image: Image): Image => (keep.images ? image : { ...image, data: null });
  const part = (part: ToolPart): ToolPart => (part.type === 'image' ? image(part) : part);
  const subagent = (subagent: Subagent): Subagent => ({ ...subagent, blocks: subagent.blocks.map(block) });

  const call = (call: ToolCall): ToolCall => ({
    ...call,
    input: call.input.map(part),
    output: keep.toolOutput ? call.output.map(part) : [],
    ...(call.subagent && { subagent: subagent(call.subagent) }),
  });

  function block(block: Block): Block {
    switch (block.type) {
      case 'thinking':
        return keep.thinking ? block : { type: 'omitted' };
      case 'notice':
        return keep.toolOutput ? block : withoutOutput(block);
      case 'tool':
        return call(block);
      case 'subagent':
        return subagent(block);
      case 'image':
        return image(block);
      case 'text':
      case 'omitted':
        return block;
    }
  }

  const turns = session.turns.map(({ notice, ...turn }) => ({
    ...turn,
    ...(notice && { notice: keep.toolOutput || notice.kind === 'compaction' ? notice : { ...notice, text: '' } }),
    prompt: turn.prompt?.images ? { ...turn.prompt, images: turn.prompt.images.map(image) } : turn.prompt,
    blocks: turn.blocks.map(block),
  }));

  return { ...session, turns };
}

/** Hooks, commands, background tasks and the editor all speak through notices, in words that cannot be told apart. */
function withoutOutput(notice: Notice): Block {
  switch (notice.kind) {
    case 'compaction':
    case 'interruption':
    case 'rewind':
      return notice;
    case 'error':
      return { ...notice, text: '' };
    case 'command-output':
    case 'context':
    case 'status':
      return { type: 'omitted' };
  }
}
