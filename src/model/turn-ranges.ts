/** Both ends are included. An open range ends at `Infinity`. */
export type TurnRange = [first: number, last: number];

/** Reads `3-7`, `5-` or `1,4-6`. Null for any other text. */
export function parseTurnRanges(text: string): TurnRange[] | null {
  const ranges = text.split(',').map((range): TurnRange => {
    const [, first, dash, last] = /^(\d+)(?:([-–])(\d+)?)?$/.exec(range.trim()) ?? [];
    return [Number(first), Number(dash ? (last ?? Infinity) : first)];
  });

  return ranges.every(([first, last]) => first >= 1 && first <= last) ? ranges : null;
}
