import { join } from 'node:path';

/** The file that marks a folder as a cache. */
export const cacheMarker = '.threadpress-cache';

/** What is made from sessions, and must therefore go when one is retracted. */
export const sessionParts = ['archive', 'pages', 'search', 'dev', 'hook', 'report.txt'] as const;

type Part = (typeof sessionParts)[number] | 'lock' | 'last-add';

export function cachePath(cache: string, part: Part): string {
  return join(cache, part);
}
