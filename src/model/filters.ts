import { modelName } from './families.ts';
import { providerOf } from './providers.ts';
import type { Summary } from './summary.ts';
import { onLocalClock } from './times.ts';

// The list, Insights, search and the commands all select sessions with these functions.

export const facets = ['project', 'author', 'provider', 'model', 'branch', 'tag'] as const;
export type Facet = (typeof facets)[number];

export type Filterable = Pick<
  Summary,
  'project' | 'author' | 'provider' | 'models' | 'branch' | 'tags' | 'startedAt' | 'zoneUnknown'
>;

/** A session must have one of the values of each facet given, and start in `[since, before)`, as ISO times in UTC. */
export type Filters = Partial<Record<Facet, string[]>> & { since?: string; before?: string };

export function filterableOf(session: Filterable): Filterable {
  const { project, author, provider, models, branch, tags, startedAt, zoneUnknown } = session;
  return { project, author, provider, models, branch, tags, startedAt, ...(zoneUnknown && { zoneUnknown }) };
}

/** As shown, and as written in a query string: a model by its display name, a tag as `key:value`. */
export function facetValues(session: Filterable, facet: Facet): string[] {
  if (facet === 'model') return [...new Set(session.models.map(modelName))];

  if (facet === 'tag') {
    // The value of a commit's own tag is its subject.
    const tags = Object.entries(session.tags);
    return [
      ...new Set(tags.map(([key, value]) => (value && !key.startsWith('git_commit:') ? `${key}:${value}` : key))),
    ];
  }

  const value = session[facet];
  return value === null ? [] : [value];
}

/** What a person may type for a facet, beyond the value that the site shows. */
const otherSpellings: Partial<Record<Facet, (session: Filterable) => string[]>> = {
  model: ({ models }) => models,
  tag: ({ tags }) => Object.keys(tags),
};

type Test = (session: Filterable) => boolean;

function facetTest(facet: Facet, typed: string[]): Test {
  const spellings = facet === 'provider' ? [...typed, ...typed.map((name) => providerOf(name).name)] : typed;
  const wanted = new Set(spellings.map((value) => value.toLowerCase()));
  const isWanted = (value: string) => wanted.has(value.toLowerCase());

  return (session) => otherSpellings[facet]?.(session).some(isWanted) || facetValues(session, facet).some(isWanted);
}

/** The clock on which times are shown: the reader's in a browser, and UTC in a terminal. */
export type DisplayZone = 'local' | 'utc';

function rangeTest({ since, before }: Filters, clock: DisplayZone): Test {
  // A session with no zone is shown at its recorded time, so it is compared with the bounds as they are shown too.
  // Midnight in UTC stands for a plain day, which is the same on any clock.
  const asShown = (bound: string | undefined) =>
    bound && clock === 'local' && !bound.endsWith('T00:00:00.000Z') ? onLocalClock(bound).toISOString() : bound;
  const [exact, shown] = [
    [since, before],
    [asShown(since), asShown(before)],
  ];

  return ({ startedAt, zoneUnknown }) => {
    const [from, to] = zoneUnknown ? shown : exact;
    return startedAt !== null && (!from || startedAt >= from) && (!to || startedAt < to);
  };
}

/** Letter case is ignored. */
export function filterTest(filters: Filters, clock: DisplayZone = 'local'): Test {
  const tests = facets.flatMap((facet) => (filters[facet]?.length ? facetTest(facet, filters[facet]) : []));
  if (filters.since ?? filters.before) tests.push(rangeTest(filters, clock));
  return (session) => tests.every((test) => test(session));
}

/** For one session. `filterTest` is quicker for many. */
export function matchesFilters(session: Filterable, filters: Filters, clock?: DisplayZone): boolean {
  return filterTest(filters, clock)(session);
}
