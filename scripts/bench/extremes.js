// The sizes at which things break, and everything that a user waits for besides a build.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { measurePage, timePasting, timeSearch, withBrowser } from './browser.js';
import { grow, largestCopies } from './corpus.js';
import { generateCsm, generateSpecStory } from './generate.js';
import { createTable, measure, sizeOf } from './measure.js';
import { createThreadpress, executable } from './threadpress.js';

const formats = ['md', 'html', 'json', 'confluence', 'notion'];

export async function extremes({ scratch, sources, runs }) {
  const table = createTable(['Threadpress']);
  const add = (row, value) => table.add(row, 'Threadpress', value);

  /** The first run warms the cache. */
  async function time(row, run) {
    await run();
    for (let round = 0; round < runs; round++) add(`${row} (ms)`, (await run()).seconds * 1000);
  }

  function siteOf(name, generate) {
    generate(join(scratch, name, 'sources'));
    return createThreadpress(join(scratch, name, 'site'), join(scratch, name, 'sources'), name);
  }

  async function build(site, inBrowser) {
    const { seconds, megabytes } = await site.build();
    add(`${site.name}: cold build (s)`, seconds);
    add(`${site.name}: peak memory (MB)`, megabytes);
    add(`${site.name}: files`, sizeOf(site.out).files);

    await withBrowser((visit) =>
      inBrowser(async (row, path, act) => {
        const { milliseconds } = await (act
          ? visit(site, path, async (page) => ({ milliseconds: await act(page) }))
          : measurePage(visit, site, path));
        add(`${site.name}: ${row} (ms)`, milliseconds);
      }),
    );
  }

  await time('node -e 0', () => measure(['-e', '0'], { memory: false }));
  for (const count of [50, 5000]) {
    const site = siteOf(`${count} CSM sessions`, (folder) => generateCsm(folder, count));
    for (const command of [
      'list',
      'resolve csm_7_1',
      'search bakerlo',
      'find timeout',
      'diff csm_7_1 csm_8_1',
      'export csm_7_1',
    ]) {
      await time(`${site.name}: ${command.split(' ')[0]}`, () => site.run(...command.split(' ')));
    }
  }

  await build(
    siteOf('20,000 CSM sessions', (folder) => generateCsm(folder, 20_000)),
    async (look) => {
      await look('open the list', '');
      await look('filter the list', '', (page) =>
        timePasting(page, { field: 'main input[type=search]', text: 'timeout', selector: '.rows > li', count: 10 }),
      );
      await look('search', 'search/', (page) => timeSearch(page, 'timeout'));
    },
  );

  await build(
    siteOf('A 50 MB session', (folder) => generateSpecStory(folder, { count: 1, bytesOf: () => 50e6 })),
    async (look) => {
      await look('open its page', 's/made-up-0/');
    },
  );

  const site = createThreadpress(join(scratch, 'corpus'), sources, 'The corpus');
  const [largest, second] = largestCopies(sources);

  await build(site, async (look) => {
    await look('open the largest fold', `s/${largest.id}/`, openLargestFold);
    await look('compare the largest two', `compare/?a=${largest.id}&b=${second.id}&view=diff`, async (page) => {
      await page.locator('.diff-row').first().waitFor();
      return page.evaluate(() => performance.now());
    });
  });

  await time('The corpus: diff the largest two', () => site.run('diff', largest.id, second.id));
  for (const format of formats)
    await time(`The corpus: export the largest as ${format}`, () => site.run('export', largest.id, '--format', format));

  const addAll = () => measure([executable, 'add', sources, '--author', 'Ida'], { cwd: site.root, memory: false });
  add('The corpus: add (ms)', (await addAll()).seconds * 1000);
  await time('The corpus: add again', addAll);
  rmSync(join(site.root, 'content'), { recursive: true });

  await withDev(site, second, (refresh) => time('The corpus: dev shows a grown session', refresh));
  table.print();
}

/** Until the frame after it opens. */
function openLargestFold(page) {
  return page.evaluate(async () => {
    const [fold] = [...document.querySelectorAll('details[data-block=tool]')].sort(
      (a, b) => b.textContent.length - a.textContent.length,
    );
    const start = performance.now();

    for (let open = fold; open; open = open.parentElement.closest('details')) open.open = true;
    fold.scrollIntoView();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
  });
}

/** Times each refresh from the change of a session's file until its page has arrived. */
async function withDev(site, { id, path }, use) {
  const child = spawn(process.execPath, [executable, 'dev', site.sources, '--port', '0'], { cwd: site.root });
  const told = (word) => new Promise((resolve) => child.stderr.on('data', (line) => line.includes(word) && resolve()));

  try {
    const [url] = /http\S+/.exec((await once(child.stdout, 'data'))[0]);
    const load = async (address) => (await fetch(url + address)).text();
    let page = await load(`s/${id}/`);

    await use(async () => {
      // The index is updated after the pages, and a refresh waits for the last one's.
      await load('search/manifest.json');
      const [start, before, refreshed] = [performance.now(), page, told('Refreshed')];
      grow(path);
      await refreshed;
      page = await load(`s/${id}/`);

      if (page === before) throw new Error(`dev did not show that ${id} grew.`);
      return { seconds: (performance.now() - start) / 1000 };
    });
  } finally {
    child.kill();
    await once(child, 'exit');
  }
}
