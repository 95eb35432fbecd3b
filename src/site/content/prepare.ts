// Everything that a site is made from and Astro does not make. It is prepared while Astro starts and Vite bundles.
import { constants, copyFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Archive } from '../../archive/archive.ts';
import { cachePath } from '../../cache/folder.ts';
import type { Progress } from '../../cache/pool.ts';
import { type CachedFile, cachedPath } from '../../cache/store.ts';
import { codeOf, UserError } from '../../model/errors.ts';
import type { Options } from '../../options/schema.ts';
import { updateSearchIndex } from '../../search/build.ts';
import type { readWriteUps, WriteUp } from '../write-ups/read.ts';
import { pagesFolder, preparePages } from './pages.ts';

/** For each path below the base, the file in the cache that is published there as it is. */
export type PlainFiles = Map<string, string>;

export interface Content {
  archive: Promise<Archive>;
  writeUps: Promise<WriteUp[]>;
  /** The routes can render once this is done. */
  pages: Promise<{ rendered: number; files: PlainFiles }>;
  index: Promise<PlainFiles>;
  /** Never rejects. Hold the cache's lock until then. */
  settled: Promise<unknown>;
}

export interface ContentSettings {
  /** Left out in a site that hosts us, which has pages of its own. */
  readWriteUps?: typeof readWriteUps | undefined;
  /** The index waits for this, and is left as it is on false. `dev` shows the pages first. */
  shouldIndex?: Promise<boolean>;
  progressOf?(step: 'pages' | 'index'): Progress;
}

export function prepareContent(options: Options, archive: Promise<Archive>, settings: ContentSettings): Content {
  const { readWriteUps, shouldIndex = true, progressOf } = settings;
  const writeUps = archive.then(({ showsSamples }) => readWriteUps?.(options.root, showsSamples) ?? []);

  const pages = Promise.all([archive, writeUps]).then(async ([archive, { length }]) => {
    const prepared = await preparePages(options, archive, {
      hasWriteUps: length > 0,
      onProgress: progressOf?.('pages'),
    });
    return { ...prepared, files: plainFiles(pagesFolder(options), prepared.files) };
  });

  const index = Promise.all([archive, shouldIndex, writeUps]).then(async ([archive, isWanted]): Promise<PlainFiles> => {
    if (!isWanted) return new Map();

    const folder = cachePath(options.cache, 'search');
    return plainFiles(
      folder,
      await updateSearchIndex({ archive, pages: writeUps, folder, onProgress: progressOf?.('index') }),
    );
  });

  return { archive, writeUps, pages, index, settled: Promise.allSettled([archive, writeUps, pages, index]) };
}

function plainFiles(folder: string, files: CachedFile[]): PlainFiles {
  return new Map(files.map((file) => [file.path, cachedPath(folder, file)]));
}

export function publicClash(path: string): UserError {
  return new UserError(`The site would have two files at /${path}. Rename yours, or set the option prefix.`);
}

/** Copies the files that Astro does not make into its output. */
export async function copyPlainFiles(content: Content, target: string): Promise<void> {
  const made = new Set<string>();

  for (const files of [content.pages.then(({ files }) => files), content.index]) {
    for (const [path, source] of await files) {
      const folder = dirname(join(target, path));
      if (!made.has(folder)) mkdirSync(folder, { recursive: true });
      made.add(folder);

      try {
        copyFileSync(source, join(target, path), constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
      } catch (error) {
        throw codeOf(error) === 'EEXIST' ? publicClash(path) : error;
      }
    }
  }
}
