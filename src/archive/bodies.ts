import { closeSync, openSync, readSync } from 'node:fs';
import type { Session } from '../model/session.ts';

/** Where a session's JSON lies in the cache. It can be handed to another thread. */
export interface BodyLocation {
  path: string;
  offset: number;
  length: number;
}

export function readBody({ path, offset, length }: BodyLocation): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  const file = openSync(path, 'r');

  try {
    return bytes.subarray(0, readSync(file, bytes, 0, length, offset));
  } finally {
    closeSync(file);
  }
}

export function loadBody(location: BodyLocation): Session {
  return JSON.parse(readBody(location).toString());
}
