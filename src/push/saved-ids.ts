import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../cache/store.ts';
import { stemOf } from './keys.ts';

/** Page ids by key. They only find a page that was moved or renamed: a push works without them. */
export interface SavedIds {
  get(key: string): string | undefined;
  set(key: string, id: string): void;
  /** Of one session's pages. */
  keys(stem: string): string[];
}

/** A file for each page, so that two pushes at once lose nothing. */
export function savedIds(cache: string, address: string): SavedIds {
  const folderOf = (key: string) => join(cache, 'pushed', 'v1', digestOf(`${address} ${stemOf(key)}`));
  const pathOf = (key: string) => join(folderOf(key), key);

  return {
    get(key) {
      const line = existsSync(pathOf(key)) ? readFileSync(pathOf(key), 'utf8') : '';
      return /^([\da-f-]+)\n$/.exec(line)?.[1];
    },

    set(key, id) {
      mkdirSync(folderOf(key), { recursive: true });
      writeFileSync(pathOf(key), `${id}\n`);
    },

    keys: (stem) => (existsSync(folderOf(stem)) ? readdirSync(folderOf(stem)) : []),
  };
}
