/** A range of a text, by UTF-16 offsets. */
export interface OffsetRange {
  start: number;
  end: number;
}

/** A range to wrap in an element: a `span` unless `tag` says otherwise. */
export interface StyledRange extends OffsetRange {
  tag?: string;
  className?: string;
}

/**
 * Returns a function that takes a text's consecutive parts, such as its text nodes, and cuts each where ranges start
 * and end. The ranges must be in order and must not overlap.
 */
export function rangeSplitter(ranges: StyledRange[]): (text: string) => [text: string, range?: StyledRange][] {
  let offset = 0;
  let next = 0;

  return (text) => {
    const cuts: [string, StyledRange?][] = [];

    for (let position = 0; position < text.length;) {
      while ((ranges[next]?.end ?? Infinity) <= offset + position) next++;

      const range = ranges[next];
      const inside = range !== undefined && range.start <= offset + position;
      const end = inside ? range.end - offset : (range?.start ?? Infinity) - offset;

      cuts.push(inside ? [text.slice(position, end), range] : [text.slice(position, end)]);
      position = end;
    }

    offset += text.length;
    return cuts;
  };
}
