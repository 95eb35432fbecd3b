import type { Command } from 'commander';
import type { Address } from '../../site/commands/serve.ts';
import type { Overrides } from '../../options/load.ts';
import { withAddressFlags } from '../flags/address.ts';
import { withExamples } from '../help.ts';
import { withSiteFlags } from '../site.ts';

export function devCommand(program: Command): void {
  const command = program
    .command('dev')
    .description('serve the site, and refresh it as transcripts grow')
    .argument('[paths...]', 'files or folders to show in place of the configured sources')
    .option('--base <path>', 'the URL path to serve it under')
    .action(async (paths: string[], flags: Overrides & Address) => {
      const { runDev } = await import('../run/dev.ts');
      await runDev({ ...flags, source: [...paths, ...(flags.source ?? [])] });
    });

  withExamples(withAddressFlags(withSiteFlags(command)), ['dev', 'dev ../shop/.specstory --port 8080']);
}
