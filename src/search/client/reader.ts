import { facets, type Filters } from '../../model/filters.ts';
import { newestFirst } from '../../model/summary.ts';
import { type Manifest, manifestPath } from '../layout.ts';
import type { Term } from '../match.ts';
import { encodeFacets, tokensWanted } from '../tokens.ts';
import { loadPagefind, type Lookup, type SiteFiles } from './pagefind.ts';
import { sift } from './sift.ts';
import { openVolume, type Pack, type Volume } from './volume.ts';

export interface Index {
  /** Every pack that may have a line with all the terms and pass the filters, in order of their first documents. */
  candidates(terms: Term[], filters: Filters): Promise<Pack[]>;
}

/** A word costs as much to look up in any volume, so one this small beside the largest is left to its sieve. */
const leastShare = 1 / 10;

export async function openIndex(site: SiteFiles): Promise<Index> {
  const manifest: Manifest = await (await site.fetch(manifestPath)).json();
  if (manifest.runtime === null) return { candidates: async () => [] };

  const pagefind = loadPagefind(site, manifest.runtime);
  const volumes = await Promise.all(
    manifest.volumes.map((entry) => Promise.all([openVolume(site, entry), pagefind.then((open) => open(entry))])),
  );

  const mostPacks = Math.max(...volumes.map(([{ packs }]) => packs.length));

  return {
    async candidates(terms, filters) {
      const found = await Promise.all(
        volumes.map(([volume, lookup]) => {
          const isSmall = volume.packs.length < mostPacks * leastShare;
          return sift(volume, narrow(volume, lookup, isSmall ? [] : terms, filters), terms);
        }),
      );
      return found.flat().sort((a, b) => newestFirst(a.first, b.first));
    },
  };
}

/** The packs that Pagefind does not rule out. */
async function narrow(volume: Volume, lookup: Lookup, terms: Term[], filters: Filters): Promise<Pack[]> {
  const { since, before } = filters;
  let packs = volume.packs.filter(
    ({ first, last }) => (!since || (first.startedAt ?? '') >= since) && (!before || (last.startedAt ?? '') < before),
  );

  const wanted = encodeFacets(facets.map((facet) => [facet, filters[facet] ?? []]));
  if (wanted.length > 0) {
    const passing = await lookup(null, Object.fromEntries(wanted.map(([name, any]) => [name, { any }])));
    packs = packs.filter(({ id }) => passing.has(id));
  }

  // The longest token is likely the rarest. A single letter would load much of the index to rule out nothing.
  const [longest] = terms.flatMap(tokensWanted).sort((a, b) => b.text.length - a.text.length);
  if (longest && longest.text.length > 1 && packs.length > 0) {
    const found = await lookup(longest.text);
    packs = packs.filter(({ id, groupId }) => groupId === null || found.has(id) || found.has(groupId));
  }

  return packs;
}
