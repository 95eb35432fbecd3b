// Astro keeps a copy of each session's page for its incremental builds. It does not always delete the copies that it
// no longer needs, and they must not outlive their sessions.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachePath } from '../../cache/folder.ts';
import { filesBelow } from '../../cache/paths.ts';
import type { Options } from '../../options/schema.ts';

export function openPageCache(options: Options): { close(out: string): void } {
  const folder = cachePath(options.cache, 'astro');
  const finished = join(folder, 'finished');

  // After a build that failed or was killed, the copies no longer match the keys that Astro has for them.
  rmSync(existsSync(finished) ? finished : folder, { recursive: true, force: true });

  return {
    close(out) {
      const copies = join(folder, 'dist');

      for (const path of filesBelow(copies, { withFolders: true })) {
        if (!existsSync(join(out, path))) rmSync(join(copies, path), { recursive: true, force: true });
      }

      mkdirSync(folder, { recursive: true });
      writeFileSync(finished, '');
    },
  };
}
