import { statSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { Archive, Site } from '../archive/archive.ts';
import { realPath } from '../cache/paths.ts';
import type { Overrides } from '../options/load.ts';
import type { Options } from '../options/schema.ts';
import { collect } from './help.ts';
import { startProgress } from './progress.ts';
import { printProblems, printSkipped } from './terminal.ts';

export type SiteFlags = Pick<Overrides, 'site' | 'source' | 'cache'>;

export type { Site };

export function siteOption(): Option {
  return new Option('--site <dir>', "the site's folder (default: the nearest one with an options file)").env(
    'THREADPRESS_SITE',
  );
}

/** The flags of every command that reads sessions. */
export function withSiteFlags(command: Command): Command {
  return command
    .addOption(siteOption())
    .option('--source <path>', 'read this file or folder in place of the configured sources (repeatable)', collect)
    .option('--cache <dir>', 'keep the cache here');
}

export async function optionsFor(flags: Overrides): Promise<Options> {
  const { loadOptions } = await import('../options/load.ts');
  return loadOptions(flags);
}

/** Opens the site's sessions, and reports broken lines and files on standard error. */
export async function openSite({ site, source, cache }: SiteFlags): Promise<Site> {
  const options = await optionsFor({ site, source, cache });
  const archive = await openReporting(options);

  // A folder is expected to hold other files too, but whoever names a file expects it to be read.
  const files = new Set(options.sources.flatMap(({ path }) => (statSync(path).isFile() ? realPath(path) : [])));
  if (files.size > 0) printSkipped(archive.report().skipped.filter(({ path }) => files.has(path)));
  return { options, archive };
}

export async function openReporting(options: Options): Promise<Archive> {
  const { openArchive } = await import('../archive/open.ts');
  const progress = startProgress();
  const onProgress = (done: number, total: number) => progress.update('Reading sessions', done, total);
  const archive = await openArchive(options, onProgress).finally(progress.clear);

  printProblems(archive.problems());
  return archive;
}
