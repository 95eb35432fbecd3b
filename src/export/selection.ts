export const details = ['full', 'no-output', 'conversation'] as const;
export type Detail = (typeof details)[number];

/** Both ends are included. */
export type TurnRange = [first: number, last: number];

export interface Selection {
  turns?: TurnRange[] | undefined;
  detail?: Detail | undefined;
  /** The most characters of one call's output. */
  maxOutput?: number | undefined;
}

/** The default `maxOutput` for Confluence and Notion, whose editors slow down on very large pages. */
export const wikiMaxOutput = 20_000;

export function spellRanges(ranges: TurnRange[]): string {
  return ranges
    .map(([first, last]) => (first === last ? first : `${first}-${last === Infinity ? '' : last}`))
    .join(', ');
}
