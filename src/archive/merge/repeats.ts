import { usageOfTurns } from '../../formats/native/usage.ts';
import type { Session, Turn } from '../../model/session.ts';
import { turnAnchor } from '../../model/walk.ts';
import { titleOf } from '../titles.ts';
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

/** Of two sessions with the same opening, the original is the one that the other names, or else that ended first. */
function comesFirst(original: Session, copy: Session): boolean {
  if (original.continues?.includes(copy.id)) return false;
  if (copy.continues?.includes(original.id)) return true;

  const rank = ({ startedAt, endedAt, turns }: Session) =>
    `${startedAt} ${endedAt} ${String(turns.length).padStart(9)}`;
  return rank(original) < rank(copy);
}

/** The session without the opening turns that `original` has too. Their anchors lead there. */
export function withoutRepeats(session: Session, original: Session): Session {
  if (session.format === 'csm' || original.format !== session.format || !comesFirst(original, session)) return session;

  const byTime = Map.groupBy(original.turns, ({ at }) => at);
  const moves: [string, string][] = [];
  const copied = new Set<Turn>();

  for (const turn of session.turns) {
    const known = turn.at && byTime.get(turn.at)?.find((other) => !copied.has(other) && isCopy(turn, other));
    if (!known) break;

    copied.add(known);
    moves.push([turnAnchor(turn), `${original.id}#${turnAnchor(known)}`]);
  }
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
