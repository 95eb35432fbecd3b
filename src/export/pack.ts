/** A measure of an item, and the most that one group may add up to. */
export type Limit<Item> = [measure: (item: Item) => number, most: number];

/** Fills groups in order, so that adding items never changes earlier groups. An item past a limit stands alone. */
export function pack<Item>(items: Item[], limits: Limit<Item>[]): Item[][] {
  const groups: Item[][] = [];
  let totals: number[] = [];

  for (const item of items) {
    const sizes = limits.map(([measure]) => measure(item));
    const sums = sizes.map((size, index) => size + (totals[index] ?? 0));
    const group = groups.at(-1);

    if (group && limits.every(([, most], index) => (sums[index] ?? 0) <= most)) {
      group.push(item);
      totals = sums;
    } else {
      groups.push([item]);
      totals = sizes;
    }
  }

  return groups;
}

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}
