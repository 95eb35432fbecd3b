import type { Archive } from '../../archive/archive.ts';
import { findStoredFiles } from '../../archive/stored-files.ts';
import { readTags } from '../../archive/tags.ts';
import { writeWhole } from '../../archive/write-whole.ts';
import { UserError } from '../../model/errors.ts';
import type { Options } from '../../options/schema.ts';
import { createRedactor } from '../../redact/index.ts';
import { git } from '../git.ts';
import { withScratchFolder } from '../scratch.ts';
import { selectSessions } from '../select.ts';
import { openReporting } from '../site.ts';
import { print, printProblems, shortPath, tell } from '../terminal.ts';
import { type Addition, type Plan, planAddition } from './store-session.ts';

export interface AddFlags {
  author?: string;
  project?: string;
  only?: string[];
  since?: string;
  dryRun?: boolean;
}

/** Stores the sessions of `options.sources` under content/. */
export function addSessions(options: Options, flags: AddFlags): Promise<void> {
  // These sources are not the site's, so they stay out of its cache.
  return withScratchFolder(async (cache) => {
    const archive = await openReporting({ ...options, cache });
    const { skipped, excluded } = archive.report();

    printProblems(skipped.map((file) => ({ ...file, message: `skipped: ${file.message}` })));
    if (excluded > 0) tell(`Left out ${excluded}: retracted with \`remove\`, or excluded in the options.`);
    else if (archive.summaries().length === 0) throw new UserError('Those paths hold no session.');

    storeAll(options, archive, flags);
  });
}

function storeAll(options: Options, archive: Archive, flags: AddFlags): void {
  const redactor = createRedactor(options.redact);
  const totals: Record<Plan['action'], number> = { added: 0, updated: 0, unchanged: 0, refused: 0 };
  const written = new Set<string>();

  for (const addition of additionsOf(options, archive, flags)) {
    const plan = planAddition(options.root, redactor, addition);
    totals[plan.action]++;

    if (plan.action === 'refused') {
      printProblems(plan.problems);
      continue;
    }
    if (plan.keptTurns.length > 0) {
      const message = `turn ${plan.keptTurns.join(', ')} keeps its stored blocks: the source's version would move their anchors`;
      printProblems([{ path: plan.path, message }]);
    }
    if (plan.action === 'unchanged') continue;

    if (!flags.dryRun) writeWhole(plan.path, plan.text);
    written.add(addition.session.id);
    print(`${plan.action.padEnd(7)}  ${shortPath(plan.path)}  ${addition.session.title}`);
  }

  const { added, updated, unchanged, refused } = totals;
  tellRedactions(archive, written);
  tell(
    `${added} added, ${updated} updated, ${unchanged} unchanged.${flags.dryRun ? ' Dry run: nothing was written.' : ''}`,
  );
  if (refused > 0) {
    throw new UserError(`${refused} not stored, so as not to overwrite the files above. Mend or delete those first.`);
  }
}

function* additionsOf(options: Options, archive: Archive, flags: AddFlags): Generator<Addition> {
  const { text: redact } = createRedactor(options.redact);
  const [author, project, user] = [flags.author, flags.project, git(options.root, 'config', 'user.name')].map((name) =>
    name?.trim() ? redact(name.trim()) : undefined,
  );
  const storedFiles = findStoredFiles(options);
  const siteTags = readTags(options.root);

  for (const { id } of selectSessions(archive, { project: flags.only, since: flags.since })) {
    const read = archive.load(id);
    // The site's own tags have their own files, where they can be changed.
    const tags = Object.entries(read.tags).filter(([key]) => !Object.hasOwn(siteTags.get(id) ?? {}, key));

    yield {
      session: {
        ...read,
        author: author ?? read.author ?? user ?? null,
        project: project ?? read.project,
        tags: Object.fromEntries(tags),
      },
      sources: archive.pathsOf(id),
      copies: storedFiles.get(id) ?? [],
      addedBy: !author && read.author && read.author !== user ? user : undefined,
    };
  }
}

function tellRedactions(archive: Archive, ids: Set<string>): void {
  const findings = archive.report().findings.filter(({ id }) => ids.has(id));
  const kinds = [...Map.groupBy(findings, ({ kind }) => kind)].map(
    ([kind, found]) => `${kind} (${found.reduce((sum, { count }) => sum + count, 0)})`,
  );
  if (kinds.length > 0) tell(`Redacted: ${kinds.join(', ')}.`);
}
