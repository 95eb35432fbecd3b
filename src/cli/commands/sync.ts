import { type Command, Option } from 'commander';
import type { SyncPlan } from '../../team/sync/plan.ts';
import { collect, withExamples } from '../help.ts';
import { optionsFor, type SiteFlags, siteOption } from '../site.ts';
import { print, safeLine, tell } from '../terminal.ts';

interface Flags extends Pick<SiteFlags, 'site'> {
  now?: boolean;
  dryRun?: boolean;
  hold?: string[];
  share?: string[];
}

export function syncCommand(program: Command): void {
  const byId = (flags: string, description: string) =>
    new Option(flags, `${description} (repeatable)`).argParser(collect).conflicts(['now', 'dryRun']);

  const command = program
    .command('sync')
    .description('add the sessions that you chose, commit them, pull and push')
    .option('--now', 'do not wait until a session has been idle')
    .option('--dry-run', 'show what is waiting and what would go, and change nothing')
    .addOption(byId('--hold <id>', 'hold this session back, and sync nothing'))
    .addOption(byId('--share <id>', 'have later syncs share this session, whatever its project'))
    .addOption(siteOption())
    .action(run);

  withExamples(command, ['sync', 'sync --dry-run', 'sync --hold 3f2a', 'sync --now']);
}

async function run({ site, now, dryRun, hold = [], share = [] }: Flags): Promise<void> {
  const [{ findSite }, { markSessions, planSync }, { sync }] = await Promise.all([
    import('../../options/load.ts'),
    import('../../team/sync/plan.ts'),
    import('../../team/sync/sync.ts'),
  ]);

  if (hold.length + share.length > 0) {
    const marked = await markSessions(await optionsFor({ site }), { hold, share });
    for (const id of marked.shared) print(`${id} will be shared.`);
    for (const id of marked.held) print(`${id} is held back.`);
    for (const id of marked.stored) tell(`${id} is already in the site. \`threadpress remove\` retracts it.`);
  } else if (dryRun) printPlan(await planSync(await optionsFor({ site }), { now }));
  else {
    // The options are loaded after the pull, which may be what mends them.
    const pushed = await sync(findSite(site), { now });
    if (pushed > 0 && process.stderr.isTTY) tell(`Pushed ${pushed} ${pushed === 1 ? 'file' : 'files'}.`);
  }
}

function printPlan({ due, waiting, held, unchosen }: SyncPlan): void {
  const clock = (time: number) => new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  const row = (state: string, ...cells: string[]) => print(safeLine([state.padEnd(7), ...cells].join('  ')));

  for (const { id, title } of due) row('goes', id, title);
  for (const { id, title, until } of waiting) row('waits', id, title, `(until ${clock(until)})`);
  for (const id of held) row('held', id);

  tell(
    `${due.length} would go, ${waiting.length} waiting, ${held.length} held back, ${unchosen} not chosen. Nothing was changed.`,
  );
}
