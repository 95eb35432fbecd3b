import { isDeepStrictEqual } from 'node:util';
import type { Block, Subagent, Turn } from '../../model/session.ts';
import { blockAnchor, subagentOf, turnAnchor, walkBlocks } from '../../model/walk.ts';
import { hiddenMarker } from '../withhold/text.ts';
import { areAligned, type Choose, growBlocks, keyOf } from './grow-blocks.ts';
import type { TurnCondition } from './hand-edits.ts';
import { countMarkers, type MayReturn, shareMarkers } from './markers.ts';
import { addsWords } from './words.ts';

export interface GrowOptions {
  /** Takes the source's text also where the stored copy was edited by hand, or redacted by earlier rules. */
  reread?: boolean;
  /** A hide was undone, so what is marked as hidden follows the source. */
  isUnhidden?: boolean;
  /** The source is itself a stored file, so its end was not cut off mid-write. */
  isWhole?: boolean;
  /** Whether the options now allow a value that was redacted. */
  isAllowed?: (value: string) => boolean;
}

export interface TurnContext extends GrowOptions {
  /** Undefined if the stored turn is intact. */
  edit: TurnCondition | undefined;
  isSameFormat: boolean;
  /** The turn may have been stored while it was under way. */
  isOpen: boolean;
  /** Stored turns that the source now reads as a part of this one. */
  absorbed: Turn[];
  /** The stored session's own, which this may add to. */
  movedAnchors: Record<string, string>;
}

export interface GrownTurn {
  turn: Turn;
  edit?: TurnCondition | undefined;
  /** Its blocks keep their order, though the source lays them out differently. */
  keptOrder?: boolean;
}

export function mayReturnUnder({ reread, isUnhidden, isAllowed }: GrowOptions): MayReturn {
  return (marker, value) => Boolean(marker.includes(hiddenMarker) ? isUnhidden : reread || isAllowed?.(value));
}

/** Of two forms of one part, that from which more was removed, and otherwise the one that `prefersSource` picks. */
function chooser(
  options: GrowOptions,
  prefersSource: (stored: unknown, source: unknown, isNowFinished: boolean) => boolean,
): Choose {
  const mayReturn = mayReturnUnder(options);

  return (givenStored, givenSource, isNowFinished = false) => {
    if (isDeepStrictEqual(givenStored, givenSource)) return givenStored;
    const [stored, source] = shareMarkers(givenStored, givenSource, mayReturn);
    const surplus = (marker?: string) => countMarkers(stored, marker) - countMarkers(source, marker);

    if (surplus() > 0) return options.reread && (options.isUnhidden || surplus(hiddenMarker) <= 0) ? source : stored;
    return prefersSource(stored, source, isNowFinished) ? source : stored;
  };
}

const lengthOf = (part: unknown) => JSON.stringify(part ?? null).length;
const isMoreComplete = (stored: unknown, source: unknown, isNowFinished: boolean) =>
  isNowFinished || countMarkers(source) > countMarkers(stored) || lengthOf(source) > lengthOf(stored);

/** What a stored turn becomes, given the same turn in the source. Its number stays. */
export function growTurn(
  { usage: storedUsage, ...stored }: Turn,
  { usage: sourceUsage, ...source }: Turn,
  context: TurnContext,
): GrownTurn {
  const grown = growContent(stored, { ...source, number: stored.number }, context);
  const usage =
    source.blocks.length < stored.blocks.length ? (storedUsage ?? sourceUsage) : (sourceUsage ?? storedUsage);
  return usage ? { ...grown, turn: { ...grown.turn, usage } } : grown;
}

function growContent(stored: Turn, partner: Turn, context: TurnContext): GrownTurn {
  const { edit, reread, isSameFormat } = context;
  if (partner.hidden) return { turn: stored.hidden ? stored : partner };
  if (stored.hidden) return { turn: context.isUnhidden ? partner : stored };
  if (isDeepStrictEqual(stored, partner)) return { turn: stored };

  const [turn, source] = followMovedSubagents(stored, partner, context.movedAnchors);
  const isAligned = areAligned(turn.blocks, source.blocks);
  const merge = (choose: Choose): Turn => {
    const { notice, ...rest } = { ...source, ...turn };
    const opening = choose(
      { prompt: turn.prompt, ...(turn.notice && { notice }) },
      { prompt: source.prompt, ...(source.notice && { notice: source.notice }) },
    );
    return { ...rest, ...opening, blocks: growBlocks(turn.blocks, source.blocks, choose) };
  };

  // A person's edit, or a reader's mistake, may have moved the blocks. The source's layout is then the right one.
  if (
    edit &&
    reread &&
    isSameFormat &&
    source.blocks.length >= turn.blocks.length - context.absorbed.length &&
    !isAligned
  ) {
    return { turn: chooser(context, () => true)(turn, source) };
  }

  if (edit?.condition === 'edited' && !reread) {
    const [kept] = shareMarkers(turn, source, mayReturnUnder(context));
    const added = isSameFormat ? source.blocks.slice(edit.blocks) : [];
    return {
      turn: { ...kept, blocks: [...kept.blocks, ...added] },
      edit: { ...edit, blocks: edit.blocks + added.length },
    };
  }

  // Another format spells the same blocks differently, so they would all be added again.
  if (!isAligned && !isSameFormat) return { turn, edit, keptOrder: true };
  if (!edit) return { turn: merge(chooser(context, isMoreComplete)), keptOrder: !isAligned };
  if (reread)
    return { turn: merge(chooser(context, (before, after) => !isShortened(before, after))), keptOrder: !isAligned };

  return upgradeTurn(turn, source, context, merge);
}

