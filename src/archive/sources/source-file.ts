import { readFileSync } from 'node:fs';
import { zstdDecompressSync } from 'node:zlib';
import type { SourceFile } from '../../formats/format.ts';
import { codeOf } from '../../model/errors.ts';
import { slashed } from '../../cache/paths.ts';
import { cannotOpen, type FoundFile } from './scan.ts';

export const maxFileBytes = 400 * 1024 * 1024;

const tooLarge = `larger than the limit of ${maxFileBytes / 1024 / 1024} MB a file, so it was not read; split it`;

export type Opened = { file: SourceFile; bytes: Buffer } | { refusal: string };

export function openSourceFile({ path, size }: Pick<FoundFile, 'path' | 'size'>): Opened {
  if (size > maxFileBytes) return { refusal: tooLarge };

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
