import type { Block, Session } from '../model/session.ts';
import { subagentOf } from '../model/walk.ts';
import { pairTurns } from './pair-turns.ts';

export interface Grown {
  session: Session;
  /** The stored turns whose blocks stay as they are, because the source now lays them out differently. */
  keptTurns: number[];
}

/** What a stored session becomes when its source is read again. Nothing stored is lost, and no anchor moves. */
export function grow(stored: Session, source: Session): Grown {
  // The end of an earlier copy may have been cut off mid-write, and so misread.
  const isBehind = isEarlierCopy(source, stored);
  const given = isBehind ? { ...source, turns: source.turns.slice(0, -1) } : source;
  const unfinished = stored.format === source.format && isEarlierCopy(stored, source) ? stored.turns.at(-1) : undefined;

  const partners = pairTurns(stored, given);
  const keptTurns: number[] = [];

  const turns = stored.turns.map((turn) => {
    const partner = partners.get(turn);
    if (!partner) return turn;

    if (areAligned(turn.blocks, partner.blocks)) {
      const blocks = growBlocks(turn.blocks, partner.blocks);
      return { ...partner, ...turn, prompt: fuller(turn.prompt, partner.prompt), blocks };
    }

    keptTurns.push(turn.number);
    const rest = turn === unfinished ? partner.blocks.slice(turn.blocks.length) : [];
    return { ...turn, blocks: [...turn.blocks, ...rest] };
  });

  // Another format may spell an old prompt differently, so there only what follows the known turns counts as new.
  const paired = new Set(partners.values());
  const start = stored.format === source.format ? 0 : given.turns.findLastIndex((turn) => paired.has(turn)) + 1;
  for (const turn of given.turns.slice(start)) {
    if (!paired.has(turn)) turns.push({ ...turn, number: (turns.at(-1)?.number ?? 0) + 1 });
  }

  return { session: { ...(isBehind ? stored : newerFacts(stored, source)), turns }, keptTurns };
}

function isEarlierCopy(a: Session, b: Session): boolean {
  return (a.endedAt ?? '') <= (b.endedAt ?? '') && sizeOf(a.turns) < sizeOf(b.turns);
}

function newerFacts(stored: Session, source: Session): Session {
  return {
    ...stored,
    ...Object.fromEntries(Object.entries(source).filter(([, value]) => value !== null)),
    format: stored.format,
    author: stored.author ?? source.author,
    project: stored.project ?? source.project,
    startedAt: stored.startedAt ?? source.startedAt,
    zoneUnknown: (stored.startedAt ? stored : source).zoneUnknown,
    models: [...new Set([...stored.models, ...source.models])],
    tags: { ...stored.tags, ...source.tags },
  };
}

/** Whether each position that both lists have holds the same kind of thing, and so the same anchor. */
function areAligned(stored: Block[], source: Block[]): boolean {
  const kindOf = (block: Block) => (block.type === 'tool' ? `tool ${block.name}` : block.type);

  return stored.every((block, index) => {
    const other = source[index];
    if (!other || block.type === 'omitted' || other.type === 'omitted') return true;
    return (
      kindOf(block) === kindOf(other) && areAligned(subagentOf(block)?.blocks ?? [], subagentOf(other)?.blocks ?? [])
    );
  });
}

function growBlocks(stored: Block[], source: Block[]): Block[] {
  return [...stored.map((block, index) => fuller(block, source[index] ?? block)), ...source.slice(stored.length)];
}

const sizeOf = (value: unknown) => JSON.stringify(value).length;
const fuller = <Part>(stored: Part, source: Part) => (sizeOf(source) >= sizeOf(stored) ? source : stored);
