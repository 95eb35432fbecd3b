import { mostCompleteFirst } from '../../formats/completeness.ts';
import { parseStored } from '../sources/stored-files.ts';
import { grow, withSameHides } from './grow.ts';
import { serializeStored, type StoredSession } from './hand-edits.ts';
import { pairTurns } from './pair-turns.ts';

const editCount = ({ session, edits }: StoredSession) =>
  [edits.details, ...edits.turns.values().map(({ condition }) => condition)].filter((state) => state === 'edited')
    .length + Number((edits.lastTurn ?? 0) > session.turns.length + Object.keys(session.movedAnchors ?? {}).length);

/**
 * Joins two versions of one stored file, as after a session grew on two machines. The result has every turn of either,
 * and nothing that either had removed. The order of the two does not matter. Undefined if one cannot be read.
 */
export function mergeStoredFiles(oneText: string, otherText: string): string | undefined {
  const [one, other] = [oneText, otherText].sort().map((text) => parseStored({ path: 'session.json', text }));
  if (!one || !other || 'message' in one || 'message' in other || one.session.id !== other.session.id) return undefined;

  // The base keeps its anchors. It is the version that was edited by hand, so that its edits hold, or else the more
  // complete one.
  const isOneBase = (editCount(other) - editCount(one) || mostCompleteFirst(one.session, other.session)) <= 0;
  const [base, addition] = isOneBase ? [one, other] : [other, one];

  const session = withSameHides(base.session, addition);
  const edits = { ...base.edits, turns: new Map(base.edits.turns) };
  const partners = pairTurns(addition, session);

  const edited = new Map(
    [...partners].flatMap(([turn, partner]) => {
      const edit = addition.edits.turns.get(turn.number);
      if (edit?.condition !== 'edited' || edits.turns.get(partner.number)?.condition === 'edited') return [];
      edits.turns.set(partner.number, edit);
      return [[partner, { ...turn, number: partner.number }]];
    }),
  );

  const turns = session.turns.map((turn) => edited.get(turn) ?? turn);
  return serializeStored(grow({ session: { ...session, turns }, edits }, addition.session, { isWhole: true }));
}
