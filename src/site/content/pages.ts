// Keeps a view of each session's pages in the cache, with the files that those pages load.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Archive } from '../../archive/archive.ts';
import type { BodyLocation } from '../../archive/bodies.ts';
import { readRetractions } from '../../archive/records/retractions.ts';
import { writeAtomically } from '../../cache/files.ts';
import { cachePath } from '../../cache/folder.ts';
import { createPool, type Progress } from '../../cache/pool.ts';
import { type CachedFile, cacheFile, digestOf, keepOnlyUnits, readUnits, type Unit } from '../../cache/store.ts';
import type { Summary } from '../../model/summary.ts';
import { buildStamp } from '../../options/installation.ts';
import type { Options } from '../../options/schema.ts';
import { type ClientBundle, clientBundle } from './client.ts';

export interface SessionJob {
  /** Covers everything that the session's views show. */
  key: string;
  summary: Summary;
  body: BodyLocation;
  repositoryUrl: string | undefined;
}

/** A session's unit holds this many views of pages, then those of overflow pages, then its published files. */
export interface SessionViews {
  pages: number;
  overflow: number;
  /** The grammars that its pages may load in the browser. */
  languages: string[];
}

/** `path` is below the session's folder. */
export type CachedView = Pick<CachedFile, 'path' | 'digest' | 'size'>;

/** What every page shows, whichever session it is about. */
export interface SiteFacts extends Omit<ClientBundle, 'files'> {
  buildStamp: string;
  /** The made-up samples stand in for transcripts of the site's own. */
  showsSamples: boolean;
  hasWriteUps: boolean;
}

/** Tells the routes what was prepared for them. */
export interface Manifest {
  site: SiteFacts;
  /** A digest of `site`, for pages' cache keys. */
  siteKey: string;
  /** The folder of grammars, below the base. */
  grammars: string;
  /** The ids of retracted and excluded sessions. */
  withdrawn: string[];
  sessions: { id: string; body: BodyLocation; pages: CachedView[]; overflow: CachedView[] }[];
}

export interface PreparedPages {
  /** How many sessions had no views in the cache. */
  rendered: number;
  /** Scripts, grammars, images and export data. */
  files: CachedFile[];
}

// What a page costs beyond its session's bytes.
const pageWeight = 15_000;

const largeWeight = 100_000_000;

// Each thread takes some 150 MB, and the largest sites must still build in 2 GB.
const threadLimit = 4;

export const pagesFolder = ({ cache }: Options) => cachePath(cache, 'pages');
export const manifestPath = (options: Options) => join(pagesFolder(options), 'manifest.json');

export async function preparePages(
  options: Options,
  archive: Archive,
  { hasWriteUps, onProgress }: { hasWriteUps: boolean; onProgress?: Progress | undefined },
): Promise<PreparedPages> {
  const folder = pagesFolder(options);
  const cached = readUnits<unknown>(folder);
  const units = new Map<string, Unit<unknown>>();

  async function unitOf<Meta>(key: string, make: () => Promise<Unit<Meta>>): Promise<Unit<Meta>> {
    const unit = (cached.get(key) as Unit<Meta> | undefined) ?? (await make());
    units.set(key, unit);
    return unit;
  }

  const jobs = archive.summaries().map((summary) => {
    const repositoryUrl = Object.entries(options.repositories).find(([name]) => name === summary.project)?.[1];
    const key = digestOf(JSON.stringify([buildStamp, options.base, summary, repositoryUrl]));
    return { key, summary, body: archive.location(summary.id), repositoryUrl };
  });

  // The largest go first, so that no thread is left with one at the end.
  const stale = jobs.filter(({ key }) => !cached.has(key)).sort((a, b) => b.body.length - a.body.length);
  const rendered = await renderInPool(stale, { base: options.base, folder }, onProgress);
  rendered.forEach((unit, index) => cached.set(stale[index]?.key ?? '', unit));

  const files: CachedFile[] = [];
  const languages = new Set<string>();
  const sessions = jobs.map(({ summary: { id }, key, body }) => {
    const unit = cached.get(key) as Unit<SessionViews>;
    const { pages, overflow } = unit.meta;
    const views = unit.files.slice(0, pages + overflow).map(({ path, digest, size }) => ({ path, digest, size }));

    units.set(key, unit);
    files.push(...unit.files.slice(views.length));
    for (const language of unit.meta.languages) languages.add(language);
    return { id, body, pages: views.slice(0, pages), overflow: views.slice(pages) };
  });

  const client = await unitOf('client', async () => {
    const { files, ...meta } = await clientBundle();
    return { files: files.map(({ path, content }) => cacheFile(folder, path, content)), meta };
  });

  const grammars = `grammars/${digestOf(buildStamp).slice(0, 8)}/`;
  const grammarUnit = await unitOf(`grammars ${[...languages].sort()}`, async () => {
    const { grammarFiles } = await import('../../render/highlight/grammars.ts');
    const files = await grammarFiles(languages);
    return { files: files.map(({ path, content }) => cacheFile(folder, grammars + path, content)), meta: null };
  });

  const site: SiteFacts = { buildStamp, showsSamples: archive.showsSamples, hasWriteUps, ...client.meta };
  const withdrawn = [...new Set([...archive.leftOut().keys(), ...readRetractions(options.root).keys()])];
  const manifest: Manifest = { site, siteKey: digestOf(JSON.stringify(site)), grammars, withdrawn, sessions };

  writeAtomically(manifestPath(options), JSON.stringify(manifest));
  keepOnlyUnits(folder, units);
  return { rendered: stale.length, files: [...files, ...client.files, ...grammarUnit.files] };
}

async function renderInPool(items: SessionJob[], context: { base: string; folder: string }, onProgress?: Progress) {
  // Astro and the index need a core meanwhile, and another thread's warm-up only pays off over a lot of work.
  const isLarge = items.reduce((sum, { body }) => sum + body.length + pageWeight, 0) > largeWeight;
  const mostThreads = Math.min(threadLimit, Math.max(1, availableParallelism() - (isLarge ? 0 : 1)));
  const pool = createPool('site/content/worker', { mostThreads, inBackground: true });

  try {
    return await pool.run({
      task: async (batch) => (await import('./worker.ts')).renderSessions(batch),
      name: 'renderSessions',
      items,
      context,
      weigh: ({ body }) => body.length + pageWeight,
      onProgress,
    });
  } finally {
    await pool.close();
  }
}
