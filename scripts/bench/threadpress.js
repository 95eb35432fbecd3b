import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../src/options/installation.ts';
import { measure } from './measure.js';

export const executable = join(packageRoot, 'bin/threadpress.js');

/** A site with default options, run through the executable as a user would. */
export function createThreadpress(root, sources, name = 'Threadpress') {
  mkdirSync(root, { recursive: true });

  return {
    name,
    root,
    sources,
    out: join(root, 'dist'),
    forget() {
      for (const folder of ['.threadpress', 'dist']) rmSync(join(root, folder), { recursive: true, force: true });
    },
    build: () => measure([executable, 'build', sources], { cwd: root }),
    run: (...args) => measure([executable, ...args, '--source', sources], { cwd: root, memory: false }),
  };
}
