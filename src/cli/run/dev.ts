import { loadOptions, type Overrides } from '../../options/load.ts';
import { startDev } from '../../site/commands/dev.ts';
import type { Address } from '../../site/commands/serve.ts';
import { printReading } from '../build-report.ts';
import { print, printProblems, tell } from '../terminal.ts';

/** Serves the site with `astro dev` until it is stopped. */
export async function runDev(flags: Overrides & Address): Promise<void> {
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(0));

  const options = await loadOptions(flags);
  let isFirstReading = true;

  const url = await startDev(flags, {
    info: tell,
    error: tell,
    onRead(archive) {
      if (isFirstReading) printReading(archive.report(), options);
      else printProblems(archive.problems());
      isFirstReading = false;
    },
  });

  print(`Serving ${url}`);
}
