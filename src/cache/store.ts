import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readChecksummed, writeChecksummed, writeAtomically } from './files.ts';

/** A cached file, kept under the digest of its content. */
export interface CachedFile {
  /** Where it belongs in the site. */
  path: string;
  digest: string;
  size: number;
  mtimeMs: number;
}

/** Files that are made together, and whatever their maker wants to remember about them. */
export interface Unit<Meta = undefined> {
  files: CachedFile[];
  meta: Meta;
}

export function digestOf(content: string | Uint8Array): string {
  return hash('sha256', content).slice(0, 24);
}

export function cachedPath(folder: string, { digest }: Pick<CachedFile, 'digest'>): string {
  return join(folder, 'files', digest);
}

/** Safe to call from any thread. The file appears whole or not at all, and one that is there keeps its time. */
export function cacheFile(folder: string, path: string, content: string | Uint8Array): CachedFile {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  const digest = digestOf(bytes);
  const target = cachedPath(folder, { digest });

  if (!existsSync(target) || !readFileSync(target).equals(bytes)) writeAtomically(target, bytes);

  return { path, digest, size: bytes.length, mtimeMs: statSync(target).mtimeMs };
}

/** A file whose time differs, as after a cache is restored, is read in full once and its new time noted. */
export function isIntact(folder: string, file: CachedFile): boolean {
  const path = cachedPath(folder, file);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size !== file.size) return false;
  if (stats.mtimeMs !== file.mtimeMs && digestOf(readFileSync(path)) !== file.digest) return false;

  file.mtimeMs = stats.mtimeMs;
  return true;
}

/** The units that the last build left, without any that were damaged since or made by another version. */
export function readUnits<Meta>(folder: string): Map<string, Unit<Meta>> {
  const listing = readChecksummed(join(folder, 'units'));
  const units: [string, Unit<Meta>][] = listing ? JSON.parse(listing.toString()) : [];
  return new Map(units.filter(([, unit]) => unit.files.every((file) => isIntact(folder, file))));
}

/** Records these units and deletes every other file of the folder, so that nothing retracted stays behind. */
export function keepOnlyUnits<Meta>(folder: string, units: Map<string, Unit<Meta>>): void {
  writeChecksummed(join(folder, 'units'), JSON.stringify([...units]));
  keepOnlyFiles(
    folder,
    [...units.values()].flatMap((unit) => unit.files),
  );
}

export function keepOnlyFiles(folder: string, files: CachedFile[]): void {
  const kept = new Set(files.map((file) => file.digest));
  mkdirSync(join(folder, 'files'), { recursive: true });

  for (const digest of readdirSync(join(folder, 'files'))) {
    if (!kept.has(digest)) rmSync(cachedPath(folder, { digest }), { recursive: true, force: true });
  }
}
