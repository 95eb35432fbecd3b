import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { codeOf } from '../model/errors.ts';
import { buildStamp } from '../options/installation.ts';

/** The new text of each file, or null for one that is to be deleted. */
export type FileChanges = Map<string, string | Uint8Array | null>;

/** The file changes whole or not at all. Safe to call from any thread. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  changeFiles(new Map([[path, content]]));
}

/**
 * Writes a draft of every file before it changes any, so a failed write changes nothing, and a kill leaves each file
 * whole. Files change in the order given. With `draftFolder`, a kill also leaves no draft beside them.
 */
export function changeFiles(changes: FileChanges, draftFolder?: string): void {
  const drafts = new Map<string, string>();

  try {
    for (const [path, content] of changes) {
      if (content === null) continue;

      const draft = join(draftFolder ?? dirname(path), `${randomUUID()}.draft`);
      drafts.set(path, draft);
      mkdirSync(dirname(draft), { recursive: true });
      // What replaces a file that cannot be made again must be on the disk first.
      writeFileSync(draft, content, { flush: draftFolder !== undefined && existsSync(path) });
    }
    for (const path of drafts.keys()) mkdirSync(dirname(path), { recursive: true });

    for (const path of changes.keys()) {
      const draft = drafts.get(path);
      if (draft) renameSync(draft, path);
      else rmSync(path, { force: true });
      drafts.delete(path);
    }
  } catch (error) {
    for (const draft of drafts.values()) rmSync(draft, { force: true });
    if (!draftFolder || codeOf(error) !== 'EXDEV') throw error;
    changeFiles(changes);
  }
}

const headerOf = (body: Uint8Array) => `${buildStamp} ${crc32(body)}\n`;

/** Writes a cache file with a first line that names our version and a checksum. */
export function writeChecksummed(path: string, content: string | Buffer): void {
  const body = Buffer.from(content);
  writeAtomically(path, Buffer.concat([Buffer.from(headerOf(body)), body]));
}

/** Undefined if the file is missing, damaged or from another version. */
export function readChecksummed(path: string): Buffer | undefined {
  if (!existsSync(path)) return undefined;

  const bytes = readFileSync(path);
  const bodyStart = bytes.indexOf('\n') + 1;
  const body = bytes.subarray(bodyStart);
  return bytes.toString('utf8', 0, bodyStart) === headerOf(body) ? body : undefined;
}

/**
 * Appends in one write, so that parallel runs cannot tear a line, and never onto a line that was left unfinished.
 * A write that fails is taken back.
 */
export function appendLine(path: string, line: string, mode?: number): void {
  const file = openSync(path, 'a+', mode);

  try {
    // Another run may be in the middle of its write, so a line counts as unfinished only if it stays so.
    const lineEnd = endsMidLine(file) && endsMidLine(file, 200) ? '\n' : '';
    const { size } = fstatSync(file);

    try {
      writeFileSync(file, `${lineEnd}${line}\n`);
    } catch (error) {
      if (size === 0) rmSync(path);
      else ftruncateSync(file, size);
      throw error;
    }
  } finally {
    closeSync(file);
  }
}

function endsMidLine(file: number, afterMilliseconds = 0): boolean {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, afterMilliseconds);

  const { size } = fstatSync(file);
  const last = Buffer.from('\n');
  if (size > 0) readSync(file, last, 0, 1, size - 1);
  return last.toString() !== '\n';
}
