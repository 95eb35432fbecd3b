import { colourCode } from '../model/text.ts';
import { redactionMarker } from './markers.ts';
import { anyOf, endOf, matches } from './patterns.ts';

/** A stretch of text to be removed. */
export interface Detection {
  start: number;
  end: number;
  kind: string;
  /** What it says, once decoded. */
  value: string;
  /** It goes on from the detection before, as the lines of a key do, and is not counted again. */
  continued?: boolean;
  /** It may be no secret, so the same text stays where else it stands. */
  isGuess?: boolean;
}

export type Finder = (text: string) => Detection[];

/** One finder that finds what each of these does, in their order. */
export function allOf(finders: Finder[]): Finder {
  return (text) => {
    let detections: Detection[] = [];

    for (const find of finders) {
      const more = find(text);
      if (more.length > 0) detections = detections.concat(more);
    }

    return detections;
  };
}

export const homeKind = 'home';

export function detectionAt(start: number, value: string, kind: string): Detection {
  return { start, end: start + value.length, kind, value };
}

/** The detection of a value with which a match ends. */
export function detectionEnding(match: RegExpExecArray, value: string, kind: string): Detection {
  return detectionAt(endOf(match) - value.length, value, kind);
}

/** In order, with those that overlap made one. The first and longest gives the kind. */
export function mergeDetections(detections: Detection[]): Detection[] {
  const merged: Detection[] = [];

  for (const detection of detections.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (!last || detection.start >= last.end) {
      merged.push({ ...detection });
    } else if (detection.end > last.end) {
      last.end = detection.end;
      if (last.kind === homeKind) last.kind = detection.kind;
    }
  }

  return merged;
}

/** What is left of ordered detections outside the matches of a pattern. */
export function detectionsOutside(detections: Detection[], pattern: RegExp, text: string): Detection[] {
  const gaps = matches(pattern, text);
  const parts: Detection[] = [];
  let next = 0;

  for (const detection of detections) {
    let start = detection.start;

    for (let gap; (gap = gaps[next]) && gap.index < detection.end; next++) {
      if (gap.index > start) parts.push({ ...detection, start, end: gap.index });
      start = Math.max(start, endOf(gap));
      if (endOf(gap) > detection.end) break;
    }

    if (start < detection.end) parts.push({ ...detection, start });
  }

  return parts;
}

const layout = anyOf([colourCode, /\n/], 'g');

/** Replaces ordered detections. Line breaks and colour codes inside one stay, so that the text after it looks the same. */
export function replaceDetections(text: string, detections: Detection[]): string {
  let result = '';
  let position = 0;

  for (const { start, end, kind } of detections) {
    const kept = text.slice(start, end).match(layout)?.join('') ?? '';
    result += text.slice(position, start) + (kind === homeKind ? '~' : redactionMarker(kind)) + kept;
    position = end;
  }

  return result + text.slice(position);
}
