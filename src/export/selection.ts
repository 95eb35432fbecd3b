import { UserError } from '../model/errors.ts';
import type { TurnRange } from '../model/turn-ranges.ts';

export const details = ['full', 'no-output', 'conversation'] as const;
export type Detail = (typeof details)[number];

/** How much of a session an export or a pushed page holds. */
export interface Selection {
  turns?: TurnRange[] | undefined;
  detail?: Detail | undefined;
  /** The most characters of one call's output. */
  maxOutput?: number | undefined;
  anonymous?: boolean | undefined;
}

/** The default `maxOutput` for Confluence and Notion, whose editors slow down on very large pages. */
export const wikiMaxOutput = 20_000;

/** One session cannot be exported or pushed. The others still can. */
export class SessionFailure extends UserError {}

export function formatRanges(ranges: TurnRange[]): string {
  return ranges
    .map(([first, last]) => (first === last ? first : `${first}-${last === Infinity ? '' : last}`))
    .join(', ');
}

export function includesTurn(ranges: TurnRange[] | undefined, number: number): boolean {
  return ranges?.some(([first, last]) => first <= number && number <= last) ?? true;
}

export function redactionNote(count: number): string {
  if (count === 0) return 'Nothing was redacted.';
  return `Redacted in ${count === 1 ? '1 place' : `${count.toLocaleString('en')} places`}.`;
}
