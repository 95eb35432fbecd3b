// What `encrypt: true` costs a build and a reader.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generatePassword } from '../../src/site/encryption/password.ts';
import { measurePage, withBrowser } from './browser.js';
import { grow, largestCopies } from './corpus.js';
import { createTable } from './measure.js';
import { createThreadpress } from './threadpress.js';

const loadsPerRun = 3;

export async function encryption({ scratch, sources, runs }) {
  const password = (process.env.THREADPRESS_PASSWORD = generatePassword());
  const sites = ['Encrypted', 'Plain'].map((name) => createThreadpress(join(scratch, name), sources, name));
  const [encrypted] = sites;
  writeFileSync(join(encrypted.root, 'threadpress.config.mjs'), 'export default { encrypt: true };');

  const table = createTable(sites.map(({ name }) => name));
  const copies = largestCopies(sources);

  async function buildBoth(row) {
    for (const site of sites) table.add(row, site.name, (await site.build()).seconds);
  }

  for (let run = 0; run < runs; run++) {
    for (const site of sites) site.forget();
    await buildBoth('Cold build (s)');
    await buildBoth('Rebuild, no change (s)');
    grow(copies[Math.floor(copies.length / 2)].path);
    await buildBoth('Rebuild, one session grown (s)');
  }

  // On both sites the reader comes from the list, where the encrypted one is unlocked.
  const enterAt = (site) => async (page, url) => {
    await page.goto(url);
    if (site === encrypted) {
      await page.getByLabel('Password').fill(password);
      await page.keyboard.press('Enter');
    }
    await page.locator('.rows').first().waitFor();
    await page.waitForLoadState('networkidle');
  };

  await withBrowser(async (visit) => {
    for (let load = 0; load < runs * loadsPerRun; load++) {
      for (const site of sites) {
        const { milliseconds } = await measurePage(visit, { ...site, enter: enterAt(site) }, `s/${copies[0].id}/`);
        table.add('Largest page: load (ms)', site.name, milliseconds);
      }
    }
  });

  table.print();
}
