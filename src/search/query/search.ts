import { newestFirst } from '../../model/summary.ts';
import { countUpTo, type Line } from '../exact/reader.ts';
import type { DocumentFacts } from '../layout.ts';
import { lowerCase, normalise } from '../letters.ts';
import { rarity } from '../ranked/reader.ts';
import { asPagefindWord } from '../ranked/record.ts';
import { hitsIn } from './hits.ts';
import type { IndexedDocument, SearchIndex } from './open.ts';
import { parseQuery, type Query, termsIn } from './parse.ts';
import { type Candidate, leastRelevance, scoreOf } from './scores.ts';
import { correctSpelling } from './spelling.ts';
import type { Term } from './terms.ts';

export interface Search {
  /** What was searched for, which differs from what was typed where there are corrections. */
  query: Query;
  corrections: { typed: string; corrected: string }[];
  /** The terms that no document has. */
  absent: Term[];
  /** Every matching document, in no order. For exact text that means reading some of each. */
  matching(): Promise<DocumentFacts[]>;
  /** Whether `matching` has nothing to read. */
  isCounted: boolean;
  /** The matching documents that `isWanted` accepts, best first. Each is checked against its text before it comes. */
  results(isWanted?: (facts: DocumentFacts) => boolean): AsyncGenerator<Result>;
}

export interface Result {
  facts: DocumentFacts;
  /** The terms that other documents have and this one lacks. */
  missing: Term[];
  hits(): AsyncGenerator<Line>;
}

interface Ranked extends Candidate {
  /** Until the candidate is checked, this is the most that it can score. */
  score: number;
  checking?: Promise<void>;
}

/** So many candidates are checked side by side. */
const checkedAtOnce = 5;
const countedAtOnce = 16;
const mostCorrections = 3;
const noLines = new Int32Array();

/** Asks Pagefind how much each document is about each word, and the line index where each term stands. */
export async function search(index: SearchIndex, text: string, signal?: AbortSignal): Promise<Search> {
  let query = parseQuery(text);
  let found = await lookUp(index, query);

  const unknown = query.terms.filter((term, number) => term.kind === 'word' && found.counts[number] === 0);
  const corrections: Search['corrections'] = [];

  for (const { text: typed } of unknown.slice(0, mostCorrections)) {
    const corrected = await correctSpelling(index, typed);
    if (corrected) corrections.push({ typed, corrected });
  }

  if (corrections.length > 0) {
    const fixes = new Map(corrections.map(({ typed, corrected }) => [lowerCase(typed), corrected]));
    query = parseQuery(text.replace(/[\p{L}\p{M}]+/gu, (word) => fixes.get(lowerCase(normalise(word))) ?? word));
    found = await lookUp(index, query);
  }

  const { terms } = query;
  const rarities = found.counts.map((count) => count && rarity(count, index.documentCount));
  const total = rarities.reduce((sum, value) => sum + value, 0);
  const weights = rarities.map((value) => value / total);
  const ranked = found.candidates.map((one): Ranked => ({ ...one, score: scoreOf(one, weights) })).sort(bestFirst);

  const check = (candidate: Ranked) =>
    (candidate.checking ??= dropFalseLines(candidate, query).then(() => {
      candidate.score = scoreOf(candidate, weights);
    }));

  /** Checks the candidates that pass a test, in the order given, until one passes it afterwards too. */
  async function anyPasses(test: (candidate: Candidate) => boolean): Promise<boolean> {
    const likely = ranked.filter(test);

    for (let start = 0; start < likely.length; start += checkedAtOnce) {
      signal?.throwIfAborted();
      const batch = likely.slice(start, start + checkedAtOnce);
      await Promise.all(batch.map(check));
      if (batch.some(test)) return true;
    }
    return false;
  }

  // Checking lowers scores, and the order below rests on the scores before it.
  const ceilings = ranked.map(({ document, score }) => ({ document, score }));

  const has = (candidate: Candidate, term: number) => Boolean(candidate.lines[term]?.length);
  const exists = await Promise.all(
    terms.map((term, number) =>
      term.kind === 'word' ? Boolean(found.counts[number]) : anyPasses((one) => has(one, number)),
    ),
  );

  const termCount = (candidate: Candidate) =>
    terms.every((term, number) => term.kind !== 'quoted' || has(candidate, number))
      ? candidate.lines.filter(({ length }) => length > 0).length
      : 0;

  // A result may lack up to half of the terms that the most complete one has, but neither of two.
  let most = exists.filter(Boolean).length;
  while (most > 1 && !(await anyPasses((one) => termCount(one) >= most))) most -= 1;
  const matches = (candidate: Candidate) => termCount(candidate) > most / 2;

  const isCounted = terms.every(({ kind }) => kind === 'word');

  return {
    query,
    corrections,
    isCounted,
    absent: terms.filter((_, number) => !exists[number]),

    async matching() {
      const likely = ranked.filter(matches);

      for (let start = 0; start < likely.length && !isCounted; start += countedAtOnce) {
        signal?.throwIfAborted();
        await Promise.all(likely.slice(start, start + countedAtOnce).map(check));
      }
      return likely.filter(matches).map(({ document }) => document.facts);
    },

    async *results(isWanted = () => true) {
      const waiting = [...ranked.entries()].filter(([, one]) => matches(one) && isWanted(one.document.facts));
      const checked: Ranked[] = [];

      for (let start = 0; start < waiting.length; start += checkedAtOnce) {
        signal?.throwIfAborted();
        const batch = waiting.slice(start, start + checkedAtOnce).map(([, candidate]) => candidate);
        await Promise.all(batch.map(check));
        checked.push(...batch.filter(matches));
        checked.sort(bestFirst);

        const next = ceilings[waiting[start + checkedAtOnce]?.[0] ?? -1];
        while (checked[0] && (!next || bestFirst(checked[0], next) < 0)) {
          const candidate = checked.shift() as Ranked;
          yield {
            facts: candidate.document.facts,
            missing: terms.filter((_, number) => exists[number] && !has(candidate, number)),
            hits: () => hitsIn(candidate, query, weights),
          };
        }
      }
    },
  };
}

