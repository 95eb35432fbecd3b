import type { Command } from 'commander';
import { UsageError, UserError } from '../../model/errors.ts';
import type { AddRequest, AddResult } from '../../team/add.ts';
import { parseTime } from '../filter-flags.ts';
import { collect, withExamples } from '../help.ts';
import { startProgress } from '../progress.ts';
import { optionsFor, type SiteFlags, withSiteFlags } from '../site.ts';
import { print, printProblems, printSkipped, shortPath, tell } from '../terminal.ts';
import { printRetractions } from './remove.ts';

type Flags = SiteFlags & Pick<AddRequest, 'author' | 'project' | 'only' | 'since' | 'dryRun'>;

export function addCommand(program: Command): void {
  const command = program
    .command('add')
    .description('store sessions under content/, redacted, or update the stored ones')
    .argument('[paths...]', 'transcripts, or folders to search for them')
    .option('--author <name>', "whose they are (default: as the source says, else git's user.name)")
    .option('--project <name>', 'their project (default: as the source says)')
    .option('--only <project>', "only this project's sessions (repeatable)", collect)
    .option('--since <date>', 'only sessions started on or after this day or time', parseTime)
    .option('--dry-run', 'show what would be stored, and write nothing');

  withSiteFlags(command).action(run);
  withExamples(command, [
    'add ~/.claude/projects --only shop --dry-run',
    'add ~/code/shop/.specstory ~/.csm/history',
    'add ~/.codex/sessions --since 2026-04-01 --author "Ada Park"',
  ]);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const source = [...paths, ...(flags.source ?? [])];
  if (source.length === 0) throw new UsageError('Name what to add, such as: threadpress add ~/.claude/projects');

  const { addSessions } = await import('../../team/add.ts');
  const options = await optionsFor({ ...flags, source });
  const progress = startProgress();
  const onProgress = (done: number, total: number) => progress.update('Reading sessions', done, total);

  report(await addSessions(options, { ...flags, onProgress }).finally(progress.clear), flags);
}

function report(result: AddResult, { dryRun }: Flags): void {
  if (result.isRepeat) return tell('Nothing has changed since the last add.');
  const count = (wanted: string) => result.sessions.filter(({ action }) => action === wanted).length;

  printProblems(result.problems);
  printSkipped(result.skipped);
  if (result.excluded > 0) tell(`Left out ${result.excluded}: retracted with \`remove\`, or excluded in the options.`);
  else if (result.found === 0) throw new UserError('Those paths hold no session.');

  for (const { id } of result.retractions) {
    tell(`${id} is stored, and its source is now left out, so it ${dryRun ? 'would be' : 'is'} retracted.`);
  }
  if (!dryRun) printRetractions(result.retractions);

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

  if (count('refused') > 0) {
    const remedy = 'so as not to overwrite the files above. Mend or delete those first';
    throw new UserError(`${count('refused')} not stored, ${remedy}.`);
  }
}
