import { isDeepStrictEqual } from 'node:util';
import type { Block, Session, Turn } from '../../../model/session.ts';
import { subagentOf, turnAnchor, walkSession } from '../../../model/walk.ts';

export type TurnOrBlock = Turn | Block;

/**
 * Turns and blocks that hold an anchor but prove to be a repeat or a part of another, each with the one that shows its
 * content. They are counted first and taken out last, so that all else keeps its anchor.
 */
export type Moves = Map<TurnOrBlock, TurnOrBlock>;

function anchorsOf(turns: Turn[]): Map<TurnOrBlock, string> {
  const anchors = new Map<TurnOrBlock, string>(turns.map((turn) => [turn, turnAnchor(turn)]));
  for (const { block, anchor } of walkSession({ turns })) anchors.set(block, anchor);
  return anchors;
}

/** A turn repeats another if it has its time and prompt, and the blocks of one are the first blocks of the other. */
export function noteRepeats(turns: Turn[], moves: Moves): void {
  const originals = new Map<string, Turn>();

  for (const turn of turns.filter((turn) => turn.at && !moves.has(turn))) {
    const key = `${turn.at} ${(turn.prompt ?? turn.notice)?.text}`;
    const original = originals.get(key);
    const shared = original?.blocks.slice(0, turn.blocks.length) ?? [];

    if (!original || !shared.every((block, index) => isDeepStrictEqual(block, turn.blocks[index]))) {
      originals.set(key, turn);
      continue;
    }

    moves.set(turn, original);
    for (const [index, block] of turn.blocks.entries()) {
      const same = shared[index];
      if (same) moves.set(block, same);
    }
  }
}

/** A moved turn leaves a gap in the numbers, and the blocks that only it has go to the turn that shows it. */
export function applyMoves(turns: Turn[], moves: Moves): Pick<Session, 'turns' | 'movedAnchors'> {
  if (moves.size === 0) return { turns };

  const before = anchorsOf(turns);
  const kept: Turn[] = [];

  for (const turn of turns) {
    const target = moves.get(turn);
    const home = target && ('number' in target ? target : kept.at(-1));

    if (home) home.blocks = home.blocks.concat(turn.blocks.filter((block) => !moves.has(block)));
    else kept.push(turn);
  }

  const keepPlaces = (parent: { blocks: Block[] }) => {
    parent.blocks = parent.blocks.map((block): Block => (moves.has(block) ? { type: 'omitted' } : block));
    for (const subagent of parent.blocks.flatMap((block) => subagentOf(block) ?? [])) keepPlaces(subagent);
  };
  kept.forEach(keepPlaces);

  const after = anchorsOf(kept);
  const anchorOf = (place: TurnOrBlock | undefined): string | undefined =>
    place && (after.get(place) ?? anchorOf(moves.get(place)));

  const moved = [...before].flatMap(([place, anchor]) => {
    const target = anchorOf(place);
    return target && target !== anchor ? [[anchor, target] as const] : [];
  });

  return { turns: kept, movedAnchors: Object.fromEntries(moved) };
}
