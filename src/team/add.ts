import type { Archive } from '../archive/archive.ts';
import { claimCache } from '../cache/folder.ts';
import { createCleaner } from '../archive/clean-stored.ts';
import { isExcluded } from '../archive/exclusions.ts';
import { readRemovals } from '../archive/records/removals.ts';
import { findStoredFiles, readStoredFiles, type StoredFiles } from '../archive/sources/stored-files.ts';
import { writeWhole } from '../cache/write-whole.ts';
import { UserError } from '../model/errors.ts';
import type { Options } from '../options/schema.ts';
import { createRedactor } from '../redact/index.ts';
import { git } from './git.ts';
import { withScratchFolder } from '../cli/scratch.ts';
import { openReporting } from '../cli/site.ts';
import { print, printProblems, printSkipped, shortPath, tell } from '../cli/terminal.ts';
import { additionsOf, type Choice } from './additions.ts';
import { lastAdd } from './last-add.ts';
import { retract } from './remove.ts';
import { type Addition, type Plan, planAddition } from './store-session.ts';

export interface AddFlags extends Omit<Choice, 'user'> {
  dryRun?: boolean;
}

/** Stores the sessions of `options.sources` under content/. */
export async function addSessions(options: Options, flags: AddFlags): Promise<void> {
  const user = git(options.root, 'config', 'user.name');
  const last = lastAdd(options, [flags.author, flags.project, flags.only, flags.since, user]);
  if (last.isRepeated) return tell('Nothing has changed since the last add.');
  if (!flags.dryRun) claimCache(options.cache);

  // These sources are not the site's, so they stay out of its cache.
  await withScratchFolder(async (cache) => {
    const archive = await openReporting({ ...options, cache });
    const { skipped, excluded, problems } = archive.report();

    printSkipped(skipped);
    if (excluded > 0) tell(`Left out ${excluded}: retracted with \`remove\`, or excluded in the options.`);
    else if (archive.summaries().length === 0) throw new UserError('Those paths hold no session.');

    const storedFiles = findStoredFiles(options);
    await retractExcluded(options, archive, storedFiles, flags);
    storeAll(options, archive, additionsOf(options, archive, storedFiles, { ...flags, user }), flags);

    // A broken file is reported every time.
    if (!flags.dryRun && problems.length === 0) last.remember();
  });
}

/** A stored copy that lacks what now excludes its session would stay published. */
async function retractExcluded(options: Options, archive: Archive, storedFiles: StoredFiles, { dryRun }: AddFlags) {
  const removed = readRemovals(options.root);
  const isPublished = (id: string) => {
    const { copies } = readStoredFiles(storedFiles.get(id) ?? []);
    return copies.length > 0 && !copies.some(({ path, session }) => isExcluded({ session, paths: [path] }, options));
  };

  const ids = [...archive.leftOut().keys()].filter((id) => !removed.has(id) && isPublished(id));
  for (const id of ids)
    tell(`${id} is stored, and its source is now left out, so it ${dryRun ? 'would be' : 'is'} retracted.`);
  if (ids.length > 0 && !dryRun) await retract(options, ids, storedFiles);
}

function storeAll(options: Options, archive: Archive, additions: Iterable<Addition>, { dryRun }: AddFlags): void {
  const clean = createCleaner({ redactor: createRedactor(options.redact), publish: options.publish });
  const totals: Record<Plan['action'], number> = { added: 0, updated: 0, unchanged: 0, refused: 0 };
  const written = new Set<string>();

  for (const addition of additions) {
    const plan = planAddition(options.root, clean, addition);
    totals[plan.action]++;

    if (plan.action === 'refused') {
      printProblems(plan.problems);
      continue;
    }
    if (plan.keptTurns.length > 0) {
      const message = `turn ${plan.keptTurns.join(', ')} keeps its stored order: the source's would move its anchors`;
      printProblems([{ path: plan.path, message }]);
    }

    for (const [path, text] of plan.texts) {
      if (!dryRun) writeWhole(path, text);
      written.add(addition.session.id);
      print(`${plan.action.padEnd(7)}  ${shortPath(path)}  ${addition.session.title}`);
    }
  }

  const { added, updated, unchanged, refused } = totals;
  tellRedactions(archive, written);
  tell(`${added} added, ${updated} updated, ${unchanged} unchanged.${dryRun ? ' Dry run: nothing was written.' : ''}`);
  if (refused > 0) {
    throw new UserError(`${refused} not stored, so as not to overwrite the files above. Mend or delete those first.`);
  }
}

function tellRedactions(archive: Archive, ids: Set<string>): void {
  const findings = archive.report().findings.filter(({ id }) => ids.has(id));
  const kinds = [...Map.groupBy(findings, ({ kind }) => kind)].map(
    ([kind, found]) => `${kind} (${found.reduce((sum, { count }) => sum + count, 0)})`,
  );
  if (kinds.length > 0) tell(`Redacted: ${kinds.join(', ')}.`);
}
