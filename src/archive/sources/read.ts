import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { zstdDecompressSync } from 'node:zlib';
import { slashed } from '../../cache/paths.ts';
import type { Problem, Reading, ReadSession, SourceFile } from '../../formats/format.ts';
import { formats } from '../../formats/index.ts';
import { codeOf, messageOf, UserError } from '../../model/errors.ts';
import { safeId } from '../ids.ts';
import { exportSessions, isDatabase, sessionsReadWith } from './database.ts';
import { cannotOpen, type FoundFile } from './scan.ts';
import { workingFolderOf } from './working-folders.ts';

export const maxFileBytes = 400 * 1024 * 1024;

const tooLarge = `larger than the limit of ${maxFileBytes / 1024 / 1024} MB a file, so it was not read; split it`;

export type Opened = { file: SourceFile; bytes: Buffer } | { refusal: string };

type FileLocation = Pick<FoundFile, 'path' | 'size' | 'sessionIds'>;

function openSessions(path: string, sessionIds: string[]): Opened {
  try {
    const text = exportSessions(path, sessionIds);
    return { file: { path: slashed(path), text }, bytes: Buffer.from(text) };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}

export function openSourceFile({ path, size, sessionIds }: FileLocation): Opened {
  if (size > maxFileBytes)
    return { refusal: sessionIds ? `session ${safeId(sessionIds[0] ?? '')} is ${tooLarge}` : tooLarge };
  if (sessionIds) return openSessions(path, sessionIds);

  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw cannotOpen(path, error);
  }

  try {
    if (/\.zst$/i.test(path)) bytes = zstdDecompressSync(bytes, { maxOutputLength: maxFileBytes });
  } catch (error) {
    const damaged = 'not whole Zstandard data, so it was not read; copy the file again';
    return { refusal: codeOf(error) === 'ERR_BUFFER_TOO_LARGE' ? tooLarge : damaged };
  }

  return { file: { path: slashed(path), text: new TextDecoder().decode(bytes) }, bytes };
}

function open(found: FileLocation) {
  const opened = openSourceFile(found);
  if ('refusal' in opened) throw new UserError(`${found.path}: changed while it was being read. Try again.`);

  const workingFolder = workingFolderOf(opened.file.path);
  return { ...opened, file: { ...opened.file, ...(workingFolder && { workingFolder }) } };
}

/** Unredacted. */
export function readByFormat(files: (FoundFile & { format: string | null })[]): Reading[] {
  return formats.flatMap((format) => {
    const problems: Reading['problems'] = [];
    const detected = files
      .filter((found) => found.format === format.name)
      .map((found) => {
        const { file, bytes } = open(found);
        problems.push(...encodingProblems(file.path, bytes));
        return file;
      });
    if (detected.length === 0) return [];

    const reading = format.read(detected);
    return [{ ...reading, problems: [...problems, ...reading.problems] }];
  });
}

/** The unredacted sessions of files that were read before. Of a database, only what the session `id` needs is read. */
export function readAgain(paths: string[], id: string): ReadSession[] {
  const placeOf = (path: string): FileLocation =>
    isDatabase(path)
      ? { path, size: 0, sessionIds: sessionsReadWith(path, (own) => safeId(own) === id) }
      : { path, size: statSync(path).size };

  const files = paths.toSorted().map((path) => open(placeOf(path)).file);
  const byFormat = Map.groupBy(files, (file) => formats.find((format) => format.detect(file)));
  return [...byFormat].flatMap(([format, detected]) => format?.read(detected).sessions ?? []);
}

/** Names the first line that is not UTF-8. A character cut by the file's end, or by a line of `...`, is no fault. */
export function encodingProblems(path: string, bytes: Buffer): Problem[] {
  if (isUtf8(bytes)) return [];

  for (let start = 0, line = 1; start < bytes.length; line++) {
    const end = bytes.indexOf('\n', start) + 1 || bytes.length;
    const isCutShort = end === bytes.length ? bytes.at(-1) !== 10 : bytes.toString('latin1', end, end + 3) === '...';
    const content = bytes.subarray(start, end);

    if (!isUtf8(content) && !(isCutShort && startsAsUtf8(content))) {
      return [{ path, line, message: 'not UTF-8, so some characters were misread. Save the file as UTF-8.' }];
    }
    start = end;
  }
  return [];
}

function startsAsUtf8(line: Buffer): boolean {
  const end = line.findLastIndex((byte) => byte !== 10 && byte !== 13) + 1;

  try {
    new TextDecoder('utf-8', { fatal: true }).decode(line.subarray(0, end), { stream: true });
    return true;
  } catch {
    return false;
  }
}
