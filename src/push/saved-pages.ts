import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../cache/files.ts';
import { withLock } from '../cache/lock.ts';
import { digestOf } from '../cache/store.ts';
import { sessionKeyOf } from './marker.ts';

export interface SavedPage {
  id: string;
  /** As in the page's marker. */
  selection?: string | undefined;
}

/** What this machine has pushed, by key. It helps with a page that was moved or deleted: a push works without it. */
export interface SavedPages {
  get(key: string): SavedPage | undefined;
  set(key: string, page: SavedPage): void;
  /** Of one session's pages. */
  keys(sessionKey: string): string[];
  /** Runs `work` while no other process of this site pushes to the same destination. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result>;
}

/** A file for each page. It holds no text of the session. */
export function savedPages(cache: string, address: string): SavedPages {
  const folderOf = (key: string) => join(cache, 'pushed', 'v1', digestOf(`${address} ${sessionKeyOf(key)}`));
  const pathOf = (key: string) => join(folderOf(key), key);

  return {
    get(key) {
      const text = existsSync(pathOf(key)) ? readFileSync(pathOf(key), 'utf8') : '';
      const [, id, selection] = /^([\da-f-]+)\n(?:(.*)\n)?$/.exec(text) ?? [];
      return id ? { id, selection } : undefined;
    },

    set(key, { id, selection = '' }) {
      mkdirSync(folderOf(key), { recursive: true });
      writeAtomically(pathOf(key), `${id}\n${selection}\n`);
    },

    keys: (sessionKey) => (existsSync(folderOf(sessionKey)) ? readdirSync(folderOf(sessionKey)) : []),
    exclusively: (work) => withLock(join(cache, 'pushed', 'locks', digestOf(address)), work),
  };
}
