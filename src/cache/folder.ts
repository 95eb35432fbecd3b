import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../model/errors.ts';
import { writeAtomically } from './files.ts';
import { sweepEnded, withLock } from './lock.ts';

/** The file that marks a folder as a cache. */
export const cacheMarker = '.threadpress-cache';

/** Each user of the cache keeps to a part of its own, such as `archive` or `search`. */
export function cachePath(cache: string, part: string): string {
  return join(cache, part);
}

/** Makes a folder a cache, and keeps it out of git. Parts of a cache get deleted, so it must hold nothing else. */
export function prepareCache(cache: string): void {
  mkdirSync(cache, { recursive: true });
  const names = readdirSync(cache);
  if (names.includes(cacheMarker) && names.includes('.gitignore')) return;

  if (names.length > 0 && !names.includes(cacheMarker)) {
    throw new UserError(
      `${cache}: it is not empty, and is not a Threadpress cache. Choose another folder with --cache.`,
    );
  }
  writeFileSync(join(cache, cacheMarker), '');
  writeAtomically(join(cache, '.gitignore'), '*\n');
}

/** Runs `work` while no other process writes to the cache. */
export async function withCache<Result>(cache: string, work: () => Promise<Result>): Promise<Result> {
  prepareCache(cache);
  return withLock(cachePath(cache, 'lock'), work);
}

/**
 * Deletes the chosen parts, but for `pushed`, which holds no text and keeps wiki pages from growing in detail.
 * Within a part, a folder named by `processName` stays while its process runs, and
 * that process must keep it up to date. The caller holds the lock.
 */
export function clearCache(cache: string, isChosen: (part: string) => boolean = () => true): void {
  for (const entry of readdirSync(cache, { withFileTypes: true })) {
    if ([cacheMarker, '.gitignore', 'lock', 'pushed'].includes(entry.name) || !isChosen(entry.name)) continue;

    const path = cachePath(cache, entry.name);
    const isInUse = entry.isDirectory() && sweepEnded(path).length > 0;
    if (!isInUse) rmSync(path, { recursive: true, force: true });
  }
}
