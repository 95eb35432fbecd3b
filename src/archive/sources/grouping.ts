/** Positions grouped so that any two that share a key, directly or through others, are together. Order is kept. */
export function groupByKeys(keysByPosition: (string[] | undefined)[]): number[][] {
  const parents = keysByPosition.map((_, position) => position);
  const owners = new Map<string, number>();

  function rootOf(position: number): number {
    for (let parent = parents[position] ?? position; parent !== position; parent = parents[position] ?? position) {
      position = parents[position] = parents[parent] ?? parent;
    }
    return position;
  }

  for (const [position, keys = []] of keysByPosition.entries()) {
    for (const key of keys) {
      const owner = owners.get(key);
      if (owner === undefined) owners.set(key, position);
      else parents[rootOf(position)] = rootOf(owner);
    }
  }

  const grouped = [...keysByPosition.keys()].filter((position) => keysByPosition[position]);
  return [...Map.groupBy(grouped, rootOf).values()];
}
