import { fullestFirst } from '../../formats/fullest.ts';
import { noteTurnNumber } from '../../formats/turns.ts';
import type { Session, Turn } from '../../model/session.ts';
import { areAligned, fuller, growBlocks } from './grow-blocks.ts';
import { pairTurns } from './pair-turns.ts';

export interface Grown {
  session: Session;
  /** The stored turns whose blocks keep their order, though the source now lays them out differently. */
  keptTurns: number[];
}

const isNote = ({ number }: Turn) => number === noteTurnNumber;
const withoutNote = (session: Session) => ({ ...session, turns: session.turns.filter((turn) => !isNote(turn)) });

/** What a stored session becomes when its source is read again. Nothing stored is lost, and no anchor moves. */
export function grow(stored: Session, source: Session): Grown {
  const note = source.turns.find(isNote) ?? stored.turns.find(isNote);
  const { session, keptTurns } = growConversation(withoutNote(stored), withoutNote(source));
  return { session: note ? { ...session, turns: [note, ...session.turns] } : session, keptTurns };
}

function growConversation(stored: Session, source: Session): Grown {
  const isSameFormat = stored.format === source.format;
  const isBehind = (source.endedAt ?? '') <= (stored.endedAt ?? '') && fullestFirst(stored, source) < 0;

  const partners = pairTurns(stored, source);
  const doubtful = isBehind ? cutOffTurn(stored, source, partners) : undefined;
  const keptTurns: number[] = [];

  const turns = stored.turns.map((turn) => {
    const partner = partners.get(turn);
    if (!partner || partner === doubtful) return turn;

    if (!areAligned(turn.blocks, partner.blocks)) {
      keptTurns.push(turn.number);
      // Another format spells the same blocks differently, so they would all be added again.
      if (!isSameFormat) return turn;
    }

    const blocks = growBlocks(turn.blocks, partner.blocks);
    return { ...partner, ...turn, prompt: fuller(turn.prompt, partner.prompt), blocks };
  });

  // Another format may spell an old prompt differently, so there only what follows the known turns counts as new.
  const paired = new Set(partners.values());
  const start = isSameFormat ? 0 : source.turns.findLastIndex((turn) => paired.has(turn)) + 1;
  for (const turn of source.turns.slice(start)) {
    if (!paired.has(turn) && turn !== doubtful) turns.push({ ...turn, number: (turns.at(-1)?.number ?? 0) + 1 });
  }

  return { session: { ...(isBehind ? stored : newerFacts(stored, source)), turns }, keptTurns };
}

/** The end of a shorter copy may be cut off mid-write, and so misread, unless it goes past what is stored. */
function cutOffTurn(stored: Session, source: Session, partners: Map<Turn, Turn>): Turn | undefined {
  const last = source.turns.at(-1);
  const known = stored.turns.find((turn) => partners.get(turn) === last);
  const lead = (last?.blocks.length ?? 0) - (known?.blocks.length ?? 0);

  return lead > 0 || (lead === 0 && known === stored.turns.at(-1)) ? undefined : last;
}

function newerFacts(stored: Session, source: Session): Session {
  return {
    ...stored,
    ...Object.fromEntries(Object.entries(source).filter(([, value]) => value !== null)),
    format: stored.format,
    author: stored.author ?? source.author,
    project: stored.project ?? source.project,
    startedAt: stored.startedAt ?? source.startedAt,
    zoneUnknown: (stored.startedAt ? stored : source).zoneUnknown,
    models: [...new Set([...stored.models, ...source.models])],
    tags: { ...stored.tags, ...source.tags },
  };
}
