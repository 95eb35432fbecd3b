import { mostCompleteFirst } from '../../formats/completeness.ts';
import { usageOfTurns } from '../../formats/native/usage.ts';
import { noteTurnNumber } from '../../formats/turns.ts';
import type { Block, Session, Turn } from '../../model/session.ts';
import { turnAnchor, walkSession } from '../../model/walk.ts';
import { hiddenMarker, hideText } from '../withhold/text.ts';
import { growDetails } from './grow-details.ts';
import { type GrowOptions, growTurn } from './grow-turn.ts';
import type { StoredSession } from './hand-edits.ts';
import { countMarkers, valuesBehind } from './markers.ts';
import { pairTurns } from './pair-turns.ts';

export interface Grown extends StoredSession {
  /** The stored turns whose blocks keep their order, though the source now lays them out differently. */
  keptTurns: number[];
}

/**
 * What a stored session becomes when its source is read again. Nothing stored is lost, no anchor moves, and nothing
 * that was taken out of it returns unless `options` say so.
 */
export function grow(given: StoredSession, givenSource: Session, options: GrowOptions = {}): Grown {
  const { session: stored, edits } = given;
  const source = options.isUnhidden ? givenSource : withSameHides(givenSource, given);
  const isSameFormat = stored.format === source.format;
  const isBehind = isShorterCopy(source, given);
  // With times that never advance, a source may have grown without showing it.
  const mayHaveGrown =
    !stored.endedAt || stored.endedAt === stored.startedAt || (source.endedAt ?? '') > stored.endedAt;

  const partners = pairTurns(given, source);
  const doubtful = isBehind && !options.isWhole ? cutOffTurn(stored, source, partners) : undefined;
  const isNumberedAlike = isSameFormat && partners.entries().every(([turn, { number }]) => turn.number === number);
  const sourceMoves = isNumberedAlike ? (source.movedAnchors ?? {}) : {};
  const absorbedBy = absorbedParts(stored, sourceMoves, partners);

  const turns = new Map(stored.turns.map((turn) => [turn.number, turn]));
  const conditions = new Map(edits.turns);
  const movedAnchors = { ...stored.movedAnchors };
  const keptTurns: number[] = [];

  for (const turn of stored.turns) {
    const partner = partners.get(turn);
    if (!partner || partner === doubtful) continue;

    const absorbed = absorbedBy.get(turnAnchor(turn)) ?? [];
    const isOpen = mayHaveGrown && [turn, ...absorbed].some((part) => part === stored.turns.at(-1));
    const edit = edits.turns.get(turn.number);
    const grown = growTurn(turn, partner, {
      ...options,
      edit,
      isSameFormat,
      isOpen,
      absorbed,
      movedAnchors,
      sourceMoves,
    });

    if (grown.keptOrder) keptTurns.push(turn.number);
    if (grown.edit) conditions.set(turn.number, grown.edit);
    else {
      for (const part of [turn, ...absorbed])
        if ('number' in part) for (const map of [turns, conditions]) map.delete(part.number);
    }
    turns.set(turn.number, grown.turn);
  }

  // Another format may spell an old prompt differently, so there only what follows the known turns counts as new.
  const paired = new Set(partners.values());
  const lastKnown = source.turns.findLastIndex((turn) => paired.has(turn));
  const isShownElsewhere = (turn: Turn) => isNumberedAlike && turnAnchor(turn) in movedAnchors;
  const unpaired = source.turns
    .slice(isSameFormat ? 0 : lastKnown + 1)
    .filter((turn) => !paired.has(turn) && turn !== doubtful && !isShownElsewhere(turn));

  const placed = placeTurns(given, unpaired, source.turns[lastKnown]?.number ?? 0, isNumberedAlike);
  for (const { turn, wasDeleted } of placed) if (!wasDeleted || options.reread) turns.set(turn.number, turn);

  const isEdited = conditions.values().some(({ condition }) => condition === 'edited');
  const withholds = isEdited || placed.some(({ wasDeleted }) => wasDeleted);
  const merged = { ...stored, turns: [...turns.values()].sort((a, b) => a.number - b.number) };
  const details = growDetails(stored, source, {
    turns: merged.turns,
    ...options,
    condition: edits.details,
    withholds,
    mayHaveGrown,
    isBehind,
  });

  // Version 1 counted tokens only for the whole session. A shorter copy also does not show how far such a file reached.
  const countsAllTokens = merged.turns.every((turn) => turn.usage || !conditions.has(turn.number) || !stored.usage);
  const session = { ...details.session, ...(countsAllTokens && usageOfTurns(merged.turns)) };
  const numbers = [edits.lastTurn ?? 0, merged.turns.at(-1)?.number ?? 0, ...placed.map(({ turn }) => turn.number)];
  const lastTurn =
    isBehind && !withholds && edits.lastTurn === undefined ? undefined : numbers.reduce((a, b) => Math.max(a, b));

  return {
    session: withMovedAnchors(session, { ...sourceMoves, ...movedAnchors }),
    edits: { turns: conditions, details: details.condition, lastTurn },
    keptTurns,
  };
}

