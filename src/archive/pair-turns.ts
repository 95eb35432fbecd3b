import type { Session, Turn } from '../model/session.ts';

const promptOf = (turn: Turn) => turn.prompt?.text.replace(/\s+/g, ' ').trim() ?? '';
const firstReplyOf = (turn: Turn) => turn.blocks.find((block) => block.type === 'text')?.text ?? '';

/** For each stored turn, the same turn in the source, wherever a rewind or a lost opening has moved it. */
export function pairTurns(stored: Session, source: Session): Map<Turn, Turn> {
  const partners = new Map<Turn, Turn>();
  const free = new Set(source.turns);

  // One prompt, sent at another time and answered otherwise, is a turn of its own.
  const isRetry = (a: Turn, b: Turn) =>
    stored.format === source.format && a.at !== b.at && !startAlike(firstReplyOf(a), firstReplyOf(b));

  function pairBy(keyOf: (turn: Turn) => string) {
    const waiting = Map.groupBy([...free].reverse(), keyOf);

    for (const turn of stored.turns) {
      const candidates = waiting.get(keyOf(turn)) ?? [];
      const partner = candidates.at(-1);
      if (!partner || partners.has(turn) || isRetry(turn, partner)) continue;
      if (!turn.prompt !== !partner.prompt || !startAlike(promptOf(turn), promptOf(partner))) continue;

      partners.set(turn, partner);
      free.delete(partner);
      candidates.pop();
    }
  }

  pairBy((turn) => `${turn.at} ${promptOf(turn)}`);
  pairBy(promptOf);
  pairBy((turn) => String(turn.number));
  return partners;
}

/** As do two copies of a text, one of them cut off mid-write or redacted by other rules. */
function startAlike(a: string, b: string): boolean {
  const [first = '', second = ''] = [a, b].map((text) => text.split('[REDACTED', 1)[0]);
  return first.startsWith(second) || second.startsWith(first);
}
