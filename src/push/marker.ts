import * as z from 'zod/mini';
import { digestOf } from '../cache/store.ts';
import { details, formatRanges, type Selection } from '../export/selection.ts';
import type { TurnRange } from '../model/turn-ranges.ts';

export const markerOpening = 'Published by Threadpress';

export const markerFields = {
  key: z.string(),
  /** Of the whole session. */
  turns: z.number(),
  pages: z.int().check(z.maximum(10_000)),
  /** How much of the session the pages hold, from `serializeSelection`. */
  selection: z.string(),
};

/** What each pushed page tells a later push, which may have no other memory. */
export type Marker = z.infer<z.ZodMiniObject<typeof markerFields>>;

/** Such as `conversation 20000 1-1 4-Infinity`. */
export function serializeSelection({ detail, maxOutput, turns = [] }: Selection): string {
  return [detail, maxOutput, ...turns.map((range) => range.join('-'))].join(' ');
}

export function parseSelection(text = ''): Selection | undefined {
  const [name, most, ...ranges] = text.split(' ');
  const detail = details.find((detail) => detail === name);
  if (!detail || !(Number(most) >= 0)) return undefined;

  const turns = ranges.map((range): TurnRange => {
    const [first, last] = range.split('-');
    return [Number(first), Number(last)];
  });
  return { detail, maxOutput: Number(most), turns: turns.length > 0 ? turns : undefined };
}

/** Where records of one page disagree, the page gets no more than any of them allows. */
export function narrowest(records: (string | undefined)[]): Selection | undefined {
  const selections = records.flatMap((record) => parseSelection(record) ?? []);
  if (selections.length === 0) return undefined;

  return {
    turns: selections[0]?.turns,
    detail: details.findLast((level) => selections.some(({ detail }) => detail === level)),
    maxOutput: Math.min(...selections.map(({ maxOutput = Infinity }) => maxOutput)),
  };
}

/** The keys of all a session's pages start alike, which is how a push finds those that it was not asked for. */
export function keyOf(id: string, turns?: TurnRange[], part = 1): string {
  const chosen = turns ? `-t${digestOf(formatRanges(turns)).slice(0, 8)}` : '';
  return `tp-${digestOf(id).slice(0, 12)}${chosen}${part === 1 ? '' : `-${part}`}`;
}

/** The key of the whole session's first page. */
export function sessionKeyOf(key: string): string {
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
