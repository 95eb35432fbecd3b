import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../model/errors.ts';
import { cacheMarker, cachePath, sessionParts } from './layout.ts';
import { sweepEnded, withLock } from './lock.ts';

/** Makes a folder a cache, and keeps it out of git. Parts of a cache get deleted, so it must hold nothing else. */
export function claimCache(cache: string): void {
  mkdirSync(cache, { recursive: true });
  const names = readdirSync(cache);
  if (names.includes(cacheMarker)) return;

  if (names.length > 0) {
    throw new UserError(
      `${cache}: it is not empty, and is not a Threadpress cache. Choose another folder with --cache.`,
    );
  }
  writeFileSync(join(cache, cacheMarker), '');
  writeFileSync(join(cache, '.gitignore'), '*\n');
}

/** Runs `work` while no other process writes to the cache. */
export async function withCache<Result>(cache: string, work: () => Promise<Result>): Promise<Result> {
  claimCache(cache);
  return withLock(cachePath(cache, 'lock'), work);
}

/** Deletes the hook's sessions, and the sites of previews that have ended. The caller holds the lock. */
export async function dropSideCaches(cache: string): Promise<void> {
  sweepEnded(cachePath(cache, 'dev'));

  const hook = cachePath(cache, 'hook');
  if (existsSync(hook)) await withLock(cachePath(hook, 'lock'), async () => drop(cachePath(hook, 'archive')));
}

/** Deletes all that holds any of a session. The caller holds the lock. */
export function dropSessions(cache: string): void {
  for (const part of sessionParts) drop(cachePath(cache, part));
}

function drop(path: string): void {
  rmSync(path, { recursive: true, force: true });
}
