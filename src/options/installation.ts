import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';

// Tests run the sources in src/<layer>/. Users run the bundles in lib/, whose compile step defines this digest.
declare const SOURCE_DIGEST: string | undefined;
const compiledDigest = typeof SOURCE_DIGEST === 'string' ? SOURCE_DIGEST : undefined;

export const isCompiled = compiledDigest !== undefined;

export const packageRoot = join(import.meta.dirname, isCompiled ? '..' : '../..');

export const version: string = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8')).version;

/** Whatever is cached under another stamp is discarded. */
export const buildStamp = `${version}+${compiledDigest ?? sourceChecksum()}`;

function sourceChecksum(): number {
  return readdirSync(join(packageRoot, 'src'), { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []))
    .sort()
    .reduce((checksum, path) => crc32(readFileSync(path), checksum), 0);
}

/** The file that runs one of the entry points that scripts/compile.js lists, such as `archive/worker`. */
export function entryPoint(name: string): string {
  return join(packageRoot, isCompiled ? `lib/${name.replaceAll('/', '-')}.js` : `src/${name}.ts`);
}
