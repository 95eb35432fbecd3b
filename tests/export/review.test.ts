import { expect, test } from 'vitest';
import { writeStored } from '../../src/formats/stored/write.ts';
import { runCli } from '../support/cli.ts';
import { temporaryFolder } from '../support/files.ts';
import { reply, sessionOf, shell } from './sessions.ts';

const secret = ['ghp', 'R7kq2Lm9Xw4Tz8Bv1Nc6Hd3Fj5Gs0Py2AeUi'].join('_');
const image = { type: 'image', mediaType: 'image/png', data: btoa('pixels') };
const session = sessionOf([
  ['Log in', shell('env', `key ${secret}`)],
  ['Where is it?', reply('On db.kiln.internal, at 10.4.2.17.'), image],
]);

const cwd = temporaryFolder({
  'threadpress.config.mjs': 'export default { publish: { images: true } };',
  'content/kiln.json': writeStored(session),
});

test('review shows where values were removed and what is left to check, and never a removed value', async () => {
  const { code, stdout } = await runCli(['review', 'kiln'], { cwd });

  expect(code).toBe(0);
  expect(stdout).toMatch(/Removed by redaction: 1\n {2}\S+ +1× +#t1-1\n/);
  expect(stdout).toMatch(/internal-host +db\.kiln\.internal +1× +#t2-1\n +ip-address +10\.4\.2\.17 [^]*image .* #t2-2/);
  expect(stdout).not.toContain(secret);
});

test('review covers only what an export with the same flags would hold', async () => {
  const { stdout } = await runCli(['review', 'kiln', '--turns', '1', '--detail', 'conversation', '--json'], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ id: 'kiln-1', removed: [], worthALook: [] });
});
