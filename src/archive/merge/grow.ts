import { fullestFirst } from '../../formats/fullest.ts';
import { usageOfTurns } from '../../formats/native/usage.ts';
import { noteTurnNumber } from '../../formats/turns.ts';
import { passagesOf } from '../../model/passages.ts';
import type { Session, Turn } from '../../model/session.ts';
import { turnAnchor, walkSession } from '../../model/walk.ts';
import { hiddenMarker, hideText } from '../withhold/text.ts';
import { type GrowOptions, growTurn, mayReturnUnder } from './grow-turn.ts';
import { type Condition, detailKeys, type StoredSession, type TurnCondition } from './hand-edits.ts';
import { countMarkers, shareMarkers, valuesBehind } from './markers.ts';
import { pairTurns } from './pair-turns.ts';
import { addsWords } from './words.ts';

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
  const isBehind = (source.endedAt ?? '') <= (stored.endedAt ?? '') && fullestFirst(stored, source) < 0;

  const partners = pairTurns(given, source);
  const doubtful = isBehind && !options.isWhole ? cutOffTurn(given, source, partners) : undefined;
  const isNumberedAlike = isSameFormat && partners.entries().every(([turn, { number }]) => turn.number === number);
  const sourceMoves = isNumberedAlike ? (source.movedAnchors ?? {}) : {};
  const movedAnchors = { ...stored.movedAnchors };

  // A reader may have found a stored turn to be a repeat, or a part of another.
  const targetOf = (turn: Turn) =>
    partners.has(turn) ? undefined : /^t\d+/.exec(sourceMoves[turnAnchor(turn)] ?? '')?.[0];
  const absorbedBy = Map.groupBy(stored.turns, targetOf);

  // With times that never advance, a source may have grown without showing it.
  const mayHaveGrown =
    !stored.endedAt || stored.endedAt === stored.startedAt || (source.endedAt ?? '') > stored.endedAt;
  const turns = new Map<number, Turn>(stored.turns.map((turn) => [turn.number, turn]));
  const conditions = new Map<number, TurnCondition>(edits.turns);
  const keptTurns: number[] = [];

  for (const turn of stored.turns) {
    const partner = partners.get(turn);
    if (!partner || partner === doubtful) continue;

    const absorbed = absorbedBy.get(turnAnchor(turn)) ?? [];
    const isOpen = mayHaveGrown && [turn, ...absorbed].includes(stored.turns.at(-1) as Turn);
    const edit = edits.turns.get(turn.number);
    const grown = growTurn(turn, partner, { ...options, edit, isSameFormat, isOpen, absorbed, movedAnchors });

    turns.set(turn.number, grown.turn);
    if (grown.keptOrder) keptTurns.push(turn.number);
    if (grown.edit) conditions.set(turn.number, grown.edit);
    else for (const { number } of [turn, ...absorbed]) conditions.delete(number);
    if (!grown.edit) for (const { number } of absorbed) turns.delete(number);
  }

  // Another format may spell an old prompt differently, so there only what follows the known turns counts as new.
  const paired = new Set(partners.values());
  const afterKnown = source.turns.findLastIndex((turn) => paired.has(turn)) + 1;
  const unpaired = source.turns
    .slice(isSameFormat ? 0 : afterKnown)
    .filter((turn) => !paired.has(turn) && turn !== doubtful && !(isNumberedAlike && movedAnchors[turnAnchor(turn)]));
  const { deleted, freeNumbers } = deletedTurns(given, unpaired, source.turns[afterKnown - 1], isNumberedAlike);
  let lastTurn = Math.max(edits.lastTurn ?? 0, stored.turns.at(-1)?.number ?? 0);

  for (const turn of unpaired) {
    const isNote = turn.number === noteTurnNumber;
    const isDeleted = deleted.has(turn);
    const free = isDeleted
      ? isNumberedAlike && freeNumbers.includes(turn.number)
        ? turn.number
        : freeNumbers.shift()
      : undefined;
    const number = isNote
      ? noteTurnNumber
      : (free ?? (lastTurn = Math.max(lastTurn + 1, isNumberedAlike ? turn.number : 0)));
    if (!isDeleted || options.reread) turns.set(number, { ...turn, number });
  }

  const session = { ...stored, turns: [...turns.values()].sort((a, b) => a.number - b.number) };
  const withholds =
    !options.reread && (deleted.size > 0 || conditions.values().some(({ condition }) => condition === 'edited'));
  const details =
    isBehind && !options.reread && !withholds
      ? { session, condition: edits.details }
      : growDetails(session, source, edits.details, { ...options, withholds, mayHaveGrown, isBehind });

  // Version 1 counted tokens only for the whole session.
  const countsAllTokens = stored.turns.every((turn) => partners.has(turn) || !conditions.has(turn.number));

  return {
    session: withMovedAnchors(
      { ...details.session, ...(countsAllTokens && usageOfTurns(session.turns)) },
      { ...sourceMoves, ...movedAnchors },
    ),
    edits: {
      turns: conditions,
      details: details.condition,
      lastTurn: isBehind && !edits.lastTurn && !withholds ? undefined : lastTurn,
    },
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

/** The end of a shorter copy may be cut off mid-write, and so misread, unless it goes past what is stored. */
function cutOffTurn({ session: stored }: StoredSession, source: Session, partners: Map<Turn, Turn>): Turn | undefined {
  const last = source.turns.at(-1);
  const known = stored.turns.find((turn) => partners.get(turn) === last);
  const lead = (last?.blocks.length ?? 0) - (known?.blocks.length ?? 0);

  return lead > 0 || (lead === 0 && known === stored.turns.at(-1)) ? undefined : last;
}

/** The source's turns that a person has deleted from the stored copy, and the numbers that they left free. */
function deletedTurns(
  { session, edits }: StoredSession,
  unpaired: Turn[],
  lastKnown: Turn | undefined,
  isNumberedAlike: boolean,
) {
  const { turns, endedAt, movedAnchors = {} } = session;
  const numbers = new Set(turns.map(({ number }) => number));
  const freeNumbers: number[] = [];

  const highest = Math.min(edits.lastTurn ?? turns.at(-1)?.number ?? 0, 1e6);
  for (let number = 1; number <= highest; number++) {
    if (!numbers.has(number) && !movedAnchors[turnAnchor({ number })]) freeNumbers.push(number);
  }

  // Deleted turns come before new ones. Where the file does not say how far it reached, its times and order do.
  const earlier = unpaired.filter(({ number, at }) => number !== noteTurnNumber && !(at && endedAt && at > endedAt));
  const wasStored = ({ number, at }: Turn) =>
    number < (lastKnown?.number ?? 0) || Boolean(at && endedAt && at < endedAt);
  const deleted = earlier.filter(
    (turn, index) =>
      (isNumberedAlike ? freeNumbers.includes(turn.number) : index < freeNumbers.length) ||
      (edits.lastTurn === undefined && wasStored(turn)),
  );

  return { deleted: new Set(deleted), freeNumbers };
}

interface DetailsContext extends GrowOptions {
  /** The source has text that the stored turns lack. */
  withholds: boolean;
  mayHaveGrown: boolean;
  isBehind: boolean;
}

/** All but the turns. The source's facts are the newer, but a text that a person has changed stays. */
function growDetails(stored: Session, given: Session, condition: Condition, context: DetailsContext) {
  const { reread, withholds, mayHaveGrown, isBehind } = context;
  const [kept, source] = shareMarkers({ ...stored, turns: [] }, { ...given, turns: [] }, mayReturnUnder(context));
  const name = (key: 'author' | 'project') => kept[key] ?? source[key];

  const session: Session = {
    ...kept,
    ...(!isBehind && Object.fromEntries(Object.entries(source).filter(([, value]) => value !== null))),
    format: stored.format,
    author: name('author'),
    project: name('project'),
    startedAt: stored.startedAt ?? source.startedAt,
    zoneUnknown: (stored.startedAt ? stored : source).zoneUnknown,
    models: [...new Set([...kept.models, ...source.models])],
    ...((kept.continues ?? source.continues) && {
      continues: [...new Set([...(kept.continues ?? []), ...(source.continues ?? [])])],
    }),
    tags: { ...kept.tags, ...source.tags },
    turns: stored.turns,
  };
  if (reread) return { session, condition: 'intact' as const };

  const staysAsStored = (key: (typeof detailKeys)[number]) => {
    if (condition === 'edited') return true;
    if (countMarkers(kept[key]) > countMarkers(session[key]) && key !== 'title') return true;
    if (key !== 'title')
      return condition === 'unchecked' && !mayHaveGrown && Boolean(kept[key]) && addsWords(kept[key], session[key]);

    // A new title may quote what the stored turns no longer say.
    const isReserved = withholds || countMarkers(stored.turns) > countMarkers(given.turns);
    if (isReserved && addsWords([kept.title, stored.turns], { subject: session.title })) return true;
    return condition === 'unchecked' && !isQuoted(kept.title, stored);
  };

  const differing = detailKeys.filter((key) => JSON.stringify(kept[key]) !== JSON.stringify(session[key]));
  const staying = differing.filter(staysAsStored);
  return {
    session: { ...session, ...Object.fromEntries(staying.map((key) => [key, kept[key]])) },
    condition: staying.length > 0 ? condition : ('intact' as const),
  };
}

/** Whether a title was made from the session's own words or time, and so not written by a person. */
function isQuoted(title: string, session: Session): boolean {
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const wanted = wordsOf(title).slice(0, title.endsWith('…') ? -1 : undefined);
  const passages = passagesOf(session)
    .filter(({ role }) => role !== 'output' && role !== 'thinking')
    .take(40);

  return [
    session.id,
    session.startedAt?.replace('T', ' ').replace(/:\d\d\..*/, '') ?? '',
    ...passages.map(({ text }) => text),
  ].some((text) => {
    // Markup, such as a link's address, may stand between the words.
    let found = 0;
    for (const word of wordsOf(text.slice(0, 4000))) if (word === wanted[found]) found++;
    return found === wanted.length;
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
