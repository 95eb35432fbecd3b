import type { Command } from 'commander';
import { withScratchFolder } from '../../cache/lock.ts';
import { UsageError, UserError } from '../../model/errors.ts';
import { clipped } from '../../model/text.ts';
import type { AddedSession, AddRequest, AddResult } from '../../team/add.ts';
import { parseTime } from '../flags/filters.ts';
import { collect, withExamples } from '../help.ts';
import { startProgress } from '../progress.ts';
import { confirm } from '../prompts.ts';
import { optionsFor, type SiteFlags, withSiteFlags } from '../site.ts';
import { print, printProblems, printSkipped, safeLine, shortPath, tell } from '../terminal.ts';
import { printChanges, printRemoved } from './remove.ts';

type Flags = SiteFlags &
  Pick<AddRequest, 'author' | 'project' | 'only' | 'since' | 'reread' | 'dryRun'> & { yes?: boolean };

const shownLength = 200;

export function addCommand(program: Command): void {
  const command = program
    .command('add')
    .description('store sessions under content/, redacted, or update the stored ones')
    .argument('[paths...]', 'transcripts, or folders to search for them')
    .option('--author <name>', "whose they are (default: as the source says, else git's user.name)")
    .option('--project <name>', 'their project (default: as the source says)')
    .option('--only <project>', "only this project's sessions (repeatable)", collect)
    .option('--since <date>', 'only sessions started on or after this day or time', parseTime)
    .option('--reread', 'also bring back text that earlier rules or an edit by hand took out, after showing it')
    .option('--yes', 'with --reread, do not ask')
    .option('--dry-run', 'show what would be stored, and write nothing');

  withSiteFlags(command).action(run);
  withExamples(command, [
    'add ~/.claude/projects --only shop --dry-run',
    'add ~/code/shop/.specstory ~/.csm/history',
    'add ~/.codex/sessions --since 2026-04-01 --author "Ada Park"',
    'add ~/.claude/projects --only shop --reread',
  ]);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const source = [...paths, ...(flags.source ?? [])];
  if (source.length === 0) throw new UsageError('Name what to add, such as: threadpress add ~/.claude/projects');

  const [{ addSessions }, { privateRulesOf, readSettings }] = await Promise.all([
    import('../../team/add.ts'),
    import('../../team/sync/settings.ts'),
  ]);
  const options = await optionsFor({ ...flags, source });
  const settings = readSettings(options.root);
  const privateRules = settings && privateRulesOf(settings);
  const progress = startProgress();
  const onProgress = (done: number, total: number) => progress.update('Reading sessions', done, total);

  const add = (request?: AddRequest) =>
    addSessions(options, { ...flags, privateRules, onProgress, ...request }).finally(progress.clear);
  if (!flags.reread) return report(await add(), flags);

  await withScratchFolder(async (sourceCache) => {
    const preview = await add({ sourceCache, dryRun: true });
    const returning = preview.sessions.filter(({ returning }) => returning.length > 0);
    printReturning(returning);
    if (flags.dryRun) return report(preview, flags);

    if (returning.length > 0 && !flags.yes && !(await confirm('Store this text again?'))) {
      throw new UserError('Nothing was changed. To store it without being asked, add --yes.');
    }
    report(await add({ sourceCache }), flags);
  });
}

function printReturning(sessions: AddedSession[]): void {
  tell(sessions.length > 0 ? 'This text would return:' : 'No text would return.');

  for (const { id, returning } of sessions) {
    // A value that one pattern took out usually stands in many places.
    const byText = [...Map.groupBy(returning, ({ text }) => clipped(safeLine(text), shownLength))];

    for (const [text, places] of byText) {
      const more = places.length > 1 ? ` (and ${places.length - 1} more)` : '';
      print(`  ${id}${places[0]?.anchor && `#${places[0].anchor}`}${more}  ${text}`);
    }
  }
}

function report(result: AddResult, { dryRun, reread }: Flags): void {
  if (result.isRepeat) return tell('Nothing has changed since the last add.');
  const count = (wanted: string) => result.sessions.filter(({ action }) => action === wanted).length;

  printProblems(result.problems);
  printSkipped(result.skipped);
  if (result.excluded > 0) tell(`Left out ${result.excluded}: retracted with \`remove\`, held back or excluded.`);
  else if (result.found === 0) throw new UserError('Those paths hold no session.');

  for (const { id } of result.retractions) {
    tell(`${id} is stored, and its source is now left out, so it ${dryRun ? 'would be' : 'is'} retracted.`);
  }
  if (!dryRun) printRemoved(result.retractions);

  if (result.tidied.size > 0)
    print(`${dryRun ? 'Would bring' : 'Brought'} other files in line with the site's rules and retractions:`);
  printChanges(result.tidied);

  if (result.unmatchedProjects.length > 0) {
    const [unmatched, found] = [result.unmatchedProjects.join(' or '), result.projects.join(', ') || 'none'];
    const message = `No session to add is of the project ${unmatched}. Found: ${found}.`;
    if (result.sessions.length === 0) throw new UserError(message);
    tell(message);
  }

  for (const { action, written, title } of result.sessions) {
    for (const path of written) print(`${action.padEnd(7)}  ${shortPath(path)}  ${title}`);
  }

  const redacted = Object.entries(result.redacted).map(([kind, count]) => `${kind} (${count})`);
  if (redacted.length > 0) tell(`Redacted: ${redacted.join(', ')}.`);

  const totals = `${count('added')} added, ${count('updated')} updated, ${count('unchanged')} unchanged.`;
  tell(dryRun ? `${totals} Dry run: nothing was written.` : totals);

  const lacking = result.sessions.filter(({ returning }) => returning.length > 0).map(({ id }) => id);
  if (lacking.length > 0 && !reread) {
    const named = lacking.slice(0, 3).join(', ') + (lacking.length > 3 ? ` and ${lacking.length - 3} more` : '');
    tell(
      `The source of ${named} has text that was redacted or deleted by hand, or not read, when it was stored. It stays out.`,
    );
    tell(
      'To see it and bring it back, run this again with --reread. To keep it out for everyone, use `threadpress hide`.',
    );
  }

  if (count('refused') > 0) {
    const remedy = 'so as not to overwrite the files above. Mend or delete those first';
    throw new UserError(`${count('refused')} not stored, ${remedy}.`);
  }
}
