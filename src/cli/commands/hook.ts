import { Argument, type Command, Option } from 'commander';
import { cachePath, prepareCache } from '../../cache/folder.ts';
import { withExamples } from '../help.ts';
import { openReporting, optionsFor, type Site, type SiteFlags, withSiteFlags } from '../site.ts';
import { print, tell } from '../terminal.ts';

export function hookCommand(program: Command): void {
  const command = program
    .command('hook')
    .description('print a git hook that links each commit to the sessions that changed its files')
    .addArgument(new Argument('<name>', 'the git hook').choices(['post-commit']))
    .addOption(new Option('--run', 'what the printed hook calls').hideHelp());

  withSiteFlags(command).action(run);
  withExamples(command, [
    'hook post-commit > ~/code/shop/.git/hooks/post-commit',
    'hook post-commit --source ~/.claude/projects',
  ]);
}

async function run(_name: string, flags: SiteFlags & { run?: boolean }): Promise<void> {
  if (flags.run) {
    const { tagCommit } = await import('../../team/commit-tag.ts');
    for (const line of tagCommit(await openForHook(flags), process.cwd())) tell(`threadpress: ${line}`);
  } else {
    const { postCommitScript } = await import('../../team/hook-script.ts');
    print(postCommitScript(await optionsFor(flags), flags));
    tell('Save this as .git/hooks/post-commit in your project, and make it executable with chmod +x.');
  }
}

/** Other sources get a cache within the site's, or each commit would displace what a build needs. */
async function openForHook(flags: SiteFlags): Promise<Site> {
  const options = await optionsFor(flags);
  prepareCache(options.cache);

  const cache = flags.source ? cachePath(options.cache, 'hook') : options.cache;
  return { options, archive: await openReporting({ ...options, cache }) };
}
