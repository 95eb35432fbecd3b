import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { probeSession, probeSets, readProbes, tryProbe } from './probes.ts';
import { redactor } from './support.ts';

const probes = probeSets.flatMap(readProbes);

const knownFaults = [
  // Ordinary lines that change, as nothing tells them from a login with a weak password.
  "login('button', 'primary')",
  "Read a.js ⟹ socket.connect('chat', 'room42', 'utf-8');",
  // Passwords that stay, as they are spelled like variables.
  'mc alias set local http://localhost:9000 minio «minioStorage88» ⟹ ⏎',
  'I changed the db password from «oldSchool1» to «newSchool2!» yesterday',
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

test.each(['2024Berlin', '123456Aa', 'Pässwört12', 'BlueSky!', 'tr33house', 'summer2024', 'jQVw%+i!(z[wXhjc'])(
  'a password spelled like %s goes from a sentence and from a call',
  (password) => {
    for (const text of [`le mot de passe est ${password}`, `new Sequelize('shop', 'app', '${password}')`])
      expect(redactor.text(text)).toBe(text.replace(password, '[REDACTED:password]'));
  },
);
