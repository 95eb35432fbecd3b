import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compare, race } from './compare.js';
import { multiply } from './corpus.js';
import { encryption } from './encryption.js';
import { extremes } from './extremes.js';
import { generateSpecStory } from './generate.js';
import { peer } from './peer.js';
import { search } from './search.js';
import { createThreadpress } from './threadpress.js';

/** Ten times the sessions against the sessions themselves. */
function scale({ scratch, sources, runs }) {
  multiply(sources, join(scratch, 'tenfold'), 10);
  const tenfold = createThreadpress(join(scratch, 'large'), join(scratch, 'tenfold'), 'Ten times');
  return race([tenfold, createThreadpress(join(scratch, 'small'), sources, 'Once')], sources, runs);
}

const suites = { compare, scale, search, encryption, extremes, peer };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    suite: { type: 'string', default: 'compare' },
    runs: { type: 'string', default: '3' },
    queries: { type: 'string' },
    baseline: { type: 'string' },
  },
});
const runs = Number(values.runs);

if (!Object.hasOwn(suites, values.suite) || !(runs >= 1)) {
  console.error(`Usage: npm run bench -- [folder] [--suite ${Object.keys(suites).join('|')}] [--runs N]`);
  console.error('The search suite also takes --queries FILE and --baseline FOLDER.');
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), 'threadpress-bench-'));
const sources = join(scratch, 'sources');

try {
  // A copy, since the rebuilds change it.
  if (positionals[0]) cpSync(positionals[0], sources, { recursive: true });
  else generateSpecStory(sources);

  await suites[values.suite]({ ...values, scratch, sources, runs });
  console.log(
    `\nMedians of ${runs} on ${availableParallelism()} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
