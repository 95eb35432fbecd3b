import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { safeId } from '../archive/ids.ts';
import { grow } from '../archive/merge/grow.ts';
import { serializeStored, unedited } from '../archive/merge/hand-edits.ts';
import { withoutRepeats } from '../archive/merge/repeats.ts';
import { returningText, type ReturningText } from '../archive/merge/words.ts';
import { isDatabase } from '../archive/sources/database.ts';
import { readAgain } from '../archive/sources/read.ts';
import { readStoredFiles, type StoredFiles } from '../archive/sources/stored-files.ts';
import { applyRules, type SiteRules } from '../archive/withhold/rules.ts';
import type { FileChanges } from '../cache/files.ts';
import type { Problem } from '../formats/format.ts';
import type { Session } from '../model/session.ts';
import { compileRules } from '../redact/scrubber.ts';
import { rewriteStored } from './content.ts';

export interface Addition {
  /** Redacted. */
  session: Session;
  /** The files that it was read from. */
  sources: string[];
  /** Who is adding it, where that is not its author. */
  addedBy: string | undefined;
}

export interface StorePlan {
  /** `refused` means that a stored file is damaged, which `problems` then names. */
  action: 'added' | 'updated' | 'unchanged' | 'refused';
  changes: FileChanges;
  problems: Problem[];
  /** What the source has and the stored copy had lost. It is stored only with `reread`. */
  returning: ReturningText[];
}

/** Plans how each session of one `add` is stored. */
export function createPlanner(rules: SiteRules, storedFiles: StoredFiles, reread: boolean) {
  const { isAllowed } = compileRules(rules.redact);
  const byFirstTurn = new Map<string | undefined, string[]>();
  const index = (id: string, firstAt: string | undefined) => {
    // So many sessions open at one instant only if they were generated, and comparing them all would take long.
    if (firstAt) byFirstTurn.set(firstAt, [...(byFirstTurn.get(firstAt) ?? []), id].slice(0, 8));
  };
  for (const [id, [file]] of storedFiles) index(id, file?.firstAt);

  /** The stored sessions that may share turns with this one, in the order of those turns. */
  function relatedIds({ id, turns, format, continues = [] }: Session): string[] {
    const opening = format === 'csm' ? [] : turns.flatMap(({ at }) => byFirstTurn.get(at) ?? []);
    return [...new Set([...opening, ...continues])].filter((other) => other !== id);
  }

  function withoutStoredRepeats(given: Session): Session {
    const related = relatedIds(given).flatMap((id) => readStoredFiles(storedFiles.get(id)).copies.slice(0, 1));
    return related.reduce((session, original) => withoutRepeats(session, original.session, original.edits), given);
  }

  // Sessions that are planned in turn often share their files.
  let lastRead = { key: '', sessions: new Map<string, Session[]>() };

  /** The sources are read again beside it, as they may since have shown a word to be a secret, or show a hidden one. */
  function underTodaysRules(stored: Session, sources: string[]): Session {
    const key = [...sources, sources.some(isDatabase) && stored.id].join('\0');
    if (lastRead.key !== key)
      lastRead = {
        key,
        sessions: Map.groupBy(
          readAgain(sources, safeId(stored.id)).map(({ session }) => session),
          ({ id }) => safeId(id),
        ),
      };
    return withoutStoredRepeats(applyRules(stored, rules, lastRead.sessions.get(safeId(stored.id))).session);
  }

  /**
   * Two people may find one session in a repository that they share, each at another length. So that they never change
   * the same file, whoever is not the author writes `<id>@<their name>.json`. The site shows the most complete copy.
   */
  function plan({ session: given, sources, addedBy }: Addition): StorePlan {
    const { id } = given;
    const files = storedFiles.get(id) ?? [];
    const suffix = addedBy ? `@${folderName(addedBy)}.json` : '';
    const own = files.find(({ path }) => (/@[^@]+\.json$/.exec(basename(path))?.[0] ?? '') === suffix);
    const folder = join(rules.root, 'content', folderName(given.author), folderName(given.project));
    const path = own?.path ?? join(folder, id + (suffix || '.json'));
    const result: StorePlan = { action: 'unchanged', changes: new Map(), problems: [], returning: [] };

    const session = withoutStoredRepeats(given);
    const text = serializeStored(unedited(session));
    if (files.length > 0 && files.every((file) => readFileSync(file.path, 'utf8') === text)) return result;

    const { copies, problems } = readStoredFiles(files);
    if (!own && existsSync(path)) problems.push({ path, message: 'is not a stored copy of this session.' });
    if (problems.length > 0) return { ...result, action: 'refused', problems };

    // A colleague's copy is cleaned too: a conflict in git is better than a secret in it.
    const transcripts = sources.filter((source) => !files.some((file) => file.path === source));
    const cleaned = copies.map((copy) => {
      const changed = { ...copy, session: underTodaysRules(copy.session, transcripts) };
      if (!isDeepStrictEqual(changed.session, copy.session)) result.changes.set(copy.path, serializeStored(changed));
      return changed;
    });

    const isEdited = ({ edits }: (typeof copies)[number]) =>
      edits.turns.values().some(({ condition }) => condition === 'edited');
    const base = cleaned.find((copy) => copy.path === path && isEdited(copy)) ?? cleaned[0];

    if (!base) result.changes.set(path, text);
    else if (transcripts.length > 0) {
      const stored = { ...base, session: { ...base.session, id } };
      const options = {
        isAllowed,
        isUnhidden: rules.retractions.some((record) => record.id === id && record.kind === 'undo'),
      };
      const cautious = grow(stored, session, options);
      const whole = grow(cautious, session, { ...options, reread: true });
      const grown = reread ? { ...whole, keptTurns: cautious.keptTurns } : cautious;
      result.returning = returningText(cautious.session, whole.session);

      // A colleague's copy that has it all needs no second beside it.
      const grownText = serializeStored(grown);
      const before = base.path === path ? base.text : serializeStored({ ...grown, session: stored.session });
      const isRelaid = base.path === path && base.edits.lastTurn !== undefined && grownText === serializeStored(base);
      if (grownText !== before && !isRelaid) result.changes.set(path, grownText);

      if (grown.keptTurns.length > 0 && result.changes.has(path)) {
        const message = `turn ${grown.keptTurns.join(', ')} keeps its stored order: the source's would move its anchors`;
        result.problems.push({ path, message });
      }
    }

    // A copy of this session may have been stored before it.
    for (const other of relatedIds(session)) {
      for (const change of rewriteStored(storedFiles.get(other), (copy) =>
        withoutRepeats(copy, base?.session ?? session),
      )) {
        result.changes.set(...change);
      }
    }

    return { ...result, action: !base ? 'added' : result.changes.size > 0 ? 'updated' : 'unchanged' };
  }

  /** Lets later plans find a session that was just added. */
  function noteAdded({ id, turns }: Session, path: string): void {
    storedFiles.set(id, [{ path }]);
    index(id, turns.find(({ at }) => at)?.at);
  }

  return { plan, noteAdded };
}

/** A name as one folder that is the same on every system: lower case, never hidden, reserved or passed over. */
export function folderName(name: string | null): string {
  const words = (name ?? '')
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_]*/gu) ?? ['unknown'];
  const folder = [...words.join('-')].slice(0, 48).join('');

  return /^(pages|samples|node_modules|con|prn|aux|nul|com\d|lpt\d)$/.test(folder) ? `${folder}_` : folder;
}
