import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import { buildStamp } from '../options/installation.ts';

/** The file changes whole or not at all. Safe to call from any thread. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  const draft = `${path}.${randomUUID()}.draft`;
  mkdirSync(dirname(path), { recursive: true });

  try {
    writeFileSync(draft, content);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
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

/** Appends in one write, so that parallel runs cannot tear a line, and never onto a line that was left unfinished. */
export function appendLine(path: string, line: string, mode?: number): void {
  const file = openSync(path, 'a+', mode);

  try {
    // Another run may be in the middle of its write, so a line counts as unfinished only if it stays so.
    const lineEnd = endsMidLine(file) && endsMidLine(file, 200) ? '\n' : '';
    writeFileSync(file, `${lineEnd}${line}\n`);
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
