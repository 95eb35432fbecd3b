import { colourCode } from '../model/colours.ts';
import { anyOf, endOf, matches } from './patterns.ts';

/** A stretch of text to be removed. */
export interface Span {
  start: number;
  end: number;
  kind: string;
  /** What it says, once decoded. */
  value: string;
  /** It goes on from the span before, as the lines of a key do, and is not counted again. */
  continued?: boolean;
}

export type Finder = (text: string) => Span[];

/** One finder that finds what each of these does, in their order. */
export function allOf(finders: Finder[]): Finder {
  return (text) =>
    finders.reduce<Span[]>((spans, find) => {
      const more = find(text);
      return more.length === 0 ? spans : spans.concat(more);
    }, []);
}

export const homeKind = 'home';

export function spanAt(start: number, value: string, kind: string): Span {
  return { start, end: start + value.length, kind, value };
}

/** The span of a value with which a match ends. */
export function spanEnding(match: RegExpExecArray, value: string, kind: string): Span {
  return spanAt(endOf(match) - value.length, value, kind);
}

/** In order, with those that overlap made one. The first and longest gives the kind. */
export function mergeSpans(spans: Span[]): Span[] {
  const merged: Span[] = [];

  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (!last || span.start >= last.end) {
      merged.push({ ...span });
    } else if (span.end > last.end) {
      last.end = span.end;
      if (last.kind === homeKind) last.kind = span.kind;
    }
  }

  return merged;
}

/** What is left of ordered spans outside the matches of a pattern. */
export function spansOutside(spans: Span[], pattern: RegExp, text: string): Span[] {
  const gaps = matches(pattern, text);
  const pieces: Span[] = [];
  let next = 0;

  for (const span of spans) {
    let start = span.start;

    for (let gap; (gap = gaps[next]) && gap.index < span.end; next++) {
      if (gap.index > start) pieces.push({ ...span, start, end: gap.index });
      start = Math.max(start, endOf(gap));
      if (endOf(gap) > span.end) break;
    }

    if (start < span.end) pieces.push({ ...span, start });
  }

  return pieces;
}

const layout = anyOf([colourCode, /\n/], 'g');

/** Replaces ordered spans. Line breaks and colour codes inside one stay, so that the text after it looks the same. */
export function replaceSpans(text: string, spans: Span[]): string {
  let result = '';
  let position = 0;

  for (const { start, end, kind } of spans) {
    const kept = text.slice(start, end).match(layout)?.join('') ?? '';
    result += text.slice(position, start) + (kind === homeKind ? '~' : `[REDACTED:${kind}]`) + kept;
    position = end;
  }

  return result + text.slice(position);
}
