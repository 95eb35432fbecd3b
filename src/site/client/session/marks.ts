import { matchRanges, occurrences, parseQuery, plain, type Range } from '../../../search/match.ts';
import { loadRest } from './listings.ts';
import { wrapText } from './wrap.ts';

const mostMarks = 400;

/** The matches in an element, and the first on the line that has most of the query's terms. */
function findIn(scope: Element, query: string): { ranges: Range[]; best: number; terms: number } {
  const text = scope.textContent;
  const ranges = matchRanges(text, query);
  const terms = parseQuery(query);
  const found = { ranges, best: 0, terms: 0 };
  let lineEnd = -1;

  for (const [index, [start]] of ranges.entries()) {
    if (start < lineEnd || found.terms === terms.length) continue;

    lineEnd = (text.indexOf('\n', start) + 1 || text.length + 1) - 1;
    const line = plain(text.slice(start, lineEnd));
    const onLine = terms.filter((term) => !occurrences(term, line).next().done);
    if (onLine.length > found.terms) Object.assign(found, { best: index, terms: onLine.length });
  }

  return found;
}

/** Marks what a search found, loading long bodies until a line has all of it. Returns the mark to scroll to. */
export async function markMatches(scope: Element, query: string): Promise<Element | undefined> {
  const wanted = parseQuery(query).length;
  let terms = findIn(scope, query).terms;

  for (const listing of scope.querySelectorAll('.code:has(> .more)')) {
    while (terms < wanted && (await loadRest(listing))) {
      terms = findIn(listing.querySelector('code:last-child') ?? listing, query).terms;
    }
  }

  const { ranges, best } = findIn(scope, query);
  const first = Math.max(0, best - mostMarks / 2);
  const spans = ranges
    .slice(first, first + mostMarks)
    .map(([start, end], index) => ({ start, end, tag: 'mark', className: first + index === best ? 'best' : '' }));

  return wrapText(scope, spans).find((mark) => mark.className === 'best');
}
