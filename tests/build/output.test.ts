import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { loadOptions } from '../../src/options/load.ts';
import { finishOutput, swapOutput } from '../../src/site/commands/output.ts';
import { readFiles, temporaryFolder } from '../support/files.ts';

vi.mock('node:fs', async (original) => {
  const real = await original();
  const refuse = (code) => {
    throw Object.assign(new Error(code), { code });
  };

  return {
    ...real,
    renameSync: (from, to) => (from.endsWith('mounted') ? refuse('EBUSY') : real.renameSync(from, to)),
    mkdirSync: (path, ...rest) =>
      path.includes('.below-read-only.') ? refuse('EROFS') : real.mkdirSync(path, ...rest),
  };
});

test.each(['mounted', 'below-read-only'])(
  'the output folder "%s" cannot be renamed, so its contents are swapped',
  async (out) => {
    const root = temporaryFolder({ [`${out}/lost+found/kept`]: '' });
    const options = await loadOptions({ site: root, out: join(root, out) });

    for (const files of [{ 's/old/index.html': 'Old', 'old.txt': 'Old' }, { 's/new/index.html': 'New' }]) {
      const built = temporaryFolder(files);
      await finishOutput(built, options);
      await swapOutput(options, built);
    }

    expect([...readFiles(options.out).keys()].sort()).toEqual([
      '.threadpress-site',
      'lost+found/kept',
      's/new/index.html',
    ]);
    expect([fs.readdirSync(root), fs.readdirSync(options.out).length]).toEqual([[out], 3]);
  },
);
