import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { probeSession, probeSets, readProbes, tryProbe } from './probes.ts';
import { redactor } from './support.ts';

const probes = probeSets.flatMap(readProbes);

// Secrets that stay, or stay in part, and ordinary lines that change.
const knownFaults = [
  'https://api.telegram.org/bot§{d10}:AA§{a33}/sendMessage',
  'Created user deploy with the temporary password §P (must be changed)',
  'Rotated the key. The old one was §K and the new one is §H.',
  '§{d15}|§{a27}',
  'Cache restored from key: Linux-node-9fceb02d0ae598e95dc970b74767f19372d61af8',
  "login('button', 'primary')",
  "jenkins.Jenkins(url, 'ci', '§H')",
  'rclone obscure §P',
  'To get in, use ops@example.com and §P.',
  'private_key: RSAPrivateKey2048',
  'SecretId: prod/shop/db-7Kq2Zx',
  'amqp.PlainAuth{"guest", "§P"}',
  "new Twilio(sid, '§{h32}')",
];

test('every probe is caught and every ordinary line is kept, but for the known faults', () => {
  const faults = probes.filter((probe) => !tryProbe(redactor, probe).passes);
  expect(faults.map(({ line }) => line)).toEqual(knownFaults);
});

test('redacting again changes nothing, whichever probes stand together', async () => {
  const lines = probes.map(({ line }) => line);

  await fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...lines), { minLength: 1, maxLength: 4 }),
      fc.constantFrom(' ', '⏎'),
      (chosen, separator) => {
        const { session } = redactor.session(probeSession({ line: chosen.join(separator) }).session);
        expect(redactor.session(session)).toEqual({ session, findings: [] });
      },
    ),
    { numRuns: 500, seed: 1 },
  );
});
