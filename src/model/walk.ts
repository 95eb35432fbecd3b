import type { Block, Session, Subagent, ToolPart, Turn } from './session.ts';
import type { Summary } from './summary.ts';

export function turnAnchor(turn: Pick<Turn, 'number'>): string {
  return `t${turn.number}`;
}

/** `t3-5` for the fifth block of turn 3, and `t3-5-2` for the second block of its subagent. */
export function blockAnchor(parentAnchor: string, index: number): string {
  return `${parentAnchor}-${index + 1}`;
}

export function subagentOf(block: Block): Subagent | undefined {
  if (block.type === 'subagent') return block;
  return block.type === 'tool' ? block.subagent : undefined;
}

export interface PlacedBlock {
  block: Block;
  anchor: string;
}

/** The blocks in reading order, each followed by those of its subagent. */
export function* walkBlocks(blocks: Block[], parentAnchor: string): Generator<PlacedBlock> {
  for (const [index, block] of blocks.entries()) {
    const anchor = blockAnchor(parentAnchor, index);
    yield { block, anchor };

    const subagent = subagentOf(block);
    if (subagent) yield* walkBlocks(subagent.blocks, anchor);
  }
}

export function* walkSession(session: Pick<Session, 'turns'>): Generator<PlacedBlock> {
  for (const turn of session.turns) yield* walkBlocks(turn.blocks, turnAnchor(turn));
}

export function partText(part: ToolPart): string {
  switch (part.type) {
    case 'checklist':
      return part.items.map((item) => item.text).join('\n');
    case 'fields':
      return part.fields.map(({ name, value }) => `${name}: ${value}`).join('\n');
    case 'question':
      return [part.text, ...part.options.flatMap(({ text, description }) => [text, description ?? []].flat())].join(
        '\n',
      );
    case 'image':
      return '';
    default:
      return part.text;
  }
}

/** Subagents' thinking and tool calls are included. */
export function countsOf(session: Pick<Session, 'turns'>): Summary['counts'] {
  const counts = { prompts: session.turns.filter((turn) => turn.prompt).length, thinking: 0, toolCalls: 0 };

  for (const { block } of walkSession(session)) {
    if (block.type === 'thinking') counts.thinking++;
    if (block.type === 'tool') counts.toolCalls++;
  }

  return counts;
}

/** What the agent said last, however short: an earlier reply may since have been taken back. */
export function lastReply({ turns }: Pick<Session, 'turns'>): { text: string; anchor: string } | undefined {
  for (const turn of turns.toReversed()) {
    const index = turn.blocks.findLastIndex((block) => block.type === 'text' && block.text.trim());
    const block = turn.blocks[index];
    if (block?.type === 'text') return { text: block.text, anchor: blockAnchor(turnAnchor(turn), index) };
  }

  return undefined;
}
