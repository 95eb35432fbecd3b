import { concatenate } from '../exact/postings.ts';
import { countUpTo } from '../exact/reader.ts';
import { type Tier, tiers } from '../layout.ts';
import { ranking } from '../ranked/reader.ts';
import { countsOnce, tierWeights } from '../ranked/record.ts';
import type { IndexedDocument } from './open.ts';

/** What the two engines say of one document. The lists follow the order of the query's terms. */
export interface Candidate {
  document: IndexedDocument;
  /** The lines on which each term may stand. */
  lines: Int32Array[];
  /** The lines on which the whole query may stand as it was typed. */
  wholeLines: Int32Array;
  /** Pagefind's score for each word. Exact text has none. */
  relevance: (number | undefined)[];
}

/** How much it says about a document that the terms meet on a line of each tier. */
const tierShares: Record<Tier, number> = { heading: 1, prompt: 1, reply: 0.75, thinking: 0.5, tool: 0.4 };

/** What a term is worth in a document for which Pagefind has no score, as when it is only the tail of a name. */
export const leastRelevance = 0.01;

export function tierAt({ tierEnds }: IndexedDocument, line: number): Tier {
  return tiers[countUpTo(tierEnds, line)] ?? 'tool';
}

/**
 * Adds up how much the document is about each term, and how many of the terms meet on its best line. `weights` are the terms'
 * shares of the query, by their rarity. Taking lines from a candidate never raises its score.
 */
export function scoreOf(candidate: Candidate, weights: number[]): number {
  const { document, lines, wholeLines, relevance } = candidate;
  let [score, coverage] = [0, 0];

  for (const [term, weight] of weights.entries()) {
    if (!lines[term]?.length) continue;
    score += weight * (relevance[term] ?? mentionScore(document, lines[term]));
    coverage += weight;
  }

  score += bestLineScore(candidate, weights);
  if (wholeLines[0] !== undefined) score += 1 + tierShares[tierAt(document, wholeLines[0])];
  return score * coverage;
}

/** Pagefind counts about a third of each mention, at the `termSimilarity` that we set. */
const mentionShare = 0.35;

/** Exact text is scored on the scale that Pagefind uses for words, from the lines that have it. */
function mentionScore({ tierEnds }: IndexedDocument, lines: Int32Array): number {
  let [mentions, counted] = [0, 0];

  for (const [number, tier] of tiers.entries()) {
    const count = countUpTo(lines, (tierEnds[number] as number) - 1) - counted;
    const most = countsOnce(tier) ? 1.5 : Infinity;
    mentions += tierWeights[tier] * Math.min(Math.sqrt(count), most) * mentionShare;
    counted += count;
  }
  return ((ranking.termSaturation + 1) * mentions) / (ranking.termSaturation + mentions);
}

function bestLineScore(candidate: Candidate, weights: number[]): number {
  let best = 0;

  forEachLine(candidate, weights, (line, weight) => {
    if (weight ** 2 > best) best = Math.max(best, weight ** 2 * tierShares[tierAt(candidate.document, line)]);
  });
  return best;
}

/** Enough for the most terms that a query has. */
const termBits = 4;

/** Visits each line that may have a term, in order, with the sum of its terms' weights. */
export function forEachLine({ lines }: Candidate, weights: number[], visit: (line: number, weight: number) => void) {
  const mentions = concatenate(lines.map((numbers, term) => numbers.map((line) => (line << termBits) | term))).sort();
  let weight = 0;

  for (let at = 0; at < mentions.length; at++) {
    const mention = mentions[at] as number;
    weight += weights[mention % (1 << termBits)] as number;

    if ((mentions[at + 1] ?? -1) >> termBits === mention >> termBits) continue;
    visit(mention >> termBits, weight);
    weight = 0;
  }
}
