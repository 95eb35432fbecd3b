import type { Archive, ArchiveReport } from '../archive/archive.ts';
import { withCache } from '../archive/lock.ts';
import { openArchive } from '../archive/open.ts';
import { UserError } from '../model/errors.ts';
import type { Options } from '../options/schema.ts';
import { checkOutput, publishOutput } from './output.ts';
import { pagesOf } from './pages.ts';
import { prepareTemplates, type Templates } from './templates.ts';

export interface BuildSettings {
  /** A broken line or file fails the build. */
  strict?: boolean | undefined;
  onProgress(label: string, done?: number, total?: number): void;
  /** Called once the sources are read, also where the build then fails. */
  onRead(report: ArchiveReport): void;
}

export interface BuildResult {
  sessions: number;
  showsSamples: boolean;
  /** Sessions whose pages were not in the cache. */
  rendered: number;
  files: number;
  bytes: number;
  /** False where the output folder already held this site. */
  changed: boolean;
}

export async function buildSite(options: Options, settings: BuildSettings): Promise<BuildResult> {
  checkOutput(options);

  return withCache(options.cache, async () => {
    // Astro compiles while the transcripts are read, and is stopped if they cannot be.
    const stop = new AbortController();
    const reading = readSources(options, settings);
    reading.catch(() => stop.abort());
    const [archive, templates] = await allOf([reading, prepareTemplates(options, stop.signal)]);

    return publish(options, archive, templates, settings);
  });
}

async function readSources(options: Options, { strict, onProgress, onRead }: BuildSettings): Promise<Archive> {
  const archive = await openArchive(options, (done, total) => onProgress('Reading transcripts', done, total));
  const report = archive.report();
  onRead(report);

  if (strict && report.problems.length > 0) {
    throw new UserError('Nothing was published, because --strict allows no broken line or file.');
  }
  // Where every session was retracted the site must still be rebuilt, or the last of them would stay in it.
  if (archive.summaries().length + report.excluded === 0) {
    const paths = options.sources.map(({ path }) => path).join(', ');
    throw new UserError(
      `No session was found in ${paths}. Threadpress reads SpecStory Markdown and CSM, Claude Code and Codex JSONL.`,
    );
  }

  return archive;
}

async function publish(
  options: Options,
  archive: Archive,
  templates: Templates,
  { onProgress }: BuildSettings,
): Promise<BuildResult> {
  const pages = pagesOf(options, archive, templates);
  await pages.overview();
  const rendered = await pages.sessions((done, total) => onProgress('Rendering pages', done, total));

  const sets = [templates.assets, await pages.finish()];
  const changed = await publishOutput(options, sets);
  const files = sets.flatMap((set) => set.files);

  return {
    sessions: archive.summaries().length,
    showsSamples: archive.showsSamples,
    rendered,
    files: files.length,
    bytes: files.reduce((sum, { size }) => sum + size, 0),
    changed,
  };
}

/** Like `Promise.all`, but it fails only once all have ended, so that nothing writes to the cache without the lock. */
async function allOf<const Tasks extends Promise<unknown>[]>(tasks: Tasks) {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}
