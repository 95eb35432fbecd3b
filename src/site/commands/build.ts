// `threadpress build` is `astro build` and three things more: it does nothing when nothing changed, it builds aside,
// and it swaps the result in.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Archive, ArchiveReport } from '../../archive/archive.ts';
import { openArchive } from '../../archive/open.ts';
import { readChecksummed, writeChecksummed } from '../../cache/files.ts';
import { cachePath, withCache } from '../../cache/folder.ts';
import { sweepEnded } from '../../cache/lock.ts';
import { filesBelow, isInside } from '../../cache/paths.ts';
import type { Progress } from '../../cache/pool.ts';
import { digestOf } from '../../cache/store.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { buildStamp, packageRoot } from '../../options/installation.ts';
import { namedFiles, type Options } from '../../options/schema.ts';
import type { Content } from '../content/prepare.ts';
import { checkOutput, swapOutput } from './output.ts';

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

interface LastBuild {
  /** Digests of what went in and of what came out. */
  input: string;
  output: string;
  /** The team's own files that Vite read. */
  imports: string[];
}

export async function buildSite(options: Options, settings: BuildSettings): Promise<BuildResult> {
  checkOutput(options);

  // Another password makes another site.
  const secret = options.encrypt
    ? await (await import('../encryption/password.ts')).deriveSiteSecret(options)
    : undefined;
  const digestOfInput = (archive: Archive, imports: string[]) =>
    inputDigest(options, archive, imports) + (secret?.parameters.check ?? '');

  return withCache(options.cache, async () => {
    sweepEnded(cachePath(options.cache, 'dev'));
    const record = cachePath(options.cache, 'last-build');
    const last: LastBuild | undefined = JSON.parse(readChecksummed(record)?.toString() ?? 'null') ?? undefined;
    const reading = readSources(options, settings);

    const result = async (rendered: number, changed: boolean, { files, bytes }: { files: number; bytes: number }) => {
      const archive = await reading;
      return {
        sessions: archive.summaries().length,
        showsSamples: archive.showsSamples,
        rendered,
        changed,
        files,
        bytes,
      };
    };

    // With no earlier build to compare with, Astro starts while the sources are read.
    if (last && last.input === digestOfInput(await reading, last.imports)) {
      const output = describeOutput(options.out);
      if (output.digest === last.output) return result(0, false, output);
    }

    rmSync(record, { force: true });
    const { rendered, imports } = await runAstro(options, reading, settings);
    const output = describeOutput(options.out);
    const built: LastBuild = { input: digestOfInput(await reading, imports), output: output.digest, imports };

    writeChecksummed(record, JSON.stringify(built));
    return result(rendered, true, output);
  });
}

async function readSources(options: Options, { strict, onProgress, onRead }: BuildSettings): Promise<Archive> {
  const archive = await openArchive(options, (done, total) => onProgress('Reading transcripts', done, total));
  const report = archive.report();
  onRead(report);

  if (strict && report.problems.length > 0) {
    throw new UserError('Nothing was published, because --strict allows no broken line or file.');
  }
  return archive;
}

async function runAstro(options: Options, reading: Promise<Archive>, { onProgress }: BuildSettings) {
  // Until the content waits for it, a failure would count as unhandled.
  reading.catch(() => undefined);

  // A build runs much code for a few seconds each. By default V8's optimising compiler takes a quarter of the processor
  // time, mostly for functions that finish before that pays off.
  setFlagsFromString('--invocation-count-for-turbofan=100000');

  const [{ prepareContent }, { readWriteUps }] = await Promise.all([
    import('../content/prepare.ts'),
    import('../write-ups/read.ts'),
  ]);
  const content = prepareContent(options, reading, { readWriteUps, progressOf: sharedProgress(onProgress) });
  const root = cachePath(options.cache, 'project');

  try {
    const modules = await buildProject(root, options, content);
    await swapOutput(options, join(root, 'dist'));

    const isOurs = (path: string) =>
      [join(packageRoot, 'src'), root].some((folder) => isInside(path, folder)) ||
      path.includes(`${sep}node_modules${sep}`);
    const imports = modules
      .filter(isAbsolute)
      .map((path) => resolve(path))
      .filter((path) => !isOurs(path));
    return { rendered: (await content.pages).rendered, imports: imports.sort() };
  } finally {
    await content.settled;
    rmSync(root, { recursive: true, force: true });
  }
}

/** Gives the ids of the modules that Vite read. */
async function buildProject(root: string, options: Options, content: Content): Promise<string[]> {
  process.env.NODE_ENV = 'production';
  const [{ build }, { createAstroProject }] = await Promise.all([import('astro'), import('./astro-project.ts')]);
  const project = createAstroProject(root, options, { loadOptions: async () => options, content });
  const modules = new Set<string>();
  const workingFolder = process.cwd();

  const listModules = {
    name: 'threadpress:list-modules',
    buildEnd(this: { getModuleIds(): Iterable<string> }) {
      for (const id of this.getModuleIds()) modules.add(id.replace(/\?.*/, ''));
    },
  };

  // Astro puts its temporary files in the working folder.
  process.chdir(root);
  try {
    await build({
      ...project,
      logLevel: 'silent',
      vite: { ...project.vite, plugins: [...project.vite.plugins, listModules] },
    });
    return [...modules];
  } catch (error) {
    // Astro wraps what the content failed with in errors of its own.
    await Promise.all([content.pages, content.index]);
    throw error instanceof Error && 'syscall' in error ? error : new UserError(messageOf(error), { cause: error });
  } finally {
    process.chdir(workingFolder);
  }
}

/** One line for steps that run side by side. */
function sharedProgress(onProgress: BuildSettings['onProgress']): (step: string) => Progress {
  const steps = new Map<string, string>();

  return (step) => (done, total) => {
    steps.set(step, `${step} ${done}/${total}`);
    onProgress(`Building ${[...steps.values()].join(', ')}`);
  };
}

/** Changes with anything that could change the site. */
function inputDigest(options: Options, archive: Archive, imports: string[]): string {
  // Style sheets that are reached by @import are not among Vite's modules.
  const folders = options.customCss.map((path) => dirname(path)).filter(existsSync);
  const styles = folders.flatMap((folder) =>
    readdirSync(folder).flatMap((name) => (name.endsWith('.css') ? join(folder, name) : [])),
  );
  const ownFiles = ['content/pages', 'public'].flatMap((name) => {
    const folder = join(options.root, name);
    return filesBelow(folder).map((path) => join(folder, path));
  });

  const paths = [...namedFiles(options), ...styles, ...ownFiles, ...imports];
  const contents = paths.map((path) => [path, existsSync(path) && digestOf(readFileSync(path))]);

  return digestOf(JSON.stringify([buildStamp, options, archive.showsSamples, archive.summaries(), contents]));
}

function describeOutput(out: string): { files: number; bytes: number; digest: string } {
  const files = filesBelow(out).map((path) => {
    const { size, mtimeMs } = statSync(join(out, path));
    return { path, size, mtimeMs };
  });

  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  return { files: files.length, bytes, digest: digestOf(JSON.stringify(files)) };
}
