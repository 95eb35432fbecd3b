import {
  cpSync,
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
import { siteMarker } from '../../archive/sources/scan.ts';
import { withLock } from '../../cache/lock.ts';
import { isInside, realPath } from '../../cache/paths.ts';
import { codeOf, UserError } from '../../model/errors.ts';
import { type Options, siteBase } from '../../options/schema.ts';

interface Marker {
  version: 1;
  /** The URL path of the output folder. */
  base: string;
}

const asideWithin = '.swap.threadpress';

/**
 * The last step over a finished site, for `threadpress build` and for `astro build` of a site that is only
 * Threadpress. `threadpress build` swaps the folder in afterwards.
 */
export async function finishOutput(folder: string, options: Options): Promise<void> {
  if (options.encrypt) await (await import('../encryption/encrypt-site.ts')).encryptSite(folder, options);

  const marker: Marker = { version: 1, base: siteBase(options) };
  writeFileSync(join(folder, siteMarker), `${JSON.stringify(marker)}\n`);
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
  const names = entriesOf(real);
  if (names.length > 0 && !names.includes(siteMarker)) throw refuse('it is not empty, Threadpress did not make it');
  if (names.includes('.git')) throw refuse('it holds a git repository');
}

/** Puts a finished site in the place of the output folder. */
export async function swapOutput(options: Options, built: string): Promise<void> {
  const out = realPath(options.out);
  const aside = join(dirname(out), `.${basename(out)}.threadpress`);
  const [next, last] = [join(aside, 'next'), join(aside, 'last')];

  try {
    await withLock(aside, async () => {
      try {
        // A build that was killed between the two renames below left the site aside.
        if (!existsSync(out) && existsSync(last)) renameSync(last, out);
        for (const folder of [next, last]) rmSync(folder, { recursive: true, force: true });

        moveFolder(built, next);
        checkOutput(options);
        if (existsSync(out) && !tryRename(out, last)) return await replaceContents(options, next);
        renameSync(next, out);
        rmSync(last, { recursive: true, force: true });
      } finally {
        rmSync(next, { recursive: true, force: true });
      }
    });
  } catch (error) {
    const isParentReadOnly = ['EACCES', 'EROFS'].includes(codeOf(error) ?? '') && !existsSync(aside);
    if (!isParentReadOnly || !existsSync(out)) throw error;
    await replaceContents(options, built);
  }

  removeIfEmpty(aside);
}

/** For an output folder that cannot be renamed, such as a mount point: each entry in it is swapped by itself. */
async function replaceContents(options: Options, built: string): Promise<void> {
  const out = realPath(options.out);
  const aside = join(out, asideWithin);
  const [next, last] = [join(aside, 'next'), join(aside, 'last')];

  await withLock(aside, async () => {
    try {
      for (const folder of [next, last]) rmSync(folder, { recursive: true, force: true });
      moveFolder(built, next);
      mkdirSync(last);
      checkOutput(options);

      // The marker goes first, so that the next build knows the folder even if this one is killed.
      for (const name of new Set([siteMarker, ...readdirSync(next), ...entriesOf(out)])) {
        if (existsSync(join(out, name)) && name !== siteMarker) renameSync(join(out, name), join(last, name));
        if (existsSync(join(next, name))) renameSync(join(next, name), join(out, name));
      }
    } finally {
      for (const folder of [next, last]) rmSync(folder, { recursive: true, force: true });
    }
  });
  removeIfEmpty(aside);
}

/** Without what a file system or an unfinished swap puts there. */
function entriesOf(out: string): string[] {
  return readdirSync(out).filter((name) => name !== 'lost+found' && name !== asideWithin);
}

/** False where the folder is a mount point, or the target is on another file system. */
function tryRename(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (codeOf(error) === 'EXDEV' || codeOf(error) === 'EBUSY') return false;
    throw error;
  }
}

function moveFolder(from: string, to: string): void {
  if (!tryRename(from, to)) cpSync(from, to, { recursive: true });
}

function removeIfEmpty(aside: string): void {
  try {
    rmdirSync(aside);
  } catch {
    // Another build is waiting in it, and will remove it.
  }
}
