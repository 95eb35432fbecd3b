import type { Command } from 'commander';
import type { Address } from '../../site/commands/serve.ts';
import type { Overrides } from '../../options/load.ts';
import { withAddressFlags } from '../flags/address.ts';
import { withExamples } from '../help.ts';
import { optionsFor, siteOption } from '../site.ts';
import { print } from '../terminal.ts';

export function serveCommand(program: Command): void {
  const command = program
    .command('serve')
    .description('serve the built site')
    .argument('[dir]', 'the built site (default: dist)')
    .option('--out <dir>', 'the same, as for build')
    .addOption(siteOption())
    .action(serve);

  withExamples(withAddressFlags(command), ['serve', 'serve site --port 8080']);
}

async function serve(folder: string | undefined, flags: Overrides & Address): Promise<void> {
  const { out } = await optionsFor({ site: flags.site, out: folder ?? flags.out });
  const { serveSite } = await import('../../site/commands/serve.ts');
  print(`Serving ${await serveSite(out, flags)}`);
}
