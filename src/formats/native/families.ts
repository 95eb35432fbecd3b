export interface Family<Log> {
  root: Log;
  descendants: Log[];
}

/** The logs of each session. A subagent whose parent is absent heads a session of its own. */
export function familiesOf<Log extends { id: string }>(logs: Log[], parentIdOf: (log: Log) => string): Family<Log>[] {
  const ids = new Set(logs.map(({ id }) => id));
  const children = Map.groupBy(logs, parentIdOf);
  const placed = new Set<Log>();

  // Logs that name each other as parents have no root, so any of them will do once the roots are used up.
  return [...logs.filter((log) => !ids.has(parentIdOf(log))), ...logs].flatMap((root) => {
    if (placed.has(root)) return [];
    const family = new Set([root]);

    for (const member of family) {
      placed.add(member);
      for (const child of children.get(member.id) ?? []) if (!placed.has(child)) family.add(child);
    }

    return [{ root, descendants: [...family].slice(1) }];
  });
}
