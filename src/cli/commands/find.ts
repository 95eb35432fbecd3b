import type { Command } from 'commander';
import { UsageError } from '../../model/errors.ts';
import { type FilterFlags, withFilterFlags } from '../flags/filters.ts';
import { withExamples } from '../help.ts';
import { startProgress } from '../progress.ts';
import { openSite, type SiteFlags, withSiteFlags } from '../site.ts';
import { coloursFor, printJson, safeLine, tell } from '../terminal.ts';

type Flags = SiteFlags & FilterFlags & { json?: boolean };

const defaultLimits = { text: 10, json: 100 };

export function findCommand(program: Command): void {
  const command = program
    .command('find')
    .description('find sessions by words that you half remember, best first')
    .argument('<words...>', 'words, a question or a pasted line; put -- before one that starts with a dash')
    .option(
      '--json',
      `print an array of sessions (the first ${defaultLimits.json}, in place of ${defaultLimits.text})`,
    );

  withFilterFlags(withSiteFlags(command)).action(run);
  withExamples(command, [
    'find flaky checkout test',
    'find why did we drop the redis cache --project shop',
    `find '"connection refused"' deploy --json`,
  ]);
}

async function run(words: string[], flags: Flags): Promise<void> {
  const text = words.join(' ').trim();
  if (text === '') throw new UsageError('Give some words to search for.');

  const [site, { openCachedIndex }, { findSessions, plainResult }] = await Promise.all([
    openSite(flags),
    import('../../search/cached.ts'),
    import('../ranked-search.ts'),
  ]);

  const progress = startProgress();
  const onProgress = (done: number, total: number) => progress.update('Indexing sessions', done, total);
  const index = await openCachedIndex(site.options.cache, site.archive, onProgress).finally(progress.clear);

  const limit = flags.limit ?? defaultLimits[flags.json ? 'json' : 'text'];
  const { sessions, hasMore, notes } = await findSessions(site, index, text, { ...flags, limit });

  if (sessions.length === 0 && !hasMore && !flags.json) tell('Nothing found.');
  for (const note of notes) tell(note);

  if (flags.json) printJson(sessions.map(plainResult));
  else {
    const { bold, dim, red, yellow } = coloursFor(process.stdout);

    const entries = sessions.map(({ id, title, url, excerpt, missing }) => {
      const { startedAt, project } = site.archive.summary(id);
      const facts = [startedAt?.slice(0, 10), project, missing.length > 0 && `without ${missing.join(', ')}`];
      const line = excerpt.map(({ text, isMatch }) => (isMatch ? red(safeLine(text)) : safeLine(text))).join('');
      const details = dim(safeLine(facts.filter(Boolean).join(' · ')));
      return `${bold(safeLine(title))}\n  ${line}\n  ${yellow(safeLine(url))}  ${details}\n`;
    });
    process.stdout.write(entries.join('\n'));
  }

  if (hasMore && flags.limit === undefined) tell(`\nThese are the best ${limit}. Add --limit to see more.`);
}
