import { dirname, join } from 'node:path';
import { createBaseline } from './baseline.js';
import { measurePage, measureSearches, withBrowser } from './browser.js';
import { addSession, chooseQueries, grow, largestCopies } from './corpus.js';
import { createTable, sizeOf } from './measure.js';
import { createThreadpress } from './threadpress.js';

const loadsPerRun = 5;

/** Threadpress against the baseline, in turn. */
export function compare({ scratch, sources, runs }) {
  const baseline = createBaseline(join(scratch, 'baseline'));
  baseline.take(sources);

  return race([{ ...baseline, sources }, createThreadpress(join(scratch, 'threadpress'), sources)], sources, runs);
}

/** Builds, rebuilds and reads each of two sites. The queries and the largest page come from the folder `sample`. */
export async function race(sites, sample, runs) {
  const table = createTable(sites.map(({ name }) => name));
  const copies = largestCopies(sample);
  const queries = chooseQueries(copies);
  console.error(`Queries: ${queries.join(', ')}`);

  async function rebuild(row, change) {
    const changed = new Map(
      [...new Set(sites.map(({ sources }) => sources))].map((sources) => [sources, change?.(sources)]),
    );

    for (const site of sites) {
      if (change) site.take?.(site.sources, changed.get(site.sources));
      table.add(row, site.name, (await site.build()).seconds);
    }
  }

  for (let run = 0; run < runs; run++) {
    for (const site of sites) {
      site.forget();
      const { seconds, megabytes } = await site.build();
      table.add('Cold build (s)', site.name, seconds);
      table.add('Peak memory (MB)', site.name, megabytes);
    }

    await rebuild('Rebuild, no change (s)');
    await rebuild('Rebuild, one session grown (s)', (sources) => {
      const { id } = copies[Math.floor((copies.length * (run + 1)) / (runs + 1))];
      const { path } = largestCopies(sources).find((copy) => copy.id === id);
      grow(path);
      return path;
    });
    await rebuild('Rebuild, one session added (s)', (sources) => {
      const folder = dirname(largestCopies(sources)[0].path);
      addSession(folder, `added-${run}`);
      return join(folder, `added-${run}.md`);
    });
  }

  for (const { name, out } of sites) {
    const { files, megabytes } = sizeOf(out);
    table.add('Output (MB)', name, megabytes);
    table.add('Output (files)', name, files);
  }

  // The sites take turns at each step, so that a slow spell of the machine falls on both.
  await withBrowser(async (visit) => {
    for (let run = 0; run < runs; run++) {
      await measureSearches(visit, sites, queries, table);

      for (let load = 0; load < loadsPerRun; load++) {
        for (const site of sites) {
          const { milliseconds, nodes } = await measurePage(visit, site, `s/${copies[0].id}/`);
          table.add('Largest page: load (ms)', site.name, milliseconds);
          table.add('Largest page: DOM nodes', site.name, nodes);
        }
      }
    }
  });

  table.print();
}
