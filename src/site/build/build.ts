import type { Archive, ArchiveReport } from '../../archive/archive.ts';
import { cachePath, withCache } from '../../cache/folder.ts';
import { sweepEnded } from '../../cache/lock.ts';
import { openArchive } from '../../archive/open.ts';
import type { Progress } from '../../cache/pool.ts';
import { readRetractions } from '../../archive/records/retractions.ts';
import { UserError } from '../../model/errors.ts';
import type { Options } from '../../options/schema.ts';
import { updateSearchIndex } from '../../search/build.ts';
import { checkOutput, publishOutput } from './output.ts';
import { pagesOf } from './pages.ts';
import { prepareTemplates } from './templates.ts';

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

/** Where each running `dev` keeps its site. */
export function previewsFolder({ cache }: Options): string {
  return cachePath(cache, 'dev');
}

export async function buildSite(options: Options, settings: BuildSettings): Promise<BuildResult> {
  checkOutput(options);

  return withCache(options.cache, async () => {
    sweepEnded(previewsFolder(options));
    const { archive, rendered, sets } = await makeFiles(options, settings);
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
  });
}

/** Each step starts as soon as it can: Astro compiles while transcripts are read, and Pagefind waits for no page. */
async function makeFiles(options: Options, settings: BuildSettings) {
  const stop = new AbortController();
  const searchFolder = cachePath(options.cache, 'search');
  const progress = sharedProgress(settings.onProgress);

  const compiling = prepareTemplates(options, stop.signal);
  const reading = readSources(options, settings);
  reading.catch(() => stop.abort());

  const preparing = Promise.all([reading, compiling]).then(([archive, templates]) =>
    pagesOf(options, archive, templates),
  );
  const writeUps = preparing.then((pages) => pages.overview());
  const rendering = preparing.then((pages) => pages.sessions(progress('pages')));
  const indexing = reading.then((archive) =>
    updateSearchIndex({ archive, pages: writeUps, folder: searchFolder, onProgress: progress('index') }),
  );

  // All must end before a failure is passed on, or one would write to the cache without the lock.
  const steps = [reading, compiling, preparing, writeUps, rendering, indexing] as const;
  await Promise.allSettled(steps);
  const [archive, templates, pages, , rendered, index] = await Promise.all(steps);

  return { archive, rendered, sets: [templates.assets, await pages.finish(), { folder: searchFolder, files: index }] };
}

/** One line for steps that run side by side. */
function sharedProgress(onProgress: BuildSettings['onProgress']): (step: string) => Progress {
  const steps = new Map<string, string>();

  return (step) => (done, total) => {
    steps.set(step, `${step} ${done}/${total}`);
    onProgress(`Building ${[...steps.values()].join(', ')}`);
  };
}

async function readSources(options: Options, { strict, onProgress, onRead }: BuildSettings): Promise<Archive> {
  const archive = await openArchive(options, (done, total) => onProgress('Reading transcripts', done, total));
  const report = archive.report();
  onRead(report);

  if (strict && report.problems.length > 0) {
    throw new UserError('Nothing was published, because --strict allows no broken line or file.');
  }
  // Where every session was retracted the site must still be rebuilt, or the last of them would stay in it.
  if (archive.summaries().length + report.excluded === 0 && readRetractions(options.root).size === 0) {
    const paths = options.sources.map(({ path }) => path).join(', ');
    throw new UserError(
      `No session was found in ${paths}. Threadpress reads SpecStory Markdown and CSM, Claude Code and Codex JSONL.`,
    );
  }

  return archive;
}
