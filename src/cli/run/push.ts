import { permalink } from '../../model/permalinks.ts';
import type { PageResult } from '../../push/push.ts';
import { savedPages } from '../../push/saved-pages.ts';
import type { Connection, Service } from '../../push/service.ts';
import { pushSessions } from '../../push/sessions.ts';
import { systemClock } from '../../push/transport.ts';
import { counted } from '../../render/words.ts';
import { type ExportFlags, openChosen } from '../flags/export.ts';
import { startProgress } from '../progress.ts';
import { print, safeLine, tell } from '../terminal.ts';

export type PushFlags = ExportFlags & { dryRun?: boolean; force?: boolean };

const verbs: Record<PageResult['action'], [done: string, planned: string]> = {
  create: ['Created', 'Would create'],
  update: ['Updated', 'Would update'],
  keep: ['Unchanged', 'Unchanged'],
  remove: ['Trashed', 'Would trash'],
};

export async function runPush<Unit>(
  prefixes: string[],
  flags: PushFlags,
  open: (connection: Connection) => Promise<Service<Unit>>,
): Promise<void> {
  const { dryRun = false, force = false } = flags;
  const { options, archive, ids } = await openChosen(prefixes, flags);

  const progress = startProgress();
  let label = 'Connecting';
  let requests = 0;

  const warn = (message: string) => {
    progress.clear();
    tell(message);
  };
  const timing = {
    clock: systemClock,
    onRequest: () => progress.update(`${label}, request`, (requests += 1)),
    onWait: (seconds: number) => warn(`Waiting ${seconds} s before trying again.`),
  };

  try {
    const service = await open({ environment: process.env, timing, force, warn });
    const saved = savedPages(options.cache, service.address);
    const results: PageResult[] = [];
    if (!options.siteUrl) warn('Set siteUrl in the options, so that the pages can link back to the site.');

    await saved.exclusively(() =>
      pushSessions(ids, service, {
        selection: flags,
        dryRun,
        force,
        saved,
        timing,
        warn,
        onPlan,

        load(id, index) {
          label = `Session ${index + 1} of ${ids.length}`;
          return { session: archive.load(id), permalink: permalink(options, id), subfolder: archive.subfolderOf(id) };
        },

        onPushed(pages) {
          progress.clear();
          for (const page of pages) print(describe(page, dryRun));
          results.push(...pages);
        },

        onFailure(subject, error) {
          warn(`${subject}: ${error.message}`);
          process.exitCode = 1;
        },
      }),
    );

    const written = results.filter(({ action }) => action !== 'keep');
    const pages = `${counted(written.length, 'page')} (${sizeOf(written)})`;
    warn(
      dryRun
        ? `Dry run: nothing was written. A push would change ${pages}.`
        : `Changed ${counted(written.length, 'page')}.`,
    );
  } finally {
    progress.clear();
  }

  /** A long push says first how much it will write: a Free Notion workspace has few blocks to spend. */
  function onPlan(pages: PageResult[]): void {
    const written = pages.filter(({ action }) => action !== 'keep');
    if (!dryRun && written.length > 0)
      warn(`${label}: writing ${counted(written.length, 'page')} (${sizeOf(written)}).`);
  }
}

function sizeOf(pages: PageResult[]): string {
  const total = (field: 'blocks' | 'bytes' | 'requests') => pages.reduce((sum, page) => sum + page[field], 0);
  const kilobytes = Math.ceil(total('bytes') / 1000);
  return `${counted(total('blocks'), 'block')}, ${kilobytes} KB, ${counted(total('requests'), 'write request')}`;
}

function describe(page: PageResult, dryRun: boolean): string {
  const size = dryRun && page.action !== 'keep' && `(${sizeOf([page])})`;
  return safeLine([verbs[page.action][dryRun ? 1 : 0], page.url, page.title, size].filter(Boolean).join('  '));
}
