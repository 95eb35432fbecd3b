import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../archive/store.ts';

/** Page ids by key. They only find a page that was moved or renamed: a push works without them. */
export interface SavedIds {
  get(key: string): string | undefined;
  set(key: string, id: string): void;
}

/** A file for each page, so that two pushes at once lose nothing. */
export function savedIds(cache: string, address: string): SavedIds {
  const folder = join(cache, 'pushed', 'v1');
  const pathOf = (key: string) => join(folder, digestOf(`${address} ${key}`));

  return {
    get(key) {
      const line = existsSync(pathOf(key)) ? readFileSync(pathOf(key), 'utf8') : '';
      return /^([\da-f-]+)\n$/.exec(line)?.[1];
    },

    set(key, id) {
      mkdirSync(folder, { recursive: true });
      writeFileSync(pathOf(key), `${id}\n`);
    },
  };
}
