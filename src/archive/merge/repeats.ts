import { usageOfTurns } from '../../formats/native/usage.ts';
import type { Session, Turn } from '../../model/session.ts';
import { turnAnchor } from '../../model/walk.ts';
import { titleOf } from '../titles.ts';
import { isPreciseTime } from '../withhold/turns.ts';
import type { HandEdits } from './hand-edits.ts';
import { firstReplyOf, promptOf, startAlike } from './pair-turns.ts';

// A resumed or forked log opens with a copy of earlier turns. A reader leaves them out where it is given both logs. Here
// they are left out where the original is only stored.

/** Two agents may be given one prompt in the same second, so the reply must agree too. */
function isCopy(turn: Turn, original: Turn): boolean {
  if (turn.hidden && original.hidden) return true;
  const [reply, originalReply] = [firstReplyOf(turn.blocks), firstReplyOf(original.blocks)];
  const isSameReply = !reply === !originalReply && startAlike(reply, originalReply);
  return (
    isSameReply &&
    turn.blocks.length <= original.blocks.length &&
    startAlike(promptOf(turn), promptOf(original)) &&
    !turn.prompt === !original.prompt
  );
}

/** Whether a person deleted the turn of this number and time from a stored file. */
function wasDeleted(turn: Turn, { turns, movedAnchors = {}, startedAt, endedAt }: Session, lastTurn = 0): boolean {
  const { number, at = '' } = turn;
  const isMissing =
    number <= lastTurn && !movedAnchors[turnAnchor(turn)] && !turns.some((own) => own.number === number);
  return isMissing && startedAt !== null && endedAt !== null && startedAt <= at && at <= endedAt;
}

/** Of two sessions with the same opening, the original is the one that the other names, or else that ended first. */
function comesFirst(original: Session, copy: Session): boolean {
  if (original.continues?.includes(copy.id)) return false;
  if (copy.continues?.includes(original.id)) return true;

  const rank = ({ startedAt, endedAt, turns }: Session) =>
    `${startedAt} ${endedAt} ${String(turns.length).padStart(9)}`;
  return rank(original) < rank(copy);
}

/**
 * The session without the opening turns that `original` has too. Their anchors lead there. Where a person has edited
 * those turns, that session is the original, as the other would bring the deleted text back.
 */
export function withoutRepeats(session: Session, original: Session, edits?: HandEdits): Session {
  if (session.format === 'csm' || original.format !== session.format) return session;

  const byTime = Map.groupBy(original.turns, ({ at }) => at);
  const moves: [string, string][] = [];
  const copied = new Set<Turn>();
  const isEdited = ({ number }: Turn) => edits?.turns.get(number)?.condition === 'edited';
  let deleted = 0;

  // Where a person has changed the words, the time must do. A whole second counts only if a second turn's agrees too.
  const sharesTimes = session.turns.filter(({ at }) => at && byTime.has(at)).length > 1;

  for (const turn of session.turns) {
    const isOriginal = (other: Turn) =>
      isCopy(turn, other) || (isEdited(other) && (sharesTimes || isPreciseTime(turn.at)));
    const known = turn.at ? byTime.get(turn.at)?.find((other) => !copied.has(other) && isOriginal(other)) : undefined;

    if (known) copied.add(known);
    else if (wasDeleted(turn, original, edits?.lastTurn)) deleted += 1;
    else break;

    moves.push([turnAnchor(turn), `${original.id}#${turnAnchor(known ?? turn)}`]);
  }
  if (deleted === 0 && !copied.values().some(isEdited) && !comesFirst(original, session)) return session;
  if (![...copied].some(({ blocks }) => blocks.some(({ type }) => type === 'text' || type === 'tool'))) return session;

  const turns = session.turns.slice(moves.length);
  const isTitleDerived = session.title === titleOf({ ...session, title: '' });

  return {
    ...session,
    ...(session.turns.some(({ usage }) => usage) && {
      usage: undefined,
      usageByModel: undefined,
      ...usageOfTurns(turns),
    }),
    ...(isTitleDerived && turns.length > 0 && { title: titleOf({ ...session, turns, title: '' }) }),
    startedAt: turns[0]?.at ?? session.startedAt,
    continues: [...new Set([...(session.continues ?? []), original.id])],
    movedAnchors: { ...session.movedAnchors, ...Object.fromEntries(moves) },
    turns,
  };
}
