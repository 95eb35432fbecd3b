import { copyFileSync, existsSync, linkSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { slashed } from '../../cache/paths.ts';
import { type CachedFile, cachedPath } from '../../cache/store.ts';
import { UserError } from '../../model/errors.ts';

/** Files, and the store that holds them. */
export interface StoredFiles {
  folder: string;
  files: CachedFile[];
}

/** Sorted, relative and with forward slashes. None where the folder does not exist. */
export function filesBelow(folder: string): string[] {
  if (!existsSync(folder)) return [];

  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => slashed(relative(folder, join(entry.parentPath, entry.name))))
    .sort();
}

/** Lays stored files out below a new folder, as hard links where the file system allows. */
export function placeFiles(target: string, sets: StoredFiles[]): void {
  const placed = new Set<string>();
  const made = new Set<string>();

  for (const { folder, files } of sets) {
    for (const file of files) {
      if (placed.has(file.path))
        throw new UserError(`The site would have two files at /${file.path}. Rename the one in public/.`);
      const path = join(target, file.path);

      if (!made.has(dirname(path))) mkdirSync(dirname(path), { recursive: true });
      made.add(dirname(path));
      placed.add(file.path);

      try {
        linkSync(cachedPath(folder, file), path);
      } catch {
        copyFileSync(cachedPath(folder, file), path);
      }
    }
  }
}
