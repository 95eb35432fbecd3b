import type { Term } from '../match.ts';
import { placesBefore } from '../sieve.ts';
import { tokensWanted } from '../tokens.ts';
import type { Pack, Volume } from './volume.ts';

/** About half a pack's size, as not every candidate would be ruled out. */
const bytesWorthAPack = 6000;
const mostTokens = 6;

/** Fetched while Pagefind is still looking, since most queries turn out to need them. */
const bytesAhead = 90_000;

/** The packs with a line on which the terms may all stand. It asks for the cheapest tokens first, while that pays. */
export async function sift(volume: Volume, candidates: Promise<Pack[]>, terms: Term[]): Promise<Pack[]> {
  const steps = terms
    .flatMap((term) => tokensWanted(term).map(({ text, place }) => ({ term, place, ...volume.sieve(text) })))
    .sort((a, b) => a.bytes - b.bytes)
    .slice(0, mostTokens);

  let ahead = 0;
  for (const { bytes, fetch } of steps) if ((ahead += bytes) <= bytesAhead) fetch().catch(() => {});

  // For each term, the lines that are left and the places on them where it may start.
  const starts = new Map<Term, Map<number, number>>();
  let lines: Map<number, number> | undefined;
  let packs = await candidates;

  for (const { term, place, bytes, rows } of steps) {
    if (bytes > packs.length * bytesWorthAPack) break;

    const known = starts.get(term);
    const left = new Map<number, number>();

    for (const entries of await rows()) {
      for (const entry of entries) {
        const line = entry >> 8;
        if (lines && !lines.has(line)) continue;

        const places = placesBefore(entry & 0xff, place) & (known?.get(line) ?? 0xff);
        if (places) left.set(line, places | (left.get(line) ?? 0));
      }
    }

    starts.set(term, (lines = left));
    packs = withAnyOf(packs, left.keys());
  }

  return packs;
}

function withAnyOf(packs: Pack[], lines: Iterable<number>): Pack[] {
  const isLeft = new Uint8Array(packs.reduce((end, { lines }) => Math.max(end, lines[1]), 0));
  for (const line of lines) isLeft[line] = 1;
  return packs.filter(({ lines }) => isLeft.subarray(...lines).includes(1));
}