/** Recency only breaks ties. Scores that differ by rounding alone are ties too. */
function bestFirst(a: Pick<Ranked, 'score' | 'document'>, b: typeof a): number {
  return Math.round(b.score * 1e4) - Math.round(a.score * 1e4) || newestFirst(a.document.facts, b.document.facts);
}

/** The documents that may have any term, and how many may have each. */
async function lookUp(index: SearchIndex, { terms, whole }: Query) {
  const [relevance, lines, wholeLines] = await Promise.all([
    Promise.all(terms.map(({ kind, text }) => kind === 'word' && index.relevanceOf(asPagefindWord(lowerCase(text))))),
    Promise.all(terms.map((term) => linesByDocument(index, term))),
    whole && linesByDocument(index, whole),
  ]);

  const documents = new Set(lines.flatMap((found) => [...found.keys()]));
  const candidates = Array.from(documents, (document): Candidate => {
    return {
      document,
      lines: lines.map((found) => found.get(document) ?? noLines),
      wholeLines: wholeLines?.get(document) ?? noLines,
      relevance: relevance.map((scores) => (scores ? Math.max(scores.get(document) ?? 0, leastRelevance) : undefined)),
    };
  });

  return { candidates, counts: lines.map(({ size }) => size) };
}

async function linesByDocument({ shards }: SearchIndex, { lookups }: Term): Promise<Map<IndexedDocument, Int32Array>> {
  const found = await Promise.all(shards.map(({ lineIndex }) => lineIndex.find(lookups)));
  const byDocument = new Map<IndexedDocument, Int32Array>();

  for (const [number, lines] of found.entries()) {
    let start = 0;

    for (const document of shards[number]?.documents ?? []) {
      const end = countUpTo(lines, (document.tierEnds.at(-1) as number) - 1);
      if (end > start && !document.isSuperseded) byDocument.set(document, lines.subarray(start, end));
      start = end;
    }
  }
  return byDocument;
}

/** The line index knows no punctuation, so for exact text we read on until a line really has it. */
async function dropFalseLines(candidate: Candidate, { terms, whole }: Query): Promise<void> {
  async function fromFirstTrue(lines: Int32Array, term?: Term): Promise<Int32Array> {
    if (!term || term.kind === 'word') return lines;

    let passed = 0;
    for await (const { text } of candidate.document.shard.lineIndex.read(lines)) {
      if (termsIn(text, [term]).length > 0) break;
      passed += 1;
    }
    return lines.subarray(passed);
  }

  [candidate.lines, candidate.wholeLines] = await Promise.all([
    Promise.all(candidate.lines.map((lines, number) => fromFirstTrue(lines, terms[number]))),
    fromFirstTrue(candidate.wholeLines, whole),
  ]);
}
