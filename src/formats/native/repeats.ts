import type { Block, Turn } from '../../model/session.ts';
import { blockAnchor, subagentOf, turnAnchor } from '../../model/walk.ts';

interface Original {
  sessionId: string;
  turn: Turn;
  anchor: string;
  block?: Block;
}

/** Where each entry was first seen, by its key. */
export type History = Map<string, Original>;

/** The key of each block, and of each turn's prompt. */
export type Keys = Map<Turn | Block | undefined, string | undefined>;

interface Distinct {
  turns: Turn[];
  movedAnchors: Record<string, string>;
  /** The other sessions that hold what was dropped. */
  continues: string[];
}

/** A call that was still running in the original may have its result or its subagent only in the copy. */
function addsTo(copy: Block, original: Block): boolean {
  if (copy.type === 'tool' && original.type === 'tool' && copy.outcome && !original.outcome) return true;
  return (subagentOf(copy)?.blocks.length ?? 0) > (subagentOf(original)?.blocks.length ?? 0);
}

/**
 * The turns without what `history` has seen, which gains the rest. A repeated turn leaves a gap in the numbers, a
 * repeated block holds its place, and the anchors of both lead to the originals.
 */
export function dropRepeats(sessionId: string, turns: Turn[], keys: Keys, history: History): Distinct {
  const movedAnchors: Record<string, string> = {};
  const continues = new Set<string>();

  function findOriginal(turn: Turn, anchor: string, block?: Block): Original | undefined {
    const key = keys.get(block ?? turn);
    if (!key) return undefined;

    const original = history.get(key);
    if (!original) history.set(key, { sessionId, turn, anchor, ...(block && { block }) });

    // Within one turn, two hooks may well print the same words at the same time.
    const isDistinct = block && original?.block && (original.turn === turn || addsTo(block, original.block));
    return isDistinct ? undefined : original;
  }

  function linkTo(original: Original, anchor = original.anchor): string {
    if (original.sessionId === sessionId) return anchor;
    continues.add(original.sessionId);
    return `${original.sessionId}#${anchor}`;
  }

  const distinct = turns.flatMap((turn, position): Turn[] => {
    const anchor = turnAnchor(turn);
    const promptOriginal = findOriginal(turn, anchor);
    const isNew = !promptOriginal && Boolean(turn.prompt ?? turn.notice);

    // What follows a new prompt is this session's own, however like another session's it may be.
    const originals = turn.blocks
      .map((block, index) => findOriginal(turn, blockAnchor(anchor, index), block))
      .map((original) => (isNew && original?.sessionId !== sessionId ? undefined : original));

    // A log that starts to repeat itself looks as if it went back.
    const isNextRepeat = history.has(keys.get(turns[position + 1]) ?? '');
    const blocks = turn.blocks.map((block, index): Block => {
      const isFalseRewind = isNextRepeat && block.type === 'notice' && block.kind === 'rewind';
      return originals[index] || isFalseRewind ? { type: 'omitted' } : block;
    });

    const { prompt, notice, ...rest } = turn;
    const first = prompt || notice ? promptOriginal : originals.find(Boolean);
    const target = first && blocks.every(({ type }) => type === 'omitted') && linkTo(first, turnAnchor(first.turn));
    if (target) movedAnchors[anchor] = target;

    for (const [index, original] of originals.entries()) {
      const link = original && linkTo(original);
      if (link && link !== blockAnchor(target || '', index)) movedAnchors[blockAnchor(anchor, index)] = link;
    }

    if (target) return [];
    return [promptOriginal ? { ...rest, prompt: null, blocks } : { ...turn, blocks }];
  });

  return { turns: distinct, movedAnchors, continues: [...continues] };
}
