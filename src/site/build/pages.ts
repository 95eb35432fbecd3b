import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Archive } from '../../archive/archive.ts';
import { createPool, type Progress } from '../../cache/pool.ts';
import { digestOf, keepOnlyUnits, readUnits, type Unit } from '../../cache/store.ts';
import type { Summary } from '../../model/summary.ts';
import type { Options } from '../../options/schema.ts';
import type { OverviewFiles } from '../overview-files.ts';
import { filesBelow, type StoredFiles } from './folders.ts';
import { pagesFolder, type Renderer, siteContext, storeSiteFiles } from './renderer.ts';
import type { Templates } from './templates.ts';
import type { SessionJob } from './worker.ts';

// What a page costs beyond its session's bytes.
const pageWeight = 15_000;
const maxRelated = 6;

export interface Pages {
  /** Every page that is not a session's. Gives the team's write-ups, for the search index. */
  overview(): Promise<OverviewFiles['writeUps']>;
  /** Gives how many sessions had to be rendered. */
  sessions(onProgress: Progress): Promise<number>;
  /** Adds the files of `public/`, and drops from the cache all that this build did not use. */
  finish(): Promise<StoredFiles>;
}

/** Renders what the cache does not hold. A unit's key covers everything that its files show. */
export function pagesOf(options: Options, archive: Archive, templates: Templates): Pages {
  const folder = pagesFolder(options);
  const previous = readUnits<unknown>(folder);
  const units = new Map<string, Unit<unknown>>();
  const summaries = archive.summaries();

  let unpacked: Renderer | undefined;
  const renderer = () => (unpacked ??= { options, showsSamples: archive.showsSamples, entry: templates.unpack() });
  const keyOf = (name: string, shown: string[]) => digestOf([name, templates.key, archive.showsSamples, shown].join());

  async function cached<Meta>(key: string, make: () => Promise<Unit<Meta>>): Promise<Meta> {
    const unit = (previous.get(key) as Unit<Meta> | undefined) ?? (await make());
    units.set(key, unit);
    return unit.meta;
  }

  return {
    overview: () =>
      cached(
        keyOf(
          'overview',
          summaries.map(({ digest }) => digest),
        ),
        async () => {
          const { overviewFiles } = await import('../overview-files.ts');
          const { files, writeUps } = await overviewFiles(archive, await siteContext(renderer(), summaries));
          return { files: storeSiteFiles(options, files), meta: writeUps };
        },
      ),

    async sessions(onProgress) {
      const jobs = sessionJobs(archive).map((job) => ({
        job,
        key: keyOf(
          'session',
          [job.summary, ...job.related].map(({ digest }) => digest),
        ),
      }));
      // The largest go first, so that no thread is left with one at the end.
      const stale = jobs
        .filter(({ key }) => !previous.has(key))
        .sort((a, b) => b.job.summary.bytes - a.job.summary.bytes);

      const rendered =
        stale.length > 0
          ? await render(
              stale.map(({ job }) => job),
              renderer(),
              onProgress,
            )
          : [];
      rendered.forEach((unit, index) => previous.set(stale[index]?.key ?? '', unit));

      const languages = new Set<string>();
      for (const { key } of jobs) {
        const unit = previous.get(key) as Unit<string[]>;
        units.set(key, unit);
        for (const language of unit.meta) languages.add(language);
      }

      const sorted = [...languages].sort();
      await cached(keyOf('shared', sorted), async () => {
        const { sharedFiles } = await import('../session-files.ts');
        return { files: storeSiteFiles(options, await sharedFiles(sorted)), meta: null };
      });

      return stale.length;
    },

    async finish() {
      const publicFolder = join(options.root, 'public');
      for (const path of filesBelow(publicFolder)) {
        const content = readFileSync(join(publicFolder, path));
        await cached(`${path} ${digestOf(content)}`, async () => ({
          files: storeSiteFiles(options, [{ path, content }]),
          meta: null,
        }));
      }

      keepOnlyUnits(folder, units);
      return { folder, files: [...units.values()].flatMap((unit) => unit.files) };
    },
  };
}

function sessionJobs(archive: Archive): SessionJob[] {
  // The oldest are listed, so that one more session with a common prompt changes no other page.
  const byPrompt = Map.groupBy(archive.summaries().toReversed(), (summary) => summary.promptKey);
  const relatedTo = (summary: Summary) =>
    (summary.promptKey === null ? [] : (byPrompt.get(summary.promptKey) ?? []))
      .slice(0, maxRelated + 1)
      .filter((other) => other !== summary)
      .slice(0, maxRelated);

  return archive
    .summaries()
    .map((summary) => ({ summary, related: relatedTo(summary), body: archive.location(summary.id) }));
}

async function render(items: SessionJob[], context: Renderer, onProgress: Progress): Promise<Unit<string[]>[]> {
  const pool = createPool('site/build/worker');

  try {
    return await pool.run({
      task: async (batch) => (await import('./worker.ts')).renderSessions(batch),
      name: 'renderSessions',
      items,
      context,
      weigh: ({ summary }) => summary.bytes + pageWeight,
      onProgress,
    });
  } finally {
    await pool.close();
  }
}
