import { isDeepStrictEqual } from 'node:util';
import type { Block, Subagent, Turn } from '../../model/session.ts';
import { blockAnchor, subagentOf, turnAnchor, walkBlocks } from '../../model/walk.ts';
import { hiddenMarker } from '../withhold/text.ts';
import { areAligned, type Choose, growBlocks, keyOf, type TurnPart } from './grow-blocks.ts';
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
  /** Stored turns and blocks that the source now reads as a part of something in this turn. */
  absorbed: (Turn | Block)[];
  /** The stored session's own, which this may add to. */
  movedAnchors: Record<string, string>;
  /** The source's, whose reader has already kept those places empty. */
  sourceMoves: Record<string, string>;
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

/** What a stored turn becomes, given the same turn in the source. Its number stays. */
export function growTurn(stored: Turn, source: Turn, context: TurnContext): GrownTurn {
  const content = ({ usage, ...turn }: Turn): Turn => ({ ...turn, number: stored.number });
  const grown = growContent(content(stored), content(source), context);

  const [longer, shorter] = source.blocks.length < stored.blocks.length ? [stored, source] : [source, stored];
  const usage = longer.usage ?? shorter.usage;
  return usage ? { ...grown, turn: { ...grown.turn, usage } } : grown;
}

function growContent(givenStored: Turn, givenSource: Turn, context: TurnContext): GrownTurn {
  const { edit, reread, isSameFormat, isUnhidden } = context;
  if (givenSource.hidden) return { turn: givenStored.hidden ? givenStored : givenSource };
  if (givenStored.hidden) return { turn: isUnhidden ? givenSource : givenStored };
  if (isDeepStrictEqual(givenStored, givenSource)) return { turn: givenStored };

  const [stored, source] = followMovedBlocks(givenStored, givenSource, context);

  if (edit?.condition === 'edited' && !reread) {
    const [kept] = shareMarkers(stored, source, mayReturnUnder(context));
    const added = isSameFormat ? source.blocks.slice(edit.blocks) : [];
    const turn = { ...kept, blocks: [...kept.blocks, ...added] };
    return { turn, edit: { ...edit, blocks: edit.blocks + added.length } };
  }

  // Another format spells the same blocks differently, so they would all be added again.
  const keptOrder = !areAligned(stored.blocks, source.blocks);
  if (keptOrder && !isSameFormat) return { turn: stored, edit, keptOrder };
  if (!edit) return { turn: mergeTurn(stored, source, chooser(context, isMoreComplete)), keptOrder };

  // A person's edit, or an earlier reader's mistake, may have moved the blocks. The source's order is then the right one.
  const takeSource = chooser(context, (before, after) => !lostResult(before, after));
  const isRelaid = keptOrder && source.blocks.length >= stored.blocks.length;
  if (isRelaid && (reread || !addsWords([stored, context.absorbed], source)))
    return { turn: takeSource(stored, source) };

  return reread ? { turn: mergeTurn(stored, source, takeSource), keptOrder } : upgradeTurn(stored, source, context);
}

function mergeTurn(stored: Turn, source: Turn, choose: Choose): Turn {
  const openingOf = ({ prompt, notice }: Turn) => ({ prompt, ...(notice && { notice }) });
  const { notice, ...turn } = { ...source, ...stored };
  const opening = choose(openingOf(stored), openingOf(source));
  return { ...turn, ...opening, blocks: growBlocks(stored.blocks, source.blocks, choose) };
}

/** Of two forms of one part, that from which more was removed, and otherwise the one that `prefersSource` picks. */
function chooser(options: GrowOptions, prefersSource: (stored: TurnPart, source: TurnPart) => boolean): Choose {
  const mayReturn = mayReturnUnder(options);

  return (givenStored, givenSource) => {
    if (isDeepStrictEqual(givenStored, givenSource)) return givenStored;
    const [stored, source] = shareMarkers(givenStored, givenSource, mayReturn);
    // The call as it was requested repeats its input, and only one form may have that.
    const count = (part: TurnPart, marker?: string) => countMarkers({ ...part, requested: null }, marker);
    const surplus = (marker?: string) => count(stored, marker) - count(source, marker);

    if (surplus() <= 0) return prefersSource(stored, source) ? source : stored;
    return options.reread && (options.isUnhidden || surplus(hiddenMarker) <= 0) ? source : stored;
  };
}

