import type { Block, Session, Subagent, ToolPart, Turn } from './session.ts';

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
