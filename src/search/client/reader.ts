import { facets, type Filters } from '../../model/filters.ts';
import { newestFirst } from '../../model/summary.ts';
import {
  catalogName,
  type Manifest,
  manifestPath,
  type PackEntry,
  packName,
  type Piece,
  type Position,
  type VolumeEntry,
} from '../layout.ts';
import type { Term } from '../match.ts';
import { encodeFacets, tokensWanted } from '../tokens.ts';
import { loadPagefind, type Lookup, type SiteFiles } from './pagefind.ts';

export interface Pack {
  /** Of the Pagefind records that stand for it. */
  ids: string[];
  tier: number;
  first: Position;
  last: Position;
  /** Fetched once. Hidden copies are left out. */
  read(): Promise<Piece[]>;
}

export interface Index {
  /** Every pack that may hold all the terms and pass the filters, in order of their first documents. */
  candidates(terms: Term[], filters: Filters): Promise<Pack[]>;
}

/** Asking for one more token costs about as much as checking this many packs. */
const fewPacks = 2;
const mostTokens = 6;

export async function openIndex(site: SiteFiles): Promise<Index> {
  const manifest: Manifest = await (await site.fetch(manifestPath)).json();
  const pagefind = manifest.runtime === null ? undefined : loadPagefind(site, manifest.runtime);

  const volumes = await Promise.all(
    manifest.volumes.map((volume) => Promise.all([pagefind?.then((open) => open(volume)), readCatalog(site, volume)])),
  );

  return {
    async candidates(terms, filters) {
      const found = volumes.map(([lookup, packs]) => (lookup ? narrow(packs, lookup, terms, filters) : []));
      return (await Promise.all(found)).flat().sort((a, b) => newestFirst(a.first, b.first));
    },
  };
}

async function narrow(catalog: Pack[], lookup: Lookup, terms: Term[], filters: Filters): Promise<Pack[]> {
  const { since, before } = filters;
  let packs = catalog.filter(
    ({ first, last }) => (!since || (first.startedAt ?? '') >= since) && (!before || (last.startedAt ?? '') < before),
  );

  const keepOnly = async (found: Promise<string[]>) => {
    const kept = new Set(await found);
    packs = packs.filter(({ ids }) => ids.some((id) => kept.has(id)));
  };

  const wanted = encodeFacets(facets.map((facet) => [facet, filters[facet] ?? []]));
  if (wanted.length > 0) await keepOnly(lookup(null, Object.fromEntries(wanted.map(([name, any]) => [name, { any }]))));

  for (const token of tokensWanted(terms).slice(0, mostTokens)) {
    if (packs.length > fewPacks) await keepOnly(lookup(token));
  }

  return packs;
}

async function readCatalog(site: SiteFiles, volume: VolumeEntry): Promise<Pack[]> {
  const hidden = new Set(volume.hidden);
  const entries = await readPacked<PackEntry[]>(site, volume.folder + catalogName);

  return entries.map(([id, groupId, tier, first, last]) => {
    let pieces: Promise<Piece[]> | undefined;
    const fetchPieces = async () =>
      (await readPacked<Piece[]>(site, volume.folder + packName(id))).filter(({ card }) => !hidden.has(card.id));

    return { ids: [id, groupId], tier, first, last, read: () => (pieces ??= fetchPieces()) };
  });
}

async function readPacked<Content>(site: SiteFiles, path: string): Promise<Content> {
  const { body } = await site.fetch(path);
  return new Response(body?.pipeThrough(new DecompressionStream('gzip'))).json();
}
