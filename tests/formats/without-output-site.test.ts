import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesHolding } from '../build/support.ts';
import { runCli } from '../support/cli.ts';
import { temporaryFolder } from '../support/files.ts';
import { samples } from './planted-output.ts';

const word = 'zqmedlarquince';

test('without tool output, a word that only results hold is in no page, index, export, stored file or cache', async () => {
  const files = Object.entries(samples).flatMap(([name, sample]) =>
    sample(word).map(({ path, text }) => [`${name}/${path}`, text]),
  );
  const logs = temporaryFolder(Object.fromEntries(files));
  const root = temporaryFolder({ 'threadpress.config.mjs': 'export default { publish: { toolOutput: false } };' });
  const exports = ['md', 'html', 'json', 'confluence', 'notion'].map((format) =>
    `export --all --format ${format} --out exported/${format}/`.split(' '),
  );

  for (const args of [['add', logs], ['build', '--source', logs], ...exports]) {
    const { code, stdout, stderr } = await runCli(args, { cwd: root });
    expect(code, stderr).toBe(0);
    expect(stdout + stderr).not.toContain(word);
  }

  for (const folder of ['content', 'dist', 'exported']) {
    expect(filesHolding(join(root, folder), 'All tidy.').length).toBeGreaterThanOrEqual(Object.keys(samples).length);
  }
  expect(filesHolding(root, word)).toEqual([]);
}, 180_000);