/** Whether the source has lost the end of a text, as a copy that was cut off has. */
function isShortened(stored: unknown, source: unknown): boolean {
  return lengthOf(source) < lengthOf(stored) && addsWords(source, stored) && !addsWords(stored, source);
}

/**
 * Nothing says whether an unchecked turn was edited. It takes all that today's reader makes of the words that it has,
 * and new words only where it was unfinished. If the source has more, the turn counts as edited from then on.
 */
function upgradeTurn(stored: Turn, source: Turn, context: TurnContext, merge: (choose: Choose) => Turn): GrownTurn {
  const { isOpen, isSameFormat, absorbed } = context;
  const last = isOpen ? stored.blocks.at(-1) : undefined;
  const isUnfinished = (before: unknown, after: unknown) =>
    isExtended(before, after) && isOpen && (last === undefined || isDeepStrictEqual(before, last));

  let withholds = false;
  const choose = chooser(context, (before, after, isNowFinished) => {
    if (isNowFinished || isUnfinished(before, after) || lacksSavedOutput(before))
      return isMoreComplete(before, after, isNowFinished);
    if (!addsWords([before, absorbed], after)) return isSameFormat && !isCutOff(before, after);
    return !(withholds = true);
  });

  // Where blocks have changed their kind, the reader has kept their places.
  const isRelaid = isSameFormat && !areAligned(stored.blocks, source.blocks) && !addsWords([stored, absorbed], source);
  const merged =
    isRelaid && source.blocks.length >= stored.blocks.length
      ? chooser(context, () => true)(stored, source)
      : merge(choose);

  const added = merged.blocks.slice(stored.blocks.length);
  const isTailDeleted = !isOpen && merged !== source && addsWords(absorbed, added);
  const turn = isTailDeleted ? { ...merged, blocks: merged.blocks.slice(0, stored.blocks.length) } : merged;

  if (isSameFormat && (withholds || isTailDeleted))
    return { turn, edit: { condition: 'edited', blocks: source.blocks.length } };
  return { turn, edit: isSameFormat && source.blocks.length >= stored.blocks.length ? undefined : context.edit };
}

const textOf = (part: unknown) => /"text":"(.*?)(?<!\\)"/.exec(JSON.stringify(part))?.[1] ?? '';
const isExtended = (before: unknown, after: unknown) => textOf(after).startsWith(textOf(before));
const isCutOff = (before: unknown, after: unknown) =>
  isShortened(before, after) &&
  textOf(before).startsWith(textOf(after)) &&
  (after as Block).type === (before as Block).type &&
  (after as Block).type !== undefined;

/** Claude Code logs only the start of a long output, and version 1 did not read the file that holds the rest. */
const lacksSavedOutput = (part: unknown) => /Output too large[^"]{0,40}Full output saved to/.test(JSON.stringify(part));

/**
 * A subagent that is stored while it runs may stand alone, and move under its call once that is answered. Its old place
 * is then kept empty, in both forms of the turn, so that its steps show once and later anchors hold.
 */
function followMovedSubagents(stored: Turn, source: Turn, movedAnchors: Record<string, string>): [Turn, Turn] {
  const opening = ({ blocks }: Subagent) => blocks.slice(0, 3).map(keyOf).join('\n');
  const isSame = (stray: Subagent, other: Subagent | undefined) =>
    other !== undefined && stray.blocks.length > 0 && opening(other).startsWith(opening(stray));
  const sourceBlocks = [...source.blocks];

  const blocks = stored.blocks.map((block, index): Block => {
    const anchor = blockAnchor(turnAnchor(stored), index);

    if (
      block.type === 'subagent' &&
      !source.blocks.some((other) => other.type === 'subagent' && isSame(block, other))
    ) {
      const call = walkBlocks(sourceBlocks, turnAnchor(stored)).find((other) => isSame(block, subagentOf(other.block)));
      if (!call) return block;
      movedAnchors[anchor] = call.anchor;
    } else if (block.type !== 'omitted' || !movedAnchors[anchor] || sourceBlocks[index]?.type === 'omitted')
      return block;

    // A block that another session shows is still in the source, once that session's log is gone.
    sourceBlocks.splice(index, movedAnchors[anchor]?.includes('#') ? 1 : 0, { type: 'omitted' });
    return { type: 'omitted' };
  });

  return [
    { ...stored, blocks },
    { ...source, blocks: sourceBlocks },
  ];
}
