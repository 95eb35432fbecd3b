import { existsSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { UserError } from '../../model/errors.ts';
import { permalink } from '../../model/permalinks.ts';
import { withExamples } from '../help.ts';
import { openReporting, openSite, optionsFor, type SiteFlags, withSiteFlags } from '../site.ts';
import { print } from '../terminal.ts';

type Flags = SiteFlags & { url?: boolean; all?: boolean };

export function resolveCommand(program: Command): void {
  const command = program
    .command('resolve')
    .description("print a session's file or permalink, or a file's id")
    .argument('<id-or-file>', 'an id, the start of one, or a transcript')
    .option('--url', 'print the permalink')
    .option('--all', 'print every file of the session, the most complete first');

  withSiteFlags(command).action(run);
  withExamples(command, ['resolve 3f2a', 'resolve 3f2a --url', 'resolve .specstory/history/2026-04-24_09-09Z-cart.md']);
}

async function run(target: string, flags: Flags): Promise<void> {
  if (statSync(target, { throwIfNoEntry: false })?.isFile()) return resolveFile(target, flags);

  const { options, archive } = await openSite(flags);
  const id = archive.resolve(target);
  const paths = archive.pathsOf(id).slice(0, flags.all ? undefined : 1);
  print(flags.url ? permalink(options, id) : paths.join('\n'));
}

async function resolveFile(path: string, flags: Flags): Promise<void> {
  const options = await optionsFor(flags);
  const hasSources = options.sources.every((source) => existsSync(source.path));
  let ids = hasSources ? (await openReporting(options)).idsIn(path) : [];

  // A file that the site does not hold yet has its id all the same.
  if (ids.length === 0) {
    const { withScratchFolder } = await import('../../cache/lock.ts');
    const alone = async (cache: string) => openReporting(await optionsFor({ site: flags.site, source: [path], cache }));
    ids = await withScratchFolder(async (cache) => (await alone(cache)).idsIn(path));
  }

  if (ids.length === 0) throw new UserError(`${path}: holds no session, or only ones that this site leaves out.`);
  print(ids.map((id) => (flags.url ? permalink(options, id) : id)).join('\n'));
}
