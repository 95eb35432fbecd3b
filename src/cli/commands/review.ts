import type { Command } from 'commander';
import type { Selection } from '../../export/selection.ts';
import type { Review } from '../../export/review.ts';
import { permalink } from '../../model/permalinks.ts';
import { clipped } from '../../model/text.ts';
import { withSelectionFlags } from '../flags/export.ts';
import { withExamples } from '../help.ts';
import { openSite, type SiteFlags, withSiteFlags } from '../site.ts';
import { printTable } from '../table.ts';
import { print, printJson, safeLine } from '../terminal.ts';

const most = { rowsOfKind: 20, anchors: 6, characters: 50 };

export function reviewCommand(program: Command): void {
  const command = program
    .command('review')
    .description('before sharing a session, show what was removed from it and what is still worth a look')
    .argument('<id>', 'an id, or the start of one')
    .option('--anonymous', 'review what `export --anonymous` would hold')
    .option('--json', 'print every finding, with all its anchors');

  withSiteFlags(withSelectionFlags(command)).action(run);
  withExamples(command, ['review 3f2a', 'review 3f2a --turns 3-7 --anonymous']);
}

async function run(prefix: string, flags: SiteFlags & Selection & { json?: boolean }): Promise<void> {
  const [{ options, archive }, { reviewOf }] = await Promise.all([openSite(flags), import('../../export/review.ts')]);
  const id = archive.resolve(prefix);
  const review = reviewOf(archive.load(id), permalink(options, id), flags);

  if (flags.json) printJson(review);
  else printReview(review);
}

function printReview({ id, title, url, removed, worthALook }: Review): void {
  const total = removed.reduce((sum, { count }) => sum + count, 0);
  print(`${safeLine(title)}\n${url}\n\nRemoved by redaction: ${total || 'nothing'}`);
  printRows(removed);

  print(`\nStill worth a look: ${worthALook.length || 'nothing found'}`);
  const kinds = [...Map.groupBy(worthALook, ({ kind }) => kind).values()];
  const shown = kinds.flatMap((items) => items.slice(0, most.rowsOfKind));
  printRows(shown);

  if (shown.length < worthALook.length) print(`  and ${worthALook.length - shown.length} more, which --json lists`);
  print(
    `\nThis is no guarantee, so read what you share. To take text out: threadpress hide ${safeLine(id)} --text <text>`,
  );
}

function printRows(rows: (Review['removed'][number] & { value?: string })[]): void {
  const places = ({ anchors }: (typeof rows)[number]) => {
    const names = anchors.slice(0, most.anchors).map((anchor) => (anchor ? `#${anchor}` : 'metadata'));
    return names.join(' ') + (anchors.length > names.length ? ` and ${anchors.length - names.length} more` : '');
  };

  printTable(rows, [
    { cell: ({ kind }) => `  ${kind}` },
    { cell: ({ value }) => value && clipped(value, most.characters) },
    { cell: ({ count }) => `${count}×` },
    { cell: places },
  ]);
}
