import { existsSync, readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { buildStamp } from '../options/installation.ts';
import { writeWhole } from './write-whole.ts';

const sealOf = (body: Uint8Array) => `${buildStamp} ${crc32(body)}\n`;

/** Writes a cache listing with a first line that names our version and a checksum. */
export function writeSealed(path: string, content: string | Buffer): void {
  const body = Buffer.from(content);
  writeWhole(path, Buffer.concat([Buffer.from(sealOf(body)), body]));
}

/** Undefined if the listing is missing, damaged or from another version. */
export function readSealed(path: string): Buffer | undefined {
  if (!existsSync(path)) return undefined;

  const bytes = readFileSync(path);
  const bodyStart = bytes.indexOf('\n') + 1;
  const body = bytes.subarray(bodyStart);
  return bytes.toString('utf8', 0, bodyStart) === sealOf(body) ? body : undefined;
}
