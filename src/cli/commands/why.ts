import type { Command } from 'commander';
import { withExamples } from '../help.ts';
import { openSite, type SiteFlags, withSiteFlags } from '../site.ts';
import { printTable } from '../table.ts';
import { coloursFor, printJson, tell } from '../terminal.ts';

export function whyCommand(program: Command): void {
  const command = program
    .command('why')
    .description('print the permalinks of the turns behind a commit, a file or a pull request')
    .argument('<subject>', "a commit, the end of a file's path, or a pull request's number or address")
    .option('--json', 'print an array of turns');

  withSiteFlags(command).action(run);
  withExamples(command, ['why 6302351', 'why src/cart.ts', 'why https://github.com/acme/shop/pull/412']);
}

async function run(subject: string, flags: SiteFlags & { json?: boolean }): Promise<void> {
  const [site, { turnsBehind }] = await Promise.all([openSite(flags), import('../../team/why.ts')]);
  const turns = turnsBehind(site, subject, process.cwd());

  if (flags.json) return printJson(turns);
  if (turns.length === 0) return tell(`No session records a commit, file or pull request that matches ${subject}.`);

  const colours = coloursFor(process.stdout);
  printTable(turns, [
    { cell: ({ url }) => url, paint: colours.cyan },
    { cell: ({ at }) => at?.slice(0, 10), paint: colours.dim },
    { cell: ({ action, prompt, title }) => `${action} · “${prompt || title}”` },
  ]);
}