const lostResult = (before: TurnPart, after: TurnPart) => Boolean(before.outcome && !after.outcome);

function isMoreComplete(stored: TurnPart, source: TurnPart): boolean {
  const isLonger = JSON.stringify(source).length > JSON.stringify(stored).length;
  return lostResult(source, stored) || countMarkers(source) > countMarkers(stored) || isLonger;
}

/**
 * Nothing says whether an unchecked turn was edited. It takes all that today's reader makes of the words that it has,
 * and new words only where it is known to have lacked some. If the source has more, it counts as edited from then on.
 */
function upgradeTurn(stored: Turn, source: Turn, context: TurnContext): GrownTurn {
  const { isOpen, isSameFormat, absorbed } = context;
  const last = stored.blocks.at(-1) ?? { prompt: stored.prompt };
  let isEdited = false;

  const choose = chooser(context, (before, after) => {
    const wasCutOff = isOpen && isDeepStrictEqual(before, last) && textOf(after).startsWith(textOf(before));
    if (wasCutOff || lostResult(after, before) || lackedText(before, after)) return true;
    if (!isSameFormat || lostResult(before, after)) return false;

    // A call that is now read as another kind may show one word in more places.
    const isRelaid = before.type === 'tool' && before.kind !== after.kind;
    const differs =
      addsWords([before, absorbed], after, isRelaid) || (isProse(before, after) && addsWords(after, before));
    isEdited ||= differs;
    return !differs;
  });

  const turn = mergeTurn(stored, source, choose);
  if (!isOpen && addsWords(absorbed, turn.blocks.slice(stored.blocks.length))) {
    turn.blocks.length = stored.blocks.length;
    isEdited = isSameFormat;
  }

  if (isEdited) return { turn, edit: { condition: 'edited', blocks: source.blocks.length } };
  return { turn, edit: isSameFormat && source.blocks.length >= stored.blocks.length ? undefined : context.edit };
}

const textOf = ({ text, prompt }: TurnPart) => text ?? (typeof prompt === 'string' ? prompt : prompt?.text) ?? '';

/** A prompt or reply with no markup, of which no reader drops a word. */
function isProse(before: TurnPart, after: TurnPart): boolean {
  const isSpoken = before.type === after.type && (before.type === 'text' || (!before.type && Boolean(after.prompt)));
  return isSpoken && !/<\/?\w|^#|::|\[(Image|Request)/m.test(textOf(before));
}

/** Version 1 read neither a long output that Claude Code saves beside its log, nor a plan that has a file of its own. */
function lackedText(before: TurnPart, after: TurnPart): boolean {
  if (after.kind === 'approval' && before.kind === 'plan') return before.input?.length === 0;
  return /Output too large[^"]{0,40}Full output saved to/.test(JSON.stringify(before.output ?? ''));
}

/**
 * A subagent that is stored while it runs may stand alone, and move under its call once that is answered. Its old place
 * is then kept empty, in both forms of the turn, so that its steps show once and later anchors hold.
 */
function followMovedBlocks(stored: Turn, source: Turn, { movedAnchors, sourceMoves }: TurnContext): [Turn, Turn] {
  const openingOf = ({ blocks }: Subagent) => blocks.slice(0, 3).map(keyOf).join('\n');
  const isSame = (alone: Subagent, other: Subagent | undefined) =>
    other !== undefined && alone.blocks.length > 0 && openingOf(other).startsWith(openingOf(alone));
  const sourceBlocks = [...source.blocks];

  const blocks = stored.blocks.map((block, index): Block => {
    const anchor = blockAnchor(turnAnchor(stored), index);
    if (sourceMoves[anchor]) return block;

    if (
      block.type === 'subagent' &&
      !source.blocks.some((other) => other.type === 'subagent' && isSame(block, other))
    ) {
      const call = walkBlocks(sourceBlocks, turnAnchor(stored)).find((other) => isSame(block, subagentOf(other.block)));
      if (!call) return block;
      movedAnchors[anchor] = call.anchor;
    } else if (block.type !== 'omitted' || !movedAnchors[anchor]) {
      return block;
    }

    // A block that another session shows is still in the source, once that session's log is gone.
    sourceBlocks.splice(index, movedAnchors[anchor]?.includes('#') ? 1 : 0, { type: 'omitted' });
    return { type: 'omitted' };
  });

  return [
    { ...stored, blocks },
    { ...source, blocks: sourceBlocks },
  ];
}
