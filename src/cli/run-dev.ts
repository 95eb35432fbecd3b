import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { processName } from '../cache/lock.ts';
import { previewsFolder } from '../site/build/build.ts';
import { liveReload } from '../site/build/live-reload.ts';
import { type Address, serveSite } from '../site/build/serve.ts';
import { nextState, siteState } from '../site/build/watch.ts';
import { messageOf } from '../model/errors.ts';
import { loadOptions, type Overrides } from '../options/load.ts';
import { describeBuild } from './build-report.ts';
import { runBuild } from './run-build.ts';
import { print, tell } from './terminal.ts';

/** Builds, serves and rebuilds until it is stopped. Its site lies in the cache, so `dist` is left alone. */
export async function runDev(flags: Overrides & Address): Promise<never> {
  const folder = join(previewsFolder(await loadOptions(flags)), processName());
  const out = join(folder, 'site');
  const options = () => loadOptions({ ...flags, out });

  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(0));

  let state = await siteState(options);
  tell(`Built ${describeBuild(await runBuild(await options(), {}), performance.now())}`);
  print(`Serving ${await serveSite(out, flags, liveReload(out))}`);

  for (;;) {
    state = await nextState(options, state);
    const start = performance.now();

    try {
      const result = await runBuild(await options(), { quiet: true });
      if (result.changed) tell(`Refreshed ${describeBuild(result, performance.now() - start)}`);
    } catch (error) {
      tell(`${messageOf(error)}\nStill serving the last good site.`);
    }
  }
}
