import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import type { Site } from '../archive/archive.ts';
import { rewriteLogs } from '../archive/records/annotations.ts';
import { readRetractionFiles, type Retraction, retractionFiles } from '../archive/records/retractions.ts';
import { findStoredFiles, readStoredFiles } from '../archive/sources/stored-files.ts';
import { applyRules, createRules } from '../archive/withhold/rules.ts';
import { describeText, hideText, textHider } from '../archive/withhold/text.ts';
import { findHiddenTurns, turnFingerprints } from '../archive/withhold/turns.ts';
import type { FileChanges } from '../cache/files.ts';
import { withCache } from '../cache/folder.ts';
import { realPath } from '../cache/paths.ts';
import { UserError } from '../model/errors.ts';
import type { Session, Turn } from '../model/session.ts';
import { purgeCache, readRules, rewriteStored, writeContent } from './content.ts';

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

    const added = [...turnRecords(session, turns), ...textRecords(session, texts)];
    const rules = readRules(options);
    const newRules = createRules(rules, [...rules.retractions, ...added]);
    const storedFiles = findStoredFiles(options);

    // A resumed copy that was stored whole repeats the hidden turns.
    const others = archive.summaries().flatMap((summary) => (summary.id === id ? [] : summary.id));
    const hide = textHider(texts);
    const otherSessions: string[] = [];
    const copies: FileChanges = new Map();

    for (const other of others) {
      const loaded = archive.load(other);
      const holdsText =
        texts.length > 0 &&
        describeText(
          loaded,
          texts.find((text) => archive.bytes(other).includes(JSON.stringify(text).slice(1, -1))) ?? '',
        );
      const holdsTurn = added.some(
        (record) => record.kind === 'turn' && findHiddenTurns(loaded, record.turn, false).length > 0,
      );
      if (holdsText) otherSessions.push(other);
      if (!holdsText && !holdsTurn) continue;

      for (const change of rewriteStored(storedFiles.get(other), (copy) => applyRules(copy, newRules).session))
        copies.set(...change);
    }

    const [damaged] = readStoredFiles(storedFiles.get(id)).problems;
    if (damaged) throw new UserError(`${damaged.path}: ${damaged.message}`);

    const undone = [...readRetractionFiles(options.root)].filter(
      ([, record]) => record.id === id && record.kind === 'undo',
    );
    const changes: FileChanges = new Map([
      ...retractionFiles(options.root, added),
      ...undone.map(([path]) => [path, null] as const),
      ...rewriteStored(storedFiles.get(id), (copy) => hideText(applyRules(copy, newRules).session, texts)),
      ...copies,
      ...(texts.length > 0 ? rewriteLogs(options.root, [id], hide) : []),
    ]);

    const paths = (storedFiles.get(id) ?? []).map(({ path }) => path);
    const transcripts = archive.pathsOf(id).filter((path) => !paths.includes(path) && existsSync(path));
    const isRevealing = (path: string) => texts.length > 0 && hide(path) !== path;

    writeContent(options, changes);
    await purgeCache(options);

    return {
      turns: turns.map(({ number }) => number),
      changes,
      transcripts,
      revealingPaths: paths.filter((path) => isRevealing(relative(realPath(options.root), path))),
      otherSessions,
    };
  });
}

function turnRecords(session: Session, turns: Turn[]): Retraction[] {
  const { id, format } = session;

  return turns
    .filter(({ hidden }) => !hidden)
    .map((turn) => ({
      id,
      kind: 'turn',
      turn: { number: turn.number, at: turn.at, format, fingerprints: turnFingerprints(turn, session) },
    }));
}

function textRecords(session: Session, texts: string[]): Retraction[] {
  return texts.map((text, index) => {
    const record = describeText(session, text);
    if (record) return record;

    // The message does not quote the text, which may end up in a log.
    const which = texts.length > 1 ? `text ${index + 1}` : 'that text';
    throw new UserError(
      `${session.id} does not hold ${which}, so nothing was hidden. \`threadpress search\` shows a text as it is stored.`,
    );
  });
}

/** Undoes the hides that `request` picks, or all of a session's. Gives how many, whose text returns with the next `add`. */
export function undoHides({ options }: Site, id: string, { texts, turns }: HideRequest): Promise<number> {
  // A record does not hold its text, so a text picks those of its length.
  const isChosen = (record: Retraction) => {
    if (record.kind === 'turn') return turns ? turns(record.turn.number) : !texts;
    if (record.kind !== 'text') return false;
    return texts ? texts.some((text) => record.places.some(({ length }) => length === text.length)) : !turns;
  };

  return withCache(options.cache, async () => {
    const files = [...readRetractionFiles(options.root)].filter(([, record]) => record.id === id && isChosen(record));
    if (files.length === 0) throw new UserError(`${id} has no such hidden part.`);

    const undo = retractionFiles(options.root, [{ id, kind: 'undo' }]);
    writeContent(options, new Map([...undo, ...files.map(([path]) => [path, null] as const)]));
    return files.length;
  });
}
