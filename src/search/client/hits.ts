import { type Filters, matchesFilters } from '../../model/filters.ts';
import { newestFirst } from '../../model/summary.ts';
import type { Card, Piece, Position, Role } from '../layout.ts';
import { lower, occurrences, plain, type Term } from '../match.ts';
import type { Index } from './reader.ts';
import type { Pack } from './volume.ts';

/** A line that was fetched and found to match. */
export interface Hit {
  card: Card;
  anchor: string;
  role: Role;
  line: string;
}

export interface Search {
  index: Index;
  terms: Term[];
  filters: Filters;
  signal?: AbortSignal;
}

/** Lines that hold every term: by tier, then newest first, one a block and at most `limit` a document. */
export async function* hitsTogether(search: Search, limit: number, only?: Position): AsyncGenerator<Hit> {
  const candidates = await search.index.candidates(search.terms, search.filters);
  const packs = only ? candidates.filter((pack) => spans(pack, only)) : candidates;

  const anchors = new Map<string, Set<string>>();
  const isWanted = (id: string) => (!only || id === only.id) && (anchors.get(id)?.size ?? 0) < limit;

  for (const [, ofTier] of [...Map.groupBy(packs, ({ tier }) => tier)].sort(([a], [b]) => a - b)) {
    for await (const hit of scan(search, ofTier, isWanted)) {
      const taken = anchors.get(hit.card.id) ?? new Set();
      if (taken.has(hit.anchor)) continue;

      anchors.set(hit.card.id, taken.add(hit.anchor));
      yield hit;
    }
  }
}

/** For each other document that holds every term, newest first, the best line for each term. */
export async function* hitsApart(search: Search, others: ReadonlySet<string>): AsyncGenerator<Hit> {
  const byTerm = [];
  for (const term of search.terms.toSorted((a, b) => b.text.length - a.text.length)) {
    const packs = await search.index.candidates([term], search.filters);
    if (packs.length === 0) return;
    byTerm.push({ term, packs });
  }

  const [rarest, ...rest] = byTerm.sort((a, b) => a.packs.length - b.packs.length);
  if (!rarest || rest.length === 0) return;

  const tried = new Set(others);
  const packs = rarest.packs.filter((pack) => rest.every(({ packs }) => packs.some((other) => overlap(pack, other))));

  for await (const { card } of scan({ ...search, terms: [rarest.term] }, packs, (id) => !tried.has(id))) {
    tried.add(card.id);
    const best = new Map<Term, Hit>();

    for (const { term } of byTerm) {
      const { value: hit } = await hitsTogether({ ...search, terms: [term] }, 1, card).next();
      if (!hit) break;
      best.set(term, hit);
    }

    const hits = search.terms.flatMap((term) => best.get(term) ?? []);
    if (hits.length === search.terms.length) yield* new Map(hits.map((hit) => [hit.line, hit])).values();
  }
}

const spans = ({ first, last }: Pack, at: Position) => newestFirst(first, at) <= 0 && newestFirst(at, last) <= 0;
const overlap = (a: Pack, b: Pack) => spans(a, b.first) || spans(b, a.first);

/** Checks packs in order, a few fetches ahead. The packs of different shards interleave, so their pieces are merged. */
async function* scan(search: Search, packs: Pack[], isWanted: (id: string) => boolean): AsyncGenerator<Hit> {
  const isWorthReading = ({ first, last }: Pack) => first.id !== last.id || isWanted(first.id);
  const waiting: Piece[] = [];
  let fruitless = 0;

  function* checkUpTo(limit?: Position) {
    const later = limit ? waiting.findIndex(({ card }) => newestFirst(card, limit) > 0) : -1;

    for (const piece of waiting.splice(0, later < 0 ? waiting.length : later)) {
      if (!isWanted(piece.card.id) || !matchesFilters(piece.card, search.filters)) continue;

      for (const hit of hitsIn(piece, search.terms)) {
        fruitless = 0;
        if (isWanted(hit.card.id)) yield hit;
      }
    }
  }

  for (const [number, pack] of packs.entries()) {
    yield* checkUpTo(pack.first);
    search.signal?.throwIfAborted();
    if (!isWorthReading(pack)) continue;

    // The longer nothing turns up, the further ahead it pays to fetch. A failure is met when its pack's turn comes.
    const ahead = packs.slice(number, number + Math.min(6 + fruitless++, 16));
    for (const next of ahead.filter(isWorthReading)) next.read().catch(() => {});

    for (const piece of await pack.read()) waiting.push(piece);
    waiting.sort((a, b) => newestFirst(a.card, b.card));
  }

  yield* checkUpTo();
}

/** The first matching line of each passage. */
function* hitsIn({ card, lines }: Piece, terms: Term[]): Generator<Hit> {
  const holdsAll = (text: string) => {
    const plainText = plain(text);
    const lowerText = lower(plainText);
    return terms.every((term) => !occurrences(term, plainText, lowerText).next().done);
  };

  for (const [anchor, role, text] of lines) {
    const line = holdsAll(text) ? text.split('\n').find(holdsAll) : undefined;
    if (line !== undefined) yield { card, anchor, role, line };
  }
}
