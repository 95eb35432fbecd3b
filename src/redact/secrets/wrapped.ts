import { endOf, matchAt } from '../patterns.ts';
import { spanEnding, type Finder, type Span } from '../spans.ts';
import { nextLine } from './lines.ts';
import { isJumbled } from './values.ts';

/** A line that holds nothing but more of a value: wrapped by a terminal, or in a string that is joined to the last. */
const row = new RegExp(
  String.raw`(?:(["'])(?: [+\\])?|\\)?${nextLine.source}(?:\+ )?(["']?)([\w+/-]{4}[\w+/-]*={0,2})(?=["']?(?:[,;)]{1,2}| \+| ?\\)?(?:\n|$))`,
  'y',
);

function rowsAfter(text: string, span: Span): Span[] {
  const rows: Span[] = [];

  for (let match, position = span.end; (match = matchAt(row, text, position)); position = endOf(match)) {
    const [, closed, opened, value = ''] = match;
    // A hash under a secret is not part of it, unless the two are joined as strings.
    const isMore = closed ? opened : !opened && /[a-z]/.test(value) && /[A-Z]/.test(value);
    if (!isMore || !isJumbled(value.slice(0, 500))) break;

    rows.push({ ...spanEnding(match, value, span.kind), continued: true });
  }

  return rows;
}

/** Makes a finder follow a long secret onto the lines that it is wrapped over. */
export function withWrappedRows(find: Finder): Finder {
  return (text) => {
    const spans = find(text);
    let end = 0;

    for (const span of spans.slice()) {
      if (span.end <= end || span.value.length < 16) continue;

      for (const found of rowsAfter(text, span)) {
        spans.push(found);
        end = found.end;
      }
    }

    return spans;
  };
}
