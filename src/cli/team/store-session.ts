import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { grow } from '../../archive/grow.ts';
import { realPath } from '../../archive/paths.ts';
import type { FoundFile } from '../../archive/scan.ts';
import { readStoredFiles } from '../../archive/stored-files.ts';
import type { Problem } from '../../formats/format.ts';
import { writeStored } from '../../formats/stored/write.ts';
import type { Session } from '../../model/session.ts';
import type { Redactor } from '../../redact/index.ts';
import { folderName } from './names.ts';

export interface Addition {
  /** Redacted. */
  session: Session;
  /** The files that it was read from, which are never written to. */
  sources: string[];
  /** The files that already store it. */
  copies: FoundFile[];
  /** Who is adding it, where that is not its author. */
  addedBy: string | undefined;
}

export type Plan =
  | { action: 'added' | 'updated'; path: string; text: string; keptTurns: number[] }
  | { action: 'unchanged'; path: string; keptTurns: number[] }
  | { action: 'refused'; problems: Problem[] };

/**
 * Two people may find one session in a repository that they share, each at another length. So that they never change
 * the same file, whoever is not the author writes `<id>@<their name>.json`. The site shows the fullest copy.
 */
export function planAddition(root: string, redactor: Redactor, { session, sources, copies, addedBy }: Addition): Plan {
  const suffix = addedBy ? `@${folderName(addedBy)}.json` : '';
  const own = copies.find(({ path }) => (/@[^@]+\.json$/.exec(basename(path))?.[0] ?? '') === suffix);
  const folder = join(realPath(root), 'content', folderName(session.author), folderName(session.project));
  const path = own?.path ?? join(folder, session.id + (suffix || '.json'));

  const { session: stored, problems } = readStoredFiles(copies);
  if (!own && existsSync(path)) problems.push({ path, message: 'is not a stored copy of this session.' });
  if (problems.length > 0) return { action: 'refused', problems };
  if (!stored) return { action: 'added', path, text: writeStored(session), keptTurns: [] };

  const before = writeStored(stored);
  if (sources.includes(path) || writeStored(session) === before) return { action: 'unchanged', path, keptTurns: [] };

  // Rules may have been added since it was stored.
  const { session: grown, keptTurns } = grow({ ...redactor.session(stored).session, id: session.id }, session);
  const text = writeStored(grown);
  return text === before ? { action: 'unchanged', path, keptTurns } : { action: 'updated', path, text, keptTurns };
}
