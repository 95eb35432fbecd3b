import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { withLock } from '../../cache/lock.ts';
import { isInside, realPath } from '../../cache/paths.ts';
import { siteMarker } from '../../archive/sources/scan.ts';
import { digestOf } from '../../cache/store.ts';
import { UserError } from '../../model/errors.ts';
import type { Options } from '../../options/schema.ts';
import { placeFiles, type StoredFiles } from './folders.ts';

interface Marker {
  version: 1;
  base: string;
  /** Of every file's path and content. */
  digest: string;
}

/** Undefined where the folder is not a site that we built. */
export function readMarker(out: string): Marker | undefined {
  try {
    return JSON.parse(readFileSync(join(out, siteMarker), 'utf8'));
  } catch {
    return undefined;
  }
}

/** A build replaces its output folder whole, so that folder must hold nothing else. */
export function checkOutput({ out, root, cache, sources }: Options): void {
  const real = realPath(out);
  const refuse = (why: string) =>
    new UserError(`${out}: ${why}, and a build replaces all that is in it. Choose another folder with --out.`);
  const holds = (path: string) => isInside(realPath(path), real);

  if (sources.some(({ path }) => holds(path))) throw refuse('it holds the transcripts');
  if (holds(root) || holds('.')) throw refuse('it holds the working folder');
  if (holds(cache)) throw refuse('it holds the cache');
  if (isInside(real, realPath(join(root, 'public'))))
    throw new UserError(`${out}: lies in public/, which is copied into the site.`);
  if (!existsSync(real)) return;

  if (!statSync(real).isDirectory()) throw new UserError(`${out}: is a file. Choose a folder with --out.`);
  const names = readdirSync(real);
  if (names.length > 0 && !names.includes(siteMarker)) throw refuse('it is not empty, Threadpress did not make it');
  if (names.includes('.git')) throw refuse('it holds a git repository');
}

/** Builds the site aside and swaps it in. Returns false where the folder already holds exactly this site. */
export async function publishOutput(options: Options, sets: StoredFiles[]): Promise<boolean> {
  const out = realPath(options.out);
  const files = sets.flatMap((set) => set.files);
  const marker: Marker = {
    version: 1,
    base: options.base,
    digest: digestOf(files.map(({ path, digest }) => `${path} ${digest}`).join('\n')),
  };

  const isUnchanged =
    readMarker(out)?.digest === marker.digest &&
    files.every(({ path, size, mtimeMs }) => {
      const stats = statSync(join(out, path), { throwIfNoEntry: false });
      return stats?.size === size && stats.mtimeMs === mtimeMs;
    });

  const aside = join(dirname(out), `.${basename(out)}.threadpress`);
  if (isUnchanged && !existsSync(aside)) return false;
  const [next, last] = [join(aside, 'next'), join(aside, 'last')];

  await withLock(aside, async () => {
    try {
      // A build that was killed between the two renames below left the site aside.
      if (!existsSync(out) && existsSync(last)) renameSync(last, out);
      for (const folder of [next, last]) rmSync(folder, { recursive: true, force: true });

      mkdirSync(next);
      placeFiles(next, sets);
      writeFileSync(join(next, siteMarker), `${JSON.stringify(marker)}\n`);

      checkOutput(options);
      if (existsSync(out)) renameSync(out, last);
      renameSync(next, out);
      rmSync(last, { recursive: true, force: true });
    } finally {
      rmSync(next, { recursive: true, force: true });
    }
  });

  try {
    rmdirSync(aside);
  } catch {
    // Another build is waiting in it, and will remove it.
  }
  return true;
}
