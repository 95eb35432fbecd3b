// claude-replay turns one log into one HTML file, with no index and no highlighting. It is fetched for this run only.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { multiply } from './corpus.js';
import { createTable, filesBelow, measure } from './measure.js';
import { createThreadpress } from './threadpress.js';

/** Ten times a folder of Claude Code and Codex logs. The peer gets a process a file, on every core. */
export async function peer({ scratch, sources, runs }) {
  const [tenfold, home, out] = ['tenfold', 'home', 'replays'].map((name) => join(scratch, name));
  multiply(sources, tenfold, 10);
  for (const folder of [home, out]) mkdirSync(folder);

  const logs = filesBelow(tenfold).filter((path) => path.endsWith('.jsonl'));
  if (logs.length === 0) throw new Error('This suite needs a folder of Claude Code or Codex logs.');

  execFileSync('npm', ['install', '--prefix', join(scratch, 'peer'), '--ignore-scripts', 'claude-replay@0.9.0']);
  const executable = join(scratch, 'peer/node_modules/.bin/claude-replay');

  const failed = new Set();

  async function replayAll() {
    const start = performance.now();
    const queue = logs.entries();

    const lane = async () => {
      for (const [number, log] of queue) {
        const args = [executable, log, '-o', join(out, `${number}.html`)];
        await measure(args, { env: { HOME: home }, memory: false }).catch(() => failed.add(log));
      }
    };
    await Promise.all(Array.from({ length: availableParallelism() }, lane));
    return (performance.now() - start) / 1000;
  }

  const site = createThreadpress(join(scratch, 'site'), tenfold);
  const table = createTable(['claude-replay', site.name]);
  const row = `${logs.length} logs, cold (s)`;

  for (let run = 0; run < runs; run++) {
    table.add(row, 'claude-replay', await replayAll());
    site.forget();
    table.add(row, site.name, (await site.build()).seconds);
  }
  table.print();
  console.log(`claude-replay failed on ${failed.size} of them. Its time is mostly that of starting Node for each log.`);
}
