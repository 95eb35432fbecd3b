import { type Command, Option } from 'commander';
import type { Archive } from '../archive/archive.ts';
import type { Overrides } from '../options/load.ts';
import type { Options } from '../options/schema.ts';
import { collect } from './help.ts';
import { startProgress } from './progress.ts';
import { printProblems } from './terminal.ts';

export type SiteFlags = Pick<Overrides, 'site' | 'source' | 'cache'>;

export interface Site {
  options: Options;
  archive: Archive;
}

export function siteOption(): Option {
  return new Option('--site <dir>', "the site's folder (default: the working folder)").env('THREADPRESS_SITE');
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
  return { options, archive: await openReporting(options) };
}

export async function openReporting(options: Options): Promise<Archive> {
  const { openArchive } = await import('../archive/open.ts');
  const progress = startProgress();
  const onProgress = (done: number, total: number) => progress.update('Reading sessions', done, total);
  const archive = await openArchive(options, onProgress).finally(progress.clear);

  printProblems(archive.problems());
  return archive;
}
