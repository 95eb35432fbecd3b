// How often search finds the right session, and how soon, beside stock Pagefind.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createBaseline } from './baseline.js';
import { measureSearches, withBrowser } from './browser.js';
import { chooseQueries, largestCopies } from './corpus.js';
import { createTable, measure } from './measure.js';
import { createThreadpress } from './threadpress.js';

/**
 * `queries` is a JSON file: an array of `{ "query": "…", "sessions": ["<id>", …] }`, where any of the sessions is right.
 * The baseline takes long to build, so the folder `baseline` keeps it for later runs on the same transcripts.
 */
export async function search({ scratch, sources, runs, queries, baseline: kept }) {
  const list = queries && JSON.parse(readFileSync(queries, 'utf8'));
  const baseline = await builtBaseline(kept ?? join(scratch, 'baseline'), sources);
  const threadpress = createThreadpress(join(scratch, 'threadpress'), sources);
  await threadpress.build();

  const sites = [baseline, threadpress];
  const table = createTable(sites.map(({ name }) => name));
  const timed = chooseQueries(largestCopies(sources));

  await withBrowser(async (visit) => {
    for (const site of list ? sites : []) {
      const firstFive = site === baseline ? baselineFirstFive : threadpressFirstFive;
      const { ranks } = await visit(site, 'search/', async (page) => ({ ranks: await ranksOf(page, list, firstFive) }));
      const share = (test) => (100 * ranks.filter(test).length) / ranks.length;

      table.add(
        'Right session first (%)',
        site.name,
        share((rank) => rank === 1),
      );
      table.add(
        'Right session in the first five (%)',
        site.name,
        share((rank) => rank > 0),
      );
      table.add(`Misses, of ${list.length} queries`, site.name, ranks.filter((rank) => rank === 0).length);
    }

    for (let run = 0; run < runs; run++) await measureSearches(visit, sites, timed, table);
  });

  for (let run = 0; run < runs; run++) {
    for (const query of timed) {
      table.add('node -e 0 (ms)', threadpress.name, (await measure(['-e', '0'], { memory: false })).seconds * 1000);
      table.add('find (ms)', threadpress.name, (await threadpress.run('find', query)).seconds * 1000);
    }
  }

  table.print();
}

async function builtBaseline(root, sources) {
  if (existsSync(join(root, 'dist/pagefind'))) return { name: 'Baseline', out: join(root, 'dist') };

  const baseline = createBaseline(root);
  baseline.take(sources);
  await baseline.build();
  return baseline;
}

/** For each query, the rank of its first right session, or 0 if none is among the first five. */
async function ranksOf(page, list, firstFive) {
  const ranks = [];

  for (const { query, sessions } of list) {
    const paths = await firstFive(page, query);
    ranks.push(paths.findIndex((path) => sessions.some((id) => path === `/s/${id}/`)) + 1);
  }
  return ranks;
}

function baselineFirstFive(page, query) {
  return page.evaluate(async (query) => {
    const { results } = await (await import('/pagefind/pagefind.js')).search(query);
    return Promise.all(results.slice(0, 5).map(async ({ data }) => (await data()).url));
  }, query);
}

async function threadpressFirstFive(page, query) {
  await page.locator('main input[type=search]').fill(query);
  await page.keyboard.press('Enter');
  await page.locator('.search-results[aria-busy=false]').waitFor({ state: 'attached' });

  const paths = await page.locator('a[data-search-result]').evaluateAll((links) => links.map((link) => link.pathname));
  return [...new Set(paths)].slice(0, 5);
}
