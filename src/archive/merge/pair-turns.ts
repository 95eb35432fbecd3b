import type { Block, Session, Turn } from '../../model/session.ts';

const promptOf = (turn: Turn) => turn.prompt?.text.replace(/\s+/g, ' ').trim() ?? '';
const firstReplyOf = (blocks: Block[]) => blocks.find((block) => block.type === 'text')?.text ?? '';
const openingOf = (text: string) => text.replace(/\s+/g, '').slice(0, 40);

/** For each stored turn, the same turn in the source, wherever a rewind or a lost opening has moved it. */
export function pairTurns(stored: Session, source: Session): Map<Turn, Turn> {
  const partners = new Map<Turn, Turn>();
  const free = new Set(source.turns);

  const isRetry = (a: Turn, b: Turn) => stored.format === source.format && isAnsweredOtherwise(a, b);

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

/** One prompt, sent again and answered otherwise, is a turn of its own. */
function isAnsweredOtherwise(a: Turn, b: Turn): boolean {
  if (a.at || b.at) return a.at !== b.at && !startAlike(firstReplyOf(a.blocks), firstReplyOf(b.blocks));

  // With no time to go by, replies count only where both have one, since a cut-off block of any kind reads as text.
  const index = a.blocks.findIndex(({ type }, index) => type === 'text' && b.blocks[index]?.type === 'text');
  const [first = '', second = ''] = [a, b].map(({ blocks }) => openingOf(firstReplyOf(blocks.slice(index))));
  return index !== -1 && !startAlike(first, second);
}

/** As do two copies of a text, one of them cut off mid-write, misread or redacted by other rules. */
function startAlike(a: string, b: string): boolean {
  const [first = '', second = ''] = [a, b].map((text) => text.split(/\[REDACTED|\ufffd/, 1)[0]);
  return first.startsWith(second) || second.startsWith(first);
}
