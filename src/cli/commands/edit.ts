import type { Command } from 'commander';
import { withExamples } from '../help.ts';
import { openSite, type SiteFlags, withSiteFlags } from '../site.ts';
import { print, safeLine } from '../terminal.ts';

type Flags = SiteFlags & { title?: string | false; note?: string | false; pin?: boolean };

export function editCommand(program: Command): void {
  const command = program
    .command('edit')
    .description("set, clear or show a session's title, note and pin")
    .argument('<id>', 'an id, or the start of one')
    .option('--title <title>', "a title in place of the session's own")
    .option('--no-title', "go back to the session's own title")
    .option('--note <note>', 'a note that is shown with the session')
    .option('--no-note', 'take the note off')
    .option('--pin', 'put the session at the top of the list')
    .option('--no-pin', 'unpin it');

  withSiteFlags(command).action(run);
  withExamples(command, [
    'edit 3f2a --title "Why checkout was flaky" --pin',
    'edit 3f2a --no-note --no-pin',
    'edit 3f2a',
  ]);
}

async function run(prefix: string, { title, note, pin, ...flags }: Flags): Promise<void> {
  const { editSession } = await import('../../team/edit.ts');
  const site = await openSite(flags);
  const id = site.archive.resolve(prefix);
  const orCleared = (value: string | false | undefined) => (value === false ? null : value);

  editSession(site, id, { title: orCleared(title), note: orCleared(note), pinned: pin });

  const edited = (await openSite(flags)).archive.summary(id);
  print(`Title:  ${safeLine(edited.title)}`);
  if (edited.note) print(`Note:   ${edited.note.replaceAll('\n', '\n        ')}`);
  print(`Pinned: ${edited.pinned ? 'yes' : 'no'}`);
}
