import { endOf, matchAt } from '../../patterns.ts';
import { detectionEnding, type Finder, type Detection } from '../../detections.ts';
import { nextLine } from '../syntax.ts';
import { isJumbled } from '../values.ts';

/** A line that holds nothing but more of a value: wrapped by a terminal, or in a string that is joined to the last. */
const row = new RegExp(
  String.raw`(?:(["'])(?: [+\\])?|\\)?${nextLine.source}(?:\+ )?(["']?)([\w+/-]{4}[\w+/-]*={0,2})(?=["']?(?:[,;)]{1,2}| \+| ?\\)?(?:\n|$))`,
  'y',
);

function rowsAfter(text: string, detection: Detection): Detection[] {
  const rows: Detection[] = [];

  for (let match, position = detection.end; (match = matchAt(row, text, position)); position = endOf(match)) {
    const [, closed, opened, value = ''] = match;
    // A hash under a secret is not part of it, unless the two are joined as strings.
    const isMore = closed ? opened : !opened && /[a-z]/.test(value) && /[A-Z]/.test(value);
    if (!isMore || !isJumbled(value.slice(0, 500))) break;

    rows.push({ ...detectionEnding(match, value, detection.kind), continued: true });
  }

  return rows;
}

/** Makes a finder follow a long secret onto the lines that it is wrapped over. */
export function withWrappedRows(find: Finder): Finder {
  return (text) => {
    const detections = find(text);
    let end = 0;

    for (const detection of detections.slice()) {
      if (detection.end <= end || detection.value.length < 16) continue;

      for (const found of rowsAfter(text, detection)) {
        detections.push(found);
        end = found.end;
      }
    }

    return detections;
  };
}
