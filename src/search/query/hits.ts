import type { Line } from '../exact/reader.ts';
import type { Tier } from '../layout.ts';
import { type Query, termsIn } from './parse.ts';
import { type Candidate, forEachLine, tierAt } from './scores.ts';
import type { Term } from './terms.ts';

/** Which lines make the best excerpts. A result shows its title anyway, so a prompt comes before it. */
const excerptShares: Record<Tier, number> = { heading: 0.95, prompt: 1, reply: 0.9, thinking: 0.7, tool: 0.6 };

/** A line with less of the query than this, beside the document's best, is a hit only if it shows a further term. */
const leastShare = 0.7;

/** A document's lines that were fetched and found to match, best first and one a block. */
export async function* hitsIn(candidate: Candidate, query: Query, weights: number[]): AsyncGenerator<Line> {
  const { document, lines, wholeLines } = candidate;
  const whole = new Set(wholeLines);
  const ordered: { line: number; weight: number; rank: number }[] = [];

  forEachLine(candidate, weights, (line, weight) => {
    ordered.push({ line, weight, rank: (weight + Number(whole.has(line))) * excerptShares[tierAt(document, line)] });
  });
  ordered.sort((a, b) => b.rank - a.rank);

  const weightOf = (terms: Term[]) => terms.reduce((sum, term) => sum + (weights[query.terms.indexOf(term)] ?? 0), 0);
  const unshown = new Set(query.terms.filter((_, term) => lines[term]?.length));
  const blocks = new Set<string>();
  let enough = 0;

  async function* check(numbers: number[], isWanted: (terms: Term[]) => boolean) {
    for await (const hit of document.shard.lineIndex.read(numbers)) {
      const terms = termsIn(hit.text, query.terms);
      const block = hit.role === 'tag' || hit.role === 'note' ? hit.role : hit.anchor;
      if (blocks.has(block) || !isWanted(terms)) continue;

      blocks.add(block);
      enough ||= weightOf(terms) * leastShare;
      for (const term of terms) unshown.delete(term);
      yield hit;
    }
  }

  const linesWhere = (test: (entry: (typeof ordered)[number]) => boolean) =>
    ordered.filter(test).map(({ line }) => line);

  // First the best line, then a line for each term that it lacks, then the others that come close to it.
  yield* await take(
    check(
      linesWhere(() => true),
      ({ length }) => length > 0,
    ),
    1,
  );

  for (const term of unshown) {
    const own = new Set(lines[query.terms.indexOf(term)]);
    yield* await take(
      check(
        linesWhere(({ line }) => own.has(line)),
        (terms) => terms.includes(term),
      ),
      1,
    );
  }

  yield* check(
    linesWhere(({ weight }) => weight >= enough),
    (terms) => terms.length > 0 && weightOf(terms) >= enough,
  );
}

/** Up to `count` more items. The generator stays open for the rest. */
export async function take<Item>(items: AsyncGenerator<Item>, count: number): Promise<Item[]> {
  const taken: Item[] = [];

  while (taken.length < count) {
    const { value, done } = await items.next();
    if (done) break;
    taken.push(value);
  }
  return taken;
}
