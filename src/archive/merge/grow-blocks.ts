import type { Block, Prompt, ToolCall } from '../../model/session.ts';
import { subagentOf } from '../../model/walk.ts';

/** What is kept or replaced as one: a block without its subagent's blocks, or the opening of a turn. */
export interface TurnPart extends Partial<Pick<ToolCall, 'input' | 'output' | 'outcome'>> {
  type?: Block['type'];
  kind?: string;
  text?: string;
  prompt?: Prompt | string | null;
}

/** Picks the form to keep of a part that both the stored session and its source have. */
export type Choose = <Form extends TurnPart>(stored: Form, source: Form) => Form;

const kindOf = (block: Block) => (block.type === 'tool' ? `tool ${block.name}` : block.type);

/** Whether each position that both lists have holds the same kind of thing, and so the same anchor. */
export function areAligned(stored: Block[], source: Block[]): boolean {
  return stored.every((block, index) => {
    const other = source[index];
    return (
      !other ||
      (isSameKind(block, other) && areAligned(subagentOf(block)?.blocks ?? [], subagentOf(other)?.blocks ?? []))
    );
  });
}

function isSameKind(block: Block, other: Block | undefined): boolean {
  return !other || block.type === 'omitted' || other.type === 'omitted' || kindOf(block) === kindOf(other);
}

/** Each stored block in its place and in its chosen form, and after them the blocks that only the source has. */
export function growBlocks(stored: Block[], source: Block[], choose: Choose): Block[] {
  if (stored.every((block, index) => isSameKind(block, source[index]))) {
    return [...stored.map((block, index) => growBlock(block, source[index], choose)), ...source.slice(stored.length)];
  }

  const waiting = Map.groupBy([...source.entries()].reverse(), ([, block]) => keyOf(block));
  const partners = stored.map((block) => waiting.get(keyOf(block))?.pop());
  const taken = new Set(partners.map((partner) => partner?.[0]));

  return [
    ...stored.map((block, index) => growBlock(block, partners[index]?.[1], choose)),
    ...source.filter((_, index) => !taken.has(index)),
  ];
}

/** What a block is known by once its position tells nothing. */
export function keyOf(block: Block): string {
  const words = 'text' in block ? block.text : block.type === 'tool' ? block.subject : subagentOf(block)?.prompt;
  return `${kindOf(block)} ${words?.slice(0, 80) ?? ''}`;
}

function growBlock(stored: Block, source: Block | undefined, choose: Choose): Block {
  if (!source) return stored;

  const [before, after] = [subagentOf(stored), subagentOf(source)];
  const known = before && after ? choose({ ...before, blocks: [] }, { ...after, blocks: [] }) : (before ?? after);
  const subagent = known && { ...known, blocks: growBlocks(before?.blocks ?? [], after?.blocks ?? [], choose) };

  if (stored.type !== 'tool' || source.type !== 'tool') {
    return stored.type === source.type && subagent ? subagent : choose(stored, source);
  }

  const callAlone = ({ subagent, ...call }: ToolCall): ToolCall => call;
  return { ...choose(callAlone(stored), callAlone(source)), ...(subagent && { subagent }) };
}
