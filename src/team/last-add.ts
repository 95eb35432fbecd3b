import { cachePath } from '../cache/folder.ts';
import { findInputs } from '../archive/sources/inputs.ts';
import { readChecksummed, writeChecksummed } from '../cache/files.ts';
import { digestOf } from '../cache/store.ts';
import { contentFiles } from '../archive/sources/stored-files.ts';
import type { Options } from '../options/schema.ts';

/** Tells, by a digest alone, whether an `add` would repeat the last one. `request` is all else that it depends on. */
export function lastAdd(options: Options, request: unknown): { isRepeated: boolean; remember(): void } {
  const path = cachePath(options.cache, 'last-add');

  // Taken before the sources are read, so that one that grows meanwhile is read again next time.
  const { state } = findInputs(options);
  const digest = () =>
    digestOf(JSON.stringify([state, request, contentFiles(options).map(({ path, stamp }) => [path, stamp])]));

  return {
    isRepeated: readChecksummed(path)?.toString() === digest(),
    remember: () => writeChecksummed(path, digest()),
  };
}
