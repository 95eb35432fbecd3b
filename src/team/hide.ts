import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import type { Archive, Site } from '../archive/archive.ts';
import { rewriteLogs } from '../archive/records/annotations.ts';
import { readRetractionFiles, type Retraction, retractionFiles } from '../archive/records/retractions.ts';
import { findStoredFiles, readStoredFiles } from '../archive/sources/stored-files.ts';
import { applyRetractions, applyRules, createRules } from '../archive/withhold/rules.ts';
import { describeText, hiddenMarker, hideText, textHider } from '../archive/withhold/text.ts';
import { describeTurn, findHiddenTurns } from '../archive/withhold/turns.ts';
import type { FileChanges } from '../cache/files.ts';
import { withCache } from '../cache/folder.ts';
import { realPath } from '../cache/paths.ts';
import { UserError } from '../model/errors.ts';
import type { Session } from '../model/session.ts';
import { purgeCache, rewriteStored, writeContent } from './content.ts';

/** A part of a session. */
export interface HideRequest {
  texts?: string[];
  /** Picks turns by their number. */
  turns?: (number: number) => boolean;
}

export interface HideResult {
  /** The numbers of the turns that were hidden. */
  turns: number[];
  changes: FileChanges;
  /** The files that still hold the part, and that `add` did not store. */
  transcripts: string[];
  /** Stored files whose folder's name holds a text. */
  revealingPaths: string[];
  /** Other sessions that hold a text too. */
  otherSessions: string[];
}

/** Takes turns or texts out of a session, for every colleague and every source. */
export function hidePart(
  { options, archive }: Site,
  id: string,
  { texts = [], turns: isChosen }: HideRequest,
): Promise<HideResult> {
  return withCache(options.cache, async () => {
    const session = archive.load(id);
    const turns = session.turns.filter(({ number }) => isChosen?.(number));
    if (isChosen && turns.length === 0)
      throw new UserError(`${id} has no such turn. Its last is ${session.turns.at(-1)?.number}.`);

    const added = [
      ...turns.flatMap((turn) => (turn.hidden ? [] : describeTurn(session, turn))),
      ...textRecords(session, texts),
    ];
    const earlier = readRetractionFiles(options.root);
    const rules = createRules({ ...options, root: realPath(options.root) }, [...earlier.values(), ...added]);
    const storedFiles = findStoredFiles(options);
    const hide = textHider(texts);

    // Among these may be a resumed copy that was stored whole, and so repeats the part.
    const others = archive.summaries().flatMap((other) => (other.id === id ? [] : other.id));
    const holdingText = new Set(sessionsHolding(archive, texts));
    const holdsTurn = (other: Session) =>
      added.some((record) => record.kind === 'turn' && findHiddenTurns(other, record.turn, false).length > 0);
    const copies = others
      .filter((other) => holdingText.has(other) || (turns.length > 0 && holdsTurn(archive.load(other))))
      .flatMap((other) => storedFiles.get(other) ?? []);

    const [damaged] = readStoredFiles(storedFiles.get(id)).problems;
    if (damaged) throw new UserError(`${damaged.path}: ${damaged.message}`);

    const undone = [...earlier].filter(([, record]) => record.id === id && record.kind === 'undo');
    const changes: FileChanges = new Map([
      ...retractionFiles(options.root, added),
      ...undone.map(([path]) => [path, null] as const),
      ...rewriteStored(storedFiles.get(id), (copy) => hideText(applyRules(copy, rules).session, texts)),
      ...rewriteStored(copies, (copy) => applyRetractions(copy, rules)),
      ...(texts.length > 0 ? rewriteLogs(options.root, [id], hide) : []),
    ]);

    const paths = (storedFiles.get(id) ?? []).map(({ path }) => path);
    const transcripts = archive.pathsOf(id).filter((path) => !paths.includes(path) && existsSync(path));
    const isRevealing = (path: string) => texts.length > 0 && hide(path) !== path;

    writeContent(options, changes);
    const refreshed = await purgeCache(options);

    return {
      turns: turns.map(({ number }) => number),
      changes,
      transcripts,
      revealingPaths: paths.filter((path) => isRevealing(relative(realPath(options.root), path))),
      otherSessions: sessionsHolding(refreshed, texts).filter((other) => other !== id),
    };
  });
}

function sessionsHolding(archive: Archive, texts: string[]): string[] {
  const spellings = texts.map((text) => JSON.stringify(text).slice(1, -1));
  const holdsOne = (id: string) => spellings.some((spelling) => archive.bytes(id).includes(spelling));
  return archive.summaries().flatMap(({ id }) => (holdsOne(id) ? id : []));
}

function textRecords(session: Session, texts: string[]): Retraction[] {
  return texts.map((text, index) => {
    if (text.includes(hiddenMarker)) throw new UserError(`Hide the text on each side of ${hiddenMarker} by itself.`);

    const record = describeText(session, text);
    if (record) return record;

    // The message does not quote the text, which may end up in a log.
    const which = texts.length > 1 ? `text ${index + 1}` : 'that text';
    throw new UserError(
      `${session.id} does not hold ${which}, so nothing was hidden. \`threadpress search\` shows a text as it is stored.`,
    );
  });
}

/** Undoes the hides that `request` picks, or all of a session's. Their text returns with the next `add`. */
export function undoHides({ options }: Site, id: string, { texts, turns }: HideRequest): Promise<void> {
  // A record does not hold its text, so a text picks those of its length.
  const isChosen = (record: Retraction) => {
    if (record.kind === 'turn') return turns ? turns(record.turn.number) : !texts;
    if (record.kind !== 'text') return false;
    return texts ? texts.some((text) => record.places.some(({ length }) => length === text.length)) : !turns;
  };

  return withCache(options.cache, async () => {
    const files = [...readRetractionFiles(options.root)].filter(([, record]) => record.id === id && isChosen(record));
    if (files.length === 0) throw new UserError(`${id} has no such hidden part.`);
    if (texts && files.filter(([, { kind }]) => kind === 'text').length > texts.length) {
      throw new UserError(
        'Several hidden texts have that length. Undo all the hides, add the session, and hide the others again.',
      );
    }

    const undo = retractionFiles(options.root, [{ id, kind: 'undo' }]);
    writeContent(options, new Map([...undo, ...files.map(([path]) => [path, null] as const)]));
  });
}
