import type { Command } from 'commander';
import type { Overrides } from '../../options/load.ts';
import { withExamples } from '../help.ts';
import { optionsFor, withSiteFlags } from '../site.ts';
import { print, shortPath } from '../terminal.ts';

export function buildCommand(program: Command): void {
  const command = program
    .command('build')
    .description('turn transcripts into a site')
    .argument('[paths...]', 'files or folders to publish in place of the configured sources')
    .option('--out <dir>', 'write the site here (default: dist)')
    .option('--base <path>', 'the URL path that the site is served under, such as /team/ai/')
    .option('--strict', 'fail on a broken line or file')
    .action(build);

  withExamples(withSiteFlags(command), ['build', 'build ../shop/.specstory --out site --base /team/ai/']);
}

async function build(paths: string[], flags: Overrides & { strict?: boolean }): Promise<void> {
  const options = await optionsFor({ ...flags, source: [...paths, ...(flags.source ?? [])] });
  const [{ runBuild }, { describeBuild }] = await Promise.all([
    import('../run/build.ts'),
    import('../build-report.ts'),
  ]);

  const result = await runBuild(options, flags);
  print(`Published ${describeBuild(result, performance.now())}. The site is in ${shortPath(options.out)}`);
}
