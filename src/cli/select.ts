import type { Archive } from '../archive/archive.ts';
import { filterTest } from '../model/filters.ts';
import type { Summary } from '../model/summary.ts';
import { workKinds, workOf, workTest } from '../model/work/filters.ts';
import type { FilterFlags } from './flags/filters.ts';
import { finderOf } from './text-search.ts';

/** The sessions that pass the list's filters, newest first. */
export function selectSessions(archive: Archive, flags: FilterFlags): Summary[] {
  const workTests = workKinds.flatMap((kind) => {
    const isWanted = flags[kind] && workTest(kind, flags[kind]);
    return isWanted ? (session: Summary) => workOf(session, kind).some(([name]) => isWanted(name)) : [];
  });
  const tests = [filterTest(flags, 'utc'), ...workTests];
  const find = flags.grep ? finderOf(archive, flags.grep, { ignoreCase: true }) : undefined;

  return archive
    .summaries()
    .values()
    .filter((session) => tests.every((test) => test(session)))
    .filter((session) => !find || find(session.id).length > 0)
    .take(flags.limit ?? Infinity)
    .toArray();
}
