import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Problem, SourceFile } from '../../formats/format.ts';
import { mostCompleteFirst } from '../../formats/completeness.ts';
import { stored } from '../../formats/stored/index.ts';
import type { Options } from '../../options/schema.ts';
import { readBody } from '../bodies.ts';
import { safeId } from '../ids.ts';
import { findHandEdits, type StoredSession } from '../merge/hand-edits.ts';
import { openSourceFile } from './read.ts';
import { type Scan, scan } from './scan.ts';

export interface StoredFile {
  path: string;
  /** The time of its first turn. */
  firstAt?: string | undefined;
}

/** By the id of their session. */
export type StoredFiles = Map<string, StoredFile[]>;

export interface StoredCopy extends StoredSession {
  path: string;
  text: string;
}

export function scanContent({ root, cache }: Options): Scan {
  const path = join(root, 'content');
  return scan({ root, cache, sources: existsSync(path) ? [{ path }] : [] });
}

/** The files under content/ that hold a session as `add` stores it, wherever they have been moved. */
export function findStoredFiles(options: Options, { files } = scanContent(options)): StoredFiles {
  const found: StoredFiles = new Map();

  for (const { path } of files.filter(({ path }) => /\.json$/i.test(path))) {
    const head = readBody({ path, offset: 0, length: 8192 }).toString();
    const given = idOf(path, head);
    if (given === undefined) continue;

    const id = safeId(given);
    found.set(id, [...(found.get(id) ?? []), { path, firstAt: /"at": ?"([^"]+)"/.exec(head)?.[1] }]);
  }
  return found;
}

const open = (path: string) => openSourceFile({ path, size: statSync(path).size });

/** The id is in the first lines, unless another program has reordered the file. A damaged file goes by its name. */
function idOf(path: string, head: string): string | undefined {
  const [id] = stored.detect({ path, text: head }) ?? [];
  if (id !== undefined && id !== path) return id;

  const opened = open(path);
  const [key] = ('file' in opened && stored.detect(opened.file)) || [];
  return 'file' in opened && key === opened.file.path ? basename(path, '.json').replace(/@.*/, '') : key;
}

export function parseStored(file: SourceFile): StoredSession | Problem {
  const { sessions, problems } = stored.read([file]);
  const session = sessions[0]?.session;
  return session ? { session, edits: findHandEdits(session, file.text) } : (problems[0] as Problem);
}

/** The session in each file, the most complete first, and what is wrong with those that cannot be read. */
export function readStoredFiles(files: StoredFile[] = []): { copies: StoredCopy[]; problems: Problem[] } {
  const copies: StoredCopy[] = [];
  const problems: Problem[] = [];

  for (const { path } of files) {
    const opened = open(path);
    const result = 'file' in opened ? parseStored(opened.file) : { path, message: opened.refusal };

    if ('message' in result) problems.push(result);
    else if ('file' in opened) copies.push({ ...result, path, text: opened.file.text });
  }

  return { copies: copies.sort((a, b) => mostCompleteFirst(a.session, b.session)), problems };
}
