import * as z from 'zod/mini';
import { details, type Selection, wikiMaxOutput } from '../export/selection.ts';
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

/** What a page's marker tells a later push, which may have no other memory. */
export type Marker = z.infer<z.ZodMiniObject<typeof markerFields>>;

/** What is not asked for stays as the page has it, so that a plain push never widens a page. */
export function selectionFor({ turns, detail, maxOutput }: Selection, marker: Marker | undefined): Selection {
  const kept = readSelection(marker);
  return { turns, detail: detail ?? kept?.detail ?? 'full', maxOutput: maxOutput ?? kept?.maxOutput ?? wikiMaxOutput };
}

/** Such as `conversation 20000 1-1 4-Infinity`. */
export function serializeSelection({ detail, maxOutput, turns = [] }: Selection): string {
  return [detail, maxOutput, ...turns.map((range) => range.join('-'))].join(' ');
}

export function readSelection(marker: Marker | undefined): Selection | undefined {
  const [name, most, ...ranges] = marker?.selection.split(' ') ?? [];
  const detail = details.find((detail) => detail === name);
  if (!detail || !(Number(most) >= 0)) return undefined;

  const turns = ranges.map((range): TurnRange => {
    const [first, last] = range.split('-');
    return [Number(first), Number(last)];
  });
  return { detail, maxOutput: Number(most), turns: turns.length > 0 ? turns : undefined };
}
