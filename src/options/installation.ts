import { readFileSync } from 'node:fs';
import { join } from 'node:path';

// Tests run the sources in src/<layer>/. Users run the bundles in lib/, whose compile step defines this digest.
declare const SOURCE_DIGEST: string | undefined;
const sourceDigest = typeof SOURCE_DIGEST === 'string' ? SOURCE_DIGEST : undefined;

export const packageRoot = join(import.meta.dirname, sourceDigest ? '..' : '../..');

export const version: string = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8')).version;

/** Whatever is cached under another stamp is discarded. */
export const buildStamp = `${version}+${sourceDigest ?? 'source'}`;

/** The file that runs one of the entry points that scripts/compile.js lists, such as `archive/worker`. */
export function entryPoint(name: string): string {
  return join(packageRoot, sourceDigest ? `lib/${name.replaceAll('/', '-')}.js` : `src/${name}.ts`);
}
