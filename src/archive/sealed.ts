import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import { buildStamp } from '../options/installation.ts';

const sealOf = (body: Uint8Array) => `${buildStamp} ${crc32(body)}\n`;

/** Writes a cache listing with a first line that names our version and a checksum. The caller holds the lock. */
export function writeSealed(path: string, content: string | Buffer): void {
  const body = Buffer.from(content);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.draft`, Buffer.concat([Buffer.from(sealOf(body)), body]));
  renameSync(`${path}.draft`, path);
}

/** Undefined if the listing is missing, damaged or from another version. */
export function readSealed(path: string): Buffer | undefined {
  if (!existsSync(path)) return undefined;

  const bytes = readFileSync(path);
  const bodyStart = bytes.indexOf('\n') + 1;
  const body = bytes.subarray(bodyStart);
  return bytes.toString('utf8', 0, bodyStart) === sealOf(body) ? body : undefined;
}
