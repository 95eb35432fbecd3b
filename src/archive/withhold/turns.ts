import { digestOf } from '../../cache/store.ts';
import { usageOfTurns } from '../../formats/native/usage.ts';
import { passagesOf } from '../../model/passages.ts';
import type { Block, Session, Turn } from '../../model/session.ts';
import { walkSession } from '../../model/walk.ts';
import { withoutLearnedDetails } from '../omit.ts';
import type { HiddenTurn, Retraction } from '../records/retractions.ts';
import { leadingPrompt, titleOf } from '../titles.ts';

// A retracted or hidden turn may come again in a resumed log, under another id, or in another format. A record knows it
// there by fingerprints, which hold none of its words.

const fingerprintOf = (...parts: unknown[]) => digestOf(JSON.stringify(parts)).slice(0, 12);

/** The first letters and digits, which formats and editors agree on. */
const openingOf = (text = '') =>
  text
    .slice(0, 1000)
    .replace(/[^\p{L}\p{N}]+/gu, '')
    .slice(0, 200);
const firstReplyOf = ({ blocks }: Turn) => openingOf(blocks.find((block) => block.type === 'text')?.text);

/** Text that is short enough to be guessed counts only by its length and eight bits, which cannot confirm a guess. */
const shortText = 60;
const blurred = (text: string) => (text.length < shortText ? [text.length, digestOf(text).slice(0, 2)] : text);

/** A time to the millisecond all but names a turn. */
export const isPreciseTime = (at = '') => /\.(?!000)\d{3}/.test(at);

function turnFingerprints(turn: Turn, { startedAt, format }: Session): string[] {
  const prompt = openingOf(turn.prompt?.text);
  const words = prompt + firstReplyOf(turn);
  // A one-shot command is never resumed, and running it again may well give the same words.
  if (!words || format === 'csm') return [];

  const place = turn.at?.slice(0, 19) ?? [turn.number, words.length < shortText && startedAt];
  const fingerprints = [fingerprintOf(place, blurred(words))];

  // This one holds for a turn that has since been answered, or redacted otherwise.
  if (isPreciseTime(turn.at)) fingerprints.push(fingerprintOf(turn.at, /\p{L}/u.exec(prompt)?.[0]));
  return fingerprints;
}

/** An early SpecStory file takes its id from its first prompt. It is still the same session if that is edited. */
function identityFingerprint(session: Session): string | undefined {
  const first = session.turns.find(({ prompt }) => prompt);
  const reply = first && firstReplyOf(first);
  const hasDerivedId = session.format === 'specstory' && /^[0-9a-f]{16}$/.test(session.id);
  return hasDerivedId && reply ? fingerprintOf('session', session.startedAt, blurred(reply)) : undefined;
}

/** A subagent may have a log of its own, and its own subagents name only that as their parent. */
function subagentFingerprints(session: Session): string[] {
  const calls = [...walkSession(session)].flatMap(({ block }) =>
    block.type === 'tool' && block.kind === 'task' ? block : [],
  );
  const ids = calls.flatMap(
    ({ input, output }) => JSON.stringify([input, output]).match(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g) ?? [],
  );
  return ids.map((id) => fingerprintOf('subagent', id));
}

/** All that a session is known by. */
export function sessionFingerprints(session: Session): string[] {
  const turns = session.turns.flatMap((turn) => turnFingerprints(turn, session));
  return [...new Set([identityFingerprint(session) ?? [], turns, subagentFingerprints(session)].flat())];
}

export function isRetractedSubagent(id: string, retracted: Set<string>): boolean {
  return retracted.has(fingerprintOf('subagent', id));
}

/** The session without the turns that it repeats of a retracted one. It may be left with none. */
export function withoutRetractedTurns(session: Session, retracted: Set<string>): Session {
  if (retracted.size === 0) return session;
  if (retracted.has(identityFingerprint(session) ?? '')) return { ...session, turns: [] };

  // A copy repeats its original from the start, so whatever comes before a known turn is a repeat too.
  const isRetracted = (turn: Turn) => turnFingerprints(turn, session).some((known) => retracted.has(known));
  const last = session.turns.findLastIndex(isRetracted);
  if (last === -1) return session;

  const turns = session.turns.slice(last + 1);
  return withoutRetelling(withoutLearnedDetails({ ...session, ...usageOfTurns(turns), turns }, session.turns));
}

