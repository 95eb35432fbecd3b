import { crc32 } from 'node:zlib';
import { digestOf } from '../../cache/store.ts';
import { isObject } from '../../formats/json-lines.ts';
import { writeStored } from '../../formats/stored/write.ts';
import type { Session, Turn } from '../../model/session.ts';

// A stored file says how large each turn was when `add` wrote it, so that text which a person has since deleted is not
// taken for text that is new. Its checksums have only eight bits, too few to confirm a guess at the deleted words.

/** `unchecked` is for a file that does not say, as none did at version 1. */
export type Condition = 'intact' | 'edited' | 'unchecked';

export interface TurnCondition {
  condition: Condition;
  /** How many blocks its source had. Only those after them are new. */
  blocks: number;
}

export interface HandEdits {
  /** By number. A turn that is not listed is intact. */
  turns: Map<number, TurnCondition>;
  /** The title and the other texts outside the turns. */
  details: Condition;
  /** The highest number that a turn has had. Undefined where the file does not say. */
  lastTurn: number | undefined;
}

export interface StoredSession {
  session: Session;
  edits: HandEdits;
}

export const detailKeys = [
  'title',
  'branch',
  'cwd',
  'repositoryUrl',
  'pullRequestUrls',
  'command',
  'stdin',
  'tags',
] as const;

/** A session as no person has touched it. */
export function unedited(session: Session): StoredSession {
  return { session, edits: { turns: new Map(), details: 'intact', lastTurn: session.turns.at(-1)?.number ?? 0 } };
}

function* textsIn(value: unknown): Generator<string> {
  if (typeof value === 'string') yield value;
  else if (isObject(value) || Array.isArray(value)) for (const item of Object.values(value)) yield* textsIn(item);
}

/** Blocks, characters and a checksum. The time is left out, as another program may respell it. */
function sizeOf({ prompt, notice, blocks }: Turn): string {
  const texts = [...textsIn([prompt, notice, blocks])];
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  return `${blocks.length}/${length}/${texts.reduce((sum, text) => (sum + crc32(text)) % 256, 0)}`;
}

function detailsCheckOf({ tags, ...session }: Session): string {
  const details = detailKeys.map((key) => (key === 'tags' ? Object.entries(tags).sort() : session[key]));
  return digestOf(JSON.stringify(details)).slice(0, 2);
}

/** Compares a session with what its file's text says of it. */
export function findHandEdits(session: Session, text: string): HandEdits {
  const file: { detailsCheck?: unknown; lastTurn?: unknown; turns: { size?: unknown }[] } = JSON.parse(text);
  const conditionOf = (said: unknown, actual: string): Condition =>
    said === undefined ? 'unchecked' : said === actual ? 'intact' : 'edited';

  const turns = new Map<number, TurnCondition>();
  for (const [index, turn] of session.turns.entries()) {
    const size = file.turns[index]?.size;
    const condition = conditionOf(size, sizeOf(turn));
    if (condition !== 'intact')
      turns.set(turn.number, { condition, blocks: parseInt(String(size)) || turn.blocks.length });
  }

  const lastTurn = typeof file.lastTurn === 'number' ? file.lastTurn : undefined;
  return { turns, details: conditionOf(file.detailsCheck, detailsCheckOf(session)), lastTurn };
}

/** The text of a stored file, from which `findHandEdits` gives these edits again. */
export function serializeStored({ session, edits }: StoredSession): string {
  const turns = session.turns.map((turn) => {
    const { condition, blocks } = edits.turns.get(turn.number) ?? { condition: 'intact' };
    return condition === 'unchecked'
      ? turn
      : { ...turn, size: condition === 'intact' ? sizeOf(turn) : `${blocks}/edited` };
  });

  const detailsCheck = { intact: detailsCheckOf(session), edited: 'edited', unchecked: undefined }[edits.details];
  const file = { ...session, turns, detailsCheck, lastTurn: edits.lastTurn };
  return writeStored(file);
}
