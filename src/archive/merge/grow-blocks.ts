import type { Block, ToolCall } from '../../model/session.ts';
import { subagentOf } from '../../model/walk.ts';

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

/** Each stored block in its place and in its fuller form, and after them the blocks that only the source has. */
export function growBlocks(stored: Block[], source: Block[]): Block[] {
  if (stored.every((block, index) => isSameKind(block, source[index]))) {
    return [...stored.map((block, index) => growBlock(block, source[index])), ...source.slice(stored.length)];
  }

  const waiting = Map.groupBy([...source.entries()].reverse(), ([, block]) => keyOf(block));
  const partners = stored.map((block) => waiting.get(keyOf(block))?.pop());
  const taken = new Set(partners.map((partner) => partner?.[0]));

  return [
    ...stored.map((block, index) => growBlock(block, partners[index]?.[1])),
    ...source.filter((_, index) => !taken.has(index)),
  ];
}

/** What a block is known by once its position tells nothing. */
function keyOf(block: Block): string {
  const words = 'text' in block ? block.text : block.type === 'tool' ? block.subject : subagentOf(block)?.prompt;
  return `${kindOf(block)} ${words?.slice(0, 80) ?? ''}`;
}

function growBlock(stored: Block, source: Block | undefined): Block {
  if (!source) return stored;

  const [before, after] = [subagentOf(stored), subagentOf(source)];
  const known = before && after ? fuller({ ...before, blocks: [] }, { ...after, blocks: [] }) : (before ?? after);
  const subagent = known && { ...known, blocks: growBlocks(before?.blocks ?? [], after?.blocks ?? []) };

  if (stored.type !== 'tool' || source.type !== 'tool') {
    return stored.type === source.type && subagent ? subagent : fuller(stored, source);
  }

  const callAlone = ({ subagent, ...call }: ToolCall): ToolCall => call;
  const isNowFinished = !stored.outcome && source.outcome;
  const call = isNowFinished ? source : fuller(callAlone(stored), callAlone(source));
  return { ...call, ...(subagent && { subagent }) };
}

/** Of two forms of one part, that from which more secrets were removed, or else the longer. */
export function fuller<Part>(stored: Part, source: Part): Part {
  const [before, after] = [JSON.stringify(stored), JSON.stringify(source)];
  const marks = (json: string) => json.split('[REDACTED:').length;
  return (marks(after) - marks(before) || after.length - before.length) >= 0 ? source : stored;
}
