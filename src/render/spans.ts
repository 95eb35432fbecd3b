/** A stretch of a text, by UTF-16 offsets. */
export interface Stretch {
  start: number;
  end: number;
}

/** A stretch to wrap in an element: a `span` unless `tag` says otherwise. */
export interface Span extends Stretch {
  tag?: string;
  className?: string;
}

/**
 * Returns a function that takes a text's consecutive pieces, such as its text nodes, and cuts each where spans start
 * and end. The spans must be in order and must not overlap.
 */
export function spanCutter(spans: Span[]): (text: string) => [text: string, span?: Span][] {
  let offset = 0;
  let next = 0;

  return (text) => {
    const cuts: [string, Span?][] = [];

    for (let position = 0; position < text.length;) {
      while ((spans[next]?.end ?? Infinity) <= offset + position) next++;

      const span = spans[next];
      const inside = span !== undefined && span.start <= offset + position;
      const end = inside ? span.end - offset : (span?.start ?? Infinity) - offset;

      cuts.push(inside ? [text.slice(position, end), span] : [text.slice(position, end)]);
      position = end;
    }

    offset += text.length;
    return cuts;
  };
}
