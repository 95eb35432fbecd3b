import type { Command } from 'commander';
import { withExamples } from '../help.ts';
import { openSite, type SiteFlags, withSiteFlags } from '../site.ts';
import { coloursFor, safeText, tell } from '../terminal.ts';

export function diffCommand(program: Command): void {
  const command = program
    .command('diff')
    .description("show two sessions' replies as a unified diff")
    .argument('<a>', 'an id, or the start of one')
    .argument('<b>', 'another');

  withSiteFlags(command).action(run);
  withExamples(command, ['diff 3f2a 91c0']);
}

async function run(a: string, b: string, flags: SiteFlags): Promise<void> {
  const [{ archive }, { unifiedDiff }] = await Promise.all([openSite(flags), import('../unified-diff.ts')]);
  const lines = unifiedDiff(archive.load(archive.resolve(a)), archive.load(archive.resolve(b)));
  if (lines.length === 0) return tell('The replies are the same.');

  const { bold, cyan, green, red } = coloursFor(process.stdout);
  const paints = new Map(Object.entries({ '@': cyan, '+': green, '-': red }));
  const painted = lines
    .map(safeText)
    .map((line, index) => (index < 2 ? bold : paints.get(line.charAt(0)))?.(line) ?? line);
  process.stdout.write(`${painted.join('\n')}\n`);
}
