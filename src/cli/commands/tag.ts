import { type Command, Option } from 'commander';
import { UsageError } from '../../model/errors.ts';
import { facetValues } from '../../model/filters.ts';
import { withExamples } from '../help.ts';
import { openSite, type SiteFlags, withSiteFlags } from '../site.ts';
import { print, safeLine } from '../terminal.ts';

type Flags = SiteFlags & { key?: string; value?: string; delete?: boolean };

export function tagCommand(program: Command): void {
  const command = program
    .command('tag')
    .description("set, delete or show a session's tags")
    .argument('<id>', 'an id, or the start of one')
    .option('--key <key>', 'the tag to set or delete; with none, the tags are shown')
    .option('--value <value>', 'its value')
    .addOption(new Option('--delete', 'take the tag off').conflicts('value'));

  withSiteFlags(command).action(run);
  withExamples(command, ['tag 3f2a --key ticket --value SHOP-412', 'tag 3f2a --key ticket --delete', 'tag 3f2a']);
}

async function run(prefix: string, { key, value, ...flags }: Flags): Promise<void> {
  if (key === undefined && (value !== undefined || flags.delete)) throw new UsageError('Name the tag with --key.');
  if (key !== undefined && !/^[^\s:]+$/.test(key)) throw new UsageError('A key is one word, with no colon in it.');

  const site = await openSite(flags);
  const id = site.archive.resolve(prefix);

  if (key === undefined) {
    for (const line of facetValues(site.archive.summary(id), 'tag')) print(safeLine(line));
  } else {
    const { deleteTag, setTag } = await import('../../team/edit.ts');
    print(safeLine(flags.delete ? deleteTag(site, id, key) : setTag(site, id, key, value ?? '')));
  }
}
