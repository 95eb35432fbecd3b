/** A measure of an item, and the most that one batch may add up to. */
export type Limit<Item> = [measure: (item: Item) => number, most: number];

/** Fills batches in order, so that adding items never changes earlier ones. An item past a limit stands alone. */
export function inBatches<Item>(items: Item[], limits: Limit<Item>[]): Item[][] {
  const batches: Item[][] = [];
  let totals: number[] = [];

  for (const item of items) {
    const sizes = limits.map(([measure]) => measure(item));
    const sums = sizes.map((size, index) => size + (totals[index] ?? 0));
    const batch = batches.at(-1);

    if (batch && limits.every(([, most], index) => (sums[index] ?? 0) <= most)) {
      batch.push(item);
      totals = sums;
    } else {
      batches.push([item]);
      totals = sizes;
    }
  }

  return batches;
}

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}
