import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Problem } from '../../formats/format.ts';
import { fullestFirst } from '../../formats/fullest.ts';
import { stored } from '../../formats/stored/index.ts';
import type { Session } from '../../model/session.ts';
import type { Options } from '../../options/schema.ts';
import { readBody } from '../bodies.ts';
import { safeId } from '../ids.ts';
import { type FoundFile, scan } from './scan.ts';
import { openSourceFile } from './source-file.ts';

export type StoredFiles = Map<string, FoundFile[]>;

export function contentFiles({ root, cache }: Options): FoundFile[] {
  const path = join(root, 'content');
  return existsSync(path) ? scan({ root, cache, sources: [{ path }] }).files : [];
}

/** The files under content/ that hold a session as `add` stores it, by id, wherever they have been moved. */
export function findStoredFiles(options: Options): StoredFiles {
  const found = new Map<string, FoundFile[]>();

  for (const file of contentFiles(options)) {
    const given = /\.json$/i.test(file.path) ? idOf(file) : undefined;
    if (given === undefined) continue;

    const id = safeId(given);
    found.set(id, [...(found.get(id) ?? []), file]);
  }
  return found;
}

/** The id is in the first lines, unless another program has reordered the file. A damaged file goes by its name. */
function idOf(file: FoundFile): string | undefined {
  const { path } = file;
  const [id] = stored.detect({ path, text: readBody({ path, offset: 0, length: 512 }).toString() }) ?? [];
  if (id !== undefined && id !== path) return id;

  const opened = openSourceFile(file);
  const [key] = ('file' in opened && stored.detect(opened.file)) || [];
  return 'file' in opened && key === opened.file.path ? basename(path, '.json') : key;
}

export interface StoredCopy {
  path: string;
  session: Session;
}

/** The session in each file, the fullest first, and what is wrong with those that cannot be read. */
export function readStoredFiles(files: FoundFile[]): { copies: StoredCopy[]; problems: Problem[] } {
  const copies: StoredCopy[] = [];
  const problems: Problem[] = [];

  for (const file of files) {
    const { path } = file;
    const opened = openSourceFile(file);
    const reading =
      'file' in opened ? stored.read([opened.file]) : { sessions: [], problems: [{ path, message: opened.refusal }] };

    copies.push(...reading.sessions.map(({ session }) => ({ path, session })));
    problems.push(...reading.problems);
  }

  return { copies: copies.sort((a, b) => fullestFirst(a.session, b.session)), problems };
}
