import { noteTurnNumber } from '../../formats/turns.ts';
import type { Block, Session, Turn } from '../../model/session.ts';
import { isPreciseTime } from '../withhold/turns.ts';
import type { StoredSession } from './hand-edits.ts';

export const promptOf = ({ prompt, notice }: Turn) => (prompt ?? notice)?.text.replace(/\s+/g, ' ').trim() ?? '';
export const firstReplyOf = (blocks: Block[]) => blocks.find((block) => block.type === 'text')?.text ?? '';
const openingOf = (text: string) => text.replace(/\s+/g, '').slice(0, 40);

/** For each stored turn, the same turn in the source, wherever a rewind or a lost opening has moved it. */
export function pairTurns({ session: stored, edits }: StoredSession, source: Session): Map<Turn, Turn> {
  const partners = new Map<Turn, Turn>();
  const free = new Set(source.turns);

  function pairBy(keyOf: (turn: Turn) => string, isSame: (turn: Turn, partner: Turn) => boolean) {
    const waiting = Map.groupBy([...free].reverse(), keyOf);

    for (const turn of stored.turns) {
      const candidates = waiting.get(keyOf(turn)) ?? [];
      const partner = candidates.at(-1);
      if (!partner || partners.has(turn) || !isSame(turn, partner)) continue;

      partners.set(turn, partner);
      free.delete(partner);
      candidates.pop();
    }
  }

  function opensAlike(turn: Turn, partner: Turn): boolean {
    const isRetry = stored.format === source.format && isAnsweredOtherwise(turn, partner);
    if (isRetry || turn.hidden || partner.hidden || !turn.prompt !== !partner.prompt) return false;
    return startAlike(promptOf(turn), promptOf(partner));
  }

  // Words tell nothing of a turn that was hidden, edited by hand or stored by an earlier reader.
  function mayHaveChanged(turn: Turn, partner: Turn): boolean {
    const condition = edits.turns.get(turn.number)?.condition;
    if (turn.hidden || partner.hidden || condition === 'edited') return true;
    if (condition !== 'unchecked') return isPreciseTime(turn.at) && turn.at === partner.at;
    return Boolean(turn.at) || startAlike(promptOf(turn), promptOf(partner)) || !isAnsweredOtherwise(turn, partner);
  }

  const timeOf = ({ at }: Turn) => String(at?.slice(0, 19));
  const numberOf = ({ number }: Turn) => String(number);

  pairBy(numberOf, ({ number }) => number === noteTurnNumber);
  pairBy((turn) => `${turn.at} ${promptOf(turn)}`, opensAlike);
  pairBy(
    (turn) => `${turn.number} ${turn.at}`,
    (turn, partner) => Boolean(turn.at) && mayHaveChanged(turn, partner),
  );
  pairBy(promptOf, opensAlike);
  pairBy(numberOf, opensAlike);
  pairBy(timeOf, (turn, partner) => Boolean(turn.at) && mayHaveChanged(turn, partner));
  pairBy(numberOf, (turn, partner) => !(turn.at && partner.at) && mayHaveChanged(turn, partner));
  return partners;
}

/** One prompt, sent again and answered otherwise, is a turn of its own. */
function isAnsweredOtherwise(a: Turn, b: Turn): boolean {
  if (a.at || b.at) return a.at !== b.at && !startAlike(firstReplyOf(a.blocks), firstReplyOf(b.blocks));

  // With no time to go by, replies count only where both have one, since a cut-off block of any kind reads as text.
  const index = a.blocks.findIndex(({ type }, index) => type === 'text' && b.blocks[index]?.type === 'text');
  const [first = '', second = ''] = [a, b].map(({ blocks }) => openingOf(firstReplyOf(blocks.slice(index))));
  return index !== -1 && !startAlike(first, second);
}

/** As do two copies of a text, one of them cut off mid-write, misread or redacted by other rules. */
export function startAlike(a: string, b: string): boolean {
  const [first = '', second = ''] = [a, b].map((text) => text.split(/\[REDACTED|\ufffd/, 1)[0]);
  return first.startsWith(second) || second.startsWith(first);
}