/** For a session that follows on from a withheld one, which its title and compaction summaries would retell. */
export function withoutRetelling(session: Session): Session {
  const turns = session.turns.map(withoutSummaries);
  return { ...session, turns, title: titleOf({ ...session, turns, title: '' }) };
}

function withoutSummaries(turn: Turn): Turn {
  const emptied = <Part extends Block>(block: Part): Part =>
    block.type === 'notice' && block.kind === 'compaction' ? { ...block, text: '' } : block;
  return { ...turn, ...(turn.notice && { notice: emptied(turn.notice) }), blocks: turn.blocks.map(emptied) };
}

export const secondOf = (at: string) => at.slice(0, 19);
export const isSameSecond = (a?: string, b?: string) =>
  a !== undefined && b !== undefined && secondOf(a) === secondOf(b);

const wordsFingerprint = (turn: Turn) => fingerprintOf(blurred(openingOf(turn.prompt?.text) + firstReplyOf(turn)));

/** The record of a turn that is to be hidden. */
export function describeTurn(session: Session, turn: Turn): Retraction {
  const { id, format } = session;
  const { number, at } = turn;
  const fingerprints = turnFingerprints(turn, session);
  return { id, kind: 'turn', turn: { number, at, format, words: wordsFingerprint(turn), fingerprints } };
}

/** The turns that a hide names. In another session than its own, only a fingerprint counts. */
export function findHiddenTurns(session: Session, hidden: HiddenTurn, isOwn: boolean): Turn[] {
  const isTimely = ({ at }: Turn) => !at || !hidden.at || isSameSecond(at, hidden.at);
  const candidates = session.turns.filter(isTimely);
  const known = candidates.filter((turn) =>
    turnFingerprints(turn, session).some((print) => hidden.fingerprints.includes(print)),
  );
  if (!isOwn) return known;

  const hasNumber = ({ number }: Turn) => number === hidden.number;
  const hasWords = (turn: Turn) => hidden.fingerprints.length > 0 && wordsFingerprint(turn) === hidden.words;
  // Formats may disagree on the time, and hiding too much is the lesser harm.
  const atAnyTime = hidden.format === session.format ? [] : session.turns;

  const choices = [
    known.filter(hasNumber),
    known,
    candidates.filter((turn) => hasNumber(turn) && (turn.hidden || hasWords(turn))),
    candidates.filter(hasWords),
    candidates.filter(hasNumber),
    candidates.filter(({ at }) => isSameSecond(at, hidden.at)),
    atAnyTime.filter(hasWords),
    atAnyTime.filter(hasNumber),
  ];
  return choices.find((turns) => turns.length > 0) ?? [];
}

/** Each hidden turn keeps its number and time. What would retell it goes too. */
export function hideTurns(session: Session, hidden: Turn[]): Session {
  const first = session.turns.findIndex((turn) => hidden.includes(turn));
  if (first === -1) return session;

  const turns = session.turns.map((turn, index): Turn => {
    const { number, at, usage } = turn;
    if (hidden.includes(turn))
      return { number, ...(at && { at }), hidden: true, ...(usage && { usage }), prompt: null, blocks: [] };
    return index > first ? withoutSummaries(turn) : turn;
  });

  const { command, stdin, ...rest } = withoutLearnedDetails({ ...session, turns }, session.turns);
  const leading = leadingPrompt(session);
  const title = openingOf(session.title).slice(0, 20).toLowerCase();
  const isTitleHidden =
    hidden.some(({ prompt }) => prompt === leading) ||
    session.title === titleOf({ ...session, title: '' }) ||
    passagesOf({ turns: hidden }).some(({ text }) =>
      text
        .replace(/[^\p{L}\p{N}]+/gu, '')
        .toLowerCase()
        .includes(title),
    );

  return { ...rest, ...(isTitleHidden && { title: titleOf({ ...rest, title: '' }) }) };
}
