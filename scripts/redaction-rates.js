// Prints how many of the probes in tests/redact/probes are caught, and how many ordinary lines change.
// Usage: node scripts/redaction-rates.js [set…]
import { createRedactor } from '../src/redact/index.ts';
import { probeSets, readProbes, tryProbe } from '../tests/redact/probes.ts';

const redactor = createRedactor({ patterns: [], allow: [] });

for (const name of process.argv.length > 2 ? process.argv.slice(2) : probeSets) {
  const tried = readProbes(name).map((probe) => ({ ...probe, ...tryProbe(redactor, probe) }));
  const { ordinary = [], secret = [] } = Object.groupBy(tried, ({ kind }) => (kind === 'ordinary' ? kind : 'secret'));
  const failures = (probes) => probes.filter(({ passes }) => !passes);

  console.log(
    `${name}: ${secret.length - failures(secret).length} of ${secret.length} caught, ` +
      `${failures(ordinary).length} of ${ordinary.length} ordinary lines changed`,
  );
  for (const { line } of failures(tried)) console.log(`  ${line}`);
}
