import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Cleaner } from '../archive/clean-stored.ts';
import { grow } from '../archive/merge/grow.ts';
import { realPath } from '../cache/paths.ts';
import type { FoundFile } from '../archive/sources/scan.ts';
import { readStoredFiles } from '../archive/sources/stored-files.ts';
import type { Problem } from '../formats/format.ts';
import { writeStored } from '../formats/stored/write.ts';
import type { Session } from '../model/session.ts';

export interface Addition {
  /** Redacted. */
  session: Session;
  /** The files that it was read from. */
  sources: string[];
  /** The files that already store it. */
  copies: FoundFile[];
  /** Who is adding it, where that is not its author. */
  addedBy: string | undefined;
}

export type Plan =
  /** `texts` has the new text of each file that changes, by path. */
  | { action: 'added' | 'updated' | 'unchanged'; path: string; texts: Map<string, string>; keptTurns: number[] }
  | { action: 'refused'; problems: Problem[] };

/**
 * Two people may find one session in a repository that they share, each at another length. So that they never change
 * the same file, whoever is not the author writes `<id>@<their name>.json`. The site shows the fullest copy.
 */
export function planAddition(root: string, clean: Cleaner, { session, sources, copies, addedBy }: Addition): Plan {
  const suffix = addedBy ? `@${folderName(addedBy)}.json` : '';
  const own = copies.find(({ path }) => (/@[^@]+\.json$/.exec(basename(path))?.[0] ?? '') === suffix);
  const folder = join(realPath(root), 'content', folderName(session.author), folderName(session.project));
  const path = own?.path ?? join(folder, session.id + (suffix || '.json'));

  const { copies: stored, problems } = readStoredFiles(copies);
  if (!own && existsSync(path)) problems.push({ path, message: 'is not a stored copy of this session.' });
  if (problems.length > 0) return { action: 'refused', problems };

  const text = writeStored(session);
  if (stored.length === 0) return { action: 'added', path, texts: new Map([[path, text]]), keptTurns: [] };

  const before = new Map(stored.map((copy) => [copy.path, writeStored(copy.session)]));
  if (before.values().every((known) => known === text))
    return { action: 'unchanged', path, texts: new Map(), keptTurns: [] };

  // A colleague's copy is cleaned too: a conflict in git is better than a secret in it.
  const transcripts = sources.filter((source) => !before.has(source));
  const cleaned = stored.map((copy) => ({ ...copy, session: clean(copy.session, transcripts) }));
  const after = new Map(cleaned.map((copy) => [copy.path, writeStored(copy.session)]));

  const fullest = { ...(cleaned[0]?.session ?? session), id: session.id };
  const { session: grown, keptTurns } = grow(fullest, transcripts.length > 0 ? session : fullest);
  const grownText = writeStored(grown);
  if (grownText !== writeStored(fullest)) after.set(path, grownText);

  const texts = new Map([...after].filter(([file, text]) => before.get(file) !== text));
  return { action: texts.size > 0 ? 'updated' : 'unchanged', path, texts, keptTurns };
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
