import { digestOf } from '../cache/store.ts';
import { formatRanges } from '../export/selection.ts';
import type { TurnRange } from '../model/turn-ranges.ts';

/** The keys of all a session's pages start alike, which is how a push finds those that it was not asked for. */
export function keyOf(id: string, turns?: TurnRange[], part = 1): string {
  const chosen = turns ? `-t${digestOf(formatRanges(turns)).slice(0, 8)}` : '';
  return `tp-${digestOf(id).slice(0, 12)}${chosen}${part === 1 ? '' : `-${part}`}`;
}

/** The key of the whole session's first page. */
export function stemOf(key: string): string {
  return key.split('-', 2).join('-');
}

export function isFirstPart(key: string): boolean {
  return /^tp-[\da-f]+(-t[\da-f]+)?$/.test(key);
}

/** The last in a title, since a person may have written after it. */
export function keyIn(title: string): string | undefined {
  return [...title.matchAll(/\[(tp-[\da-ft-]{1,40})\]/g)].at(-1)?.[1];
}

/** Page ids by key. Of two pages with one key, the first counts. */
export function idsByKey(pages: { id: string; key: string | undefined }[]): Map<string, string> {
  return new Map(pages.toReversed().flatMap(({ id, key }) => (key ? [[key, id]] : [])));
}
