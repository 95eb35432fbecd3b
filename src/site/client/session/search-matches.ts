import { matchRanges, parseQuery, type Query, termsIn } from '../../../search/query/parse.ts';
import { loadRest } from './listings.ts';
import { wrapText } from './wrap.ts';

const mostMarks = 400;

/** Their text is on a line of its own, though no line break says so. */
const lineElements = 'p, li, tr, h1, h2, h3, h4, h5, h6, pre, div, dt, dd, summary';

/**
 * An element's text node by node, each with a line break after it where one is shown. Without these the last word of
 * a cell or a paragraph would run into the next.
 */
function textOf(scope: Element): { text: string; breaks: number[] } {
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  const breaks: number[] = [];
  let text = '';
  let last: { line?: Element | null; cell?: Element | null } = {};

  for (let node; (node = walker.nextNode() as Text | null);) {
    const [line, cell] = [lineElements, 'td, th'].map((selector) => node.parentElement?.closest(selector));

    if (text && (line !== last.line || cell !== last.cell)) {
      breaks.push(text.length);
      text += line === last.line ? ' ' : '\n';
    }
    text += node.data;
    last = { line, cell };
  }
  return { text, breaks };
}

/** The matches in an element's `textContent`, and the first on the line that has most of the query. */
function findIn(scope: Element, { terms, whole }: Query) {
  const { text, breaks } = textOf(scope);
  const ranges = matchRanges(text, terms);
  const wanted = whole ? [...terms, whole] : terms;
  const found = { best: 0, terms: 0 };
  let lineEnd = -1;

  for (const [index, [start]] of ranges.entries()) {
    if (start < lineEnd || found.terms === wanted.length) continue;

    lineEnd = (text.indexOf('\n', start) + 1 || text.length + 1) - 1;
    const { length } = termsIn(text.slice(text.lastIndexOf('\n', start) + 1, lineEnd), wanted);
    if (length > found.terms) Object.assign(found, { best: index, terms: length });
  }

  let passed = 0;
  const withoutBreaks = (offset: number) => {
    while ((breaks[passed] ?? Infinity) < offset) passed++;
    return offset - passed;
  };
  return { ...found, ranges: ranges.map(([start, end]) => ({ start: withoutBreaks(start), end: withoutBreaks(end) })) };
}

/** Marks what a search found, loading long bodies until a line has all of it. Returns the mark to scroll to. */
export async function markMatches(scope: Element, text: string): Promise<Element | undefined> {
  const query = parseQuery(text);
  let { terms } = findIn(scope, query);

  for (const listing of scope.querySelectorAll('.code:has(> .more)')) {
    while (terms < query.terms.length && (await loadRest(listing))) {
      ({ terms } = findIn(listing.querySelector('code:last-child') ?? listing, query));
    }
  }

  const { ranges, best } = findIn(scope, query);
  const first = Math.max(0, best - mostMarks / 2);
  const marks = ranges
    .slice(first, first + mostMarks)
    .map((range, index) => ({ ...range, tag: 'mark', className: first + index === best ? 'best' : '' }));

  return wrapText(scope, marks).find((mark) => mark.className === 'best');
}
