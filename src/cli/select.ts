import type { Archive } from '../archive/archive.ts';
import { type Facet, facets, facetValues, startsWithin } from '../model/filters.ts';
import { providerOf } from '../model/providers.ts';
import type { Summary } from '../model/summary.ts';
import type { FilterFlags } from './filter-flags.ts';
import { finderOf } from './find.ts';

/** What a person may type for each facet, beyond the value that the site shows. */
const otherSpellings: Partial<Record<Facet, (session: Summary) => string[]>> = {
  model: ({ models }) => models,
  tag: ({ tags }) => Object.keys(tags),
};

function facetTest(facet: Facet, typed: string[]): (session: Summary) => boolean {
  const spellings = facet === 'provider' ? typed.map((name) => providerOf(name).name) : typed;
  const wanted = new Set(spellings.map((value) => value.toLowerCase()));
  const isWanted = (value: string) => wanted.has(value.toLowerCase());

  return (session) => otherSpellings[facet]?.(session).some(isWanted) || facetValues(session, facet).some(isWanted);
}

/** The sessions that pass the list's filters, newest first. */
export function selectSessions(archive: Archive, flags: FilterFlags): Summary[] {
  const tests = facets.flatMap((facet) => (flags[facet] ? facetTest(facet, flags[facet]) : []));
  const find = flags.grep ? finderOf(archive, flags.grep, { ignoreCase: true }) : undefined;

  return archive
    .summaries()
    .values()
    .filter((session) => startsWithin(session, flags) && tests.every((test) => test(session)))
    .filter((session) => !find || find(session.id).length > 0)
    .take(flags.limit ?? Infinity)
    .toArray();
}