/** The stored copy's markers show what is hidden, even where the record of the hide has gone astray. */
export function withSameHides(session: Session, marked: StoredSession): Session {
  if (countMarkers(marked.session.turns, hiddenMarker) === 0) return session;

  const pairs = [...pairTurns(marked, session)];
  return hideText(
    session,
    pairs.flatMap(([turn, partner]) => valuesBehind(hiddenMarker, turn, partner)),
  );
}

function isShorterCopy(source: Session, { session: stored, edits }: StoredSession): boolean {
  // Today's reader may make fewer blocks of the very file that an earlier one read.
  const isSameFile = source.format === stored.format && source.endedAt === stored.endedAt && source.endedAt !== null;
  if (isSameFile && edits.lastTurn === undefined && source.turns.at(-1)?.at === stored.turns.at(-1)?.at) return false;

  return (source.endedAt ?? '') <= (stored.endedAt ?? '') && mostCompleteFirst(stored, source) < 0;
}

/** The end of a shorter copy may be cut off mid-write, and so misread, unless it goes past what is stored. */
function cutOffTurn(stored: Session, source: Session, partners: Map<Turn, Turn>): Turn | undefined {
  const last = source.turns.at(-1);
  const known = stored.turns.find((turn) => partners.get(turn) === last);
  const lead = (last?.blocks.length ?? 0) - (known?.blocks.length ?? 0);

  return lead > 0 || (lead === 0 && known === stored.turns.at(-1)) ? undefined : last;
}

/** The stored turns and blocks that a reader has since found to be repeats or fragments, by the turn that shows them. */
function absorbedParts(
  stored: Session,
  moves: Record<string, string>,
  partners: Map<Turn, Turn>,
): Map<string, (Turn | Block)[]> {
  const absorbed = new Map<string, (Turn | Block)[]>();
  if (Object.keys(moves).length === 0) return absorbed;

  const turns = stored.turns.flatMap((turn) => (partners.has(turn) ? [] : { anchor: turnAnchor(turn), block: turn }));
  for (const { anchor, block } of [...turns, ...walkSession(stored)]) {
    const target = /^t\d+(?=-|$)/.exec(moves[anchor] ?? '')?.[0];
    if (target) absorbed.set(target, [...(absorbed.get(target) ?? []), block]);
  }
  return absorbed;
}

/** Numbers the turns that only the source has. One that a person deleted from the stored copy has its old number. */
function placeTurns({ session, edits }: StoredSession, unpaired: Turn[], lastKnown: number, isNumberedAlike: boolean) {
  const { turns, endedAt, movedAnchors = {} } = session;
  let lastTurn = Math.max(edits.lastTurn ?? 0, turns.at(-1)?.number ?? 0);

  const gaps = new Set<number>();
  for (let number = 1; number <= Math.min(lastTurn, 1e6); number++)
    if (!movedAnchors[turnAnchor({ number })]) gaps.add(number);
  for (const { number } of turns) gaps.delete(number);

  return unpaired.map((turn) => {
    const { number, at } = turn;
    if (number === noteTurnNumber) return { turn, wasDeleted: false };

    // Deleted turns come before new ones. Where the file does not say how far it reached, its times and order do.
    const isNew = Boolean(at && endedAt && at > endedAt);
    const [gap] = isNumberedAlike ? [number].filter((own) => gaps.has(own)) : gaps;
    if (!isNew && gap && gaps.delete(gap)) return { turn: { ...turn, number: gap }, wasDeleted: true };

    const wasStored = number < lastKnown || Boolean(at && endedAt && at < endedAt);
    lastTurn = Math.max(lastTurn + 1, isNumberedAlike ? number : 0);
    return { turn: { ...turn, number: lastTurn }, wasDeleted: !isNew && edits.lastTurn === undefined && wasStored };
  });
}

/** Only an anchor that names nothing has moved. */
function withMovedAnchors({ movedAnchors, ...session }: Session, moves: Record<string, string>): Session {
  if (Object.keys(moves).length === 0) return session;

  const blocks = walkSession(session).filter(({ block }) => block.type !== 'omitted');
  const named = new Set([...session.turns.map(turnAnchor), ...blocks.map(({ anchor }) => anchor)]);
  const moved = Object.entries(moves).filter(([anchor]) => !named.has(anchor));
  return moved.length > 0 ? { ...session, movedAnchors: Object.fromEntries(moved) } : session;
}
