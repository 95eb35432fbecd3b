import { isObject } from '../../formats/json-lines.ts';
import { anyMarker } from '../withhold/text.ts';

// What a stored copy has had removed stays removed, though its source shows the value: the rule may be one person's, or
// the source may lack what gave the secret away. Comparing the two tells which value each marker stands for.

/** Whether the value that a marker stands for may return. */
export type MayReturn = (marker: string, value: string) => boolean;

const markers = new RegExp(`((?:${anyMarker})+)`);

export function countMarkers(part: unknown, opening = '[REDACTED:'): number {
  return JSON.stringify(part ?? null).split(opening).length - 1;
}

/** The stored text with the values that may return, and what the source has after it. Undefined if they differ elsewhere. */
function align(stored: string, source: string, mayReturn: MayReturn): { text: string; rest: string } | undefined {
  const [head = '', ...parts] = stored.split(markers);
  if (parts.length === 0 || !source.startsWith(head)) return undefined;

  let text = head;
  let position = head.length;

  for (let index = 0; index < parts.length; index += 2) {
    const [marker = '', following = ''] = parts.slice(index, index + 2);
    const isLast = index + 2 === parts.length;

    // The value may itself hold what follows it, as a name holds a space.
    const ends = source.startsWith(marker + following, position) ? [position + marker.length] : [];
    if (ends.length === 0 && isLast && source.endsWith(following)) ends.push(source.length - following.length);
    for (let end = position; following && ends.length < 8 && (end = source.indexOf(following, end + 1)) !== -1;)
      ends.push(end);

    const returning = ends.find((end) => end > position && mayReturn(marker, source.slice(position, end)));
    const end = returning ?? ends[0];
    if (end === undefined || end <= position) return undefined;

    text += (returning === undefined ? marker : source.slice(position, end)) + following;
    position = end + following.length;
  }

  return { text, rest: source.slice(position) };
}

/** A copy of `part` in which each string is mapped together with the one at the same place in `other`. */
function mapPairs<Part>(part: Part, other: unknown, map: (text: string, otherText: string) => string): Part {
  if (typeof part === 'string') return (typeof other === 'string' && other !== part ? map(part, other) : part) as Part;
  if (Array.isArray(part) && Array.isArray(other))
    return part.map((item, index) => mapPairs(item, other[index], map)) as Part;
  if (!isObject(part) || !isObject(other)) return part;
  return Object.fromEntries(
    Object.entries(part).map(([key, value]) => [key, mapPairs(value, other[key], map)]),
  ) as Part;
}

/** Both forms of a part, each with the stored markers that must stay and without those that may go. */
export function shareMarkers<Part>(stored: Part, source: Part, mayReturn: MayReturn): [stored: Part, source: Part] {
  if (countMarkers(stored) === 0) return [stored, source];

  const marked = (sourceText: string, storedText: string) => {
    const aligned = align(storedText, sourceText, mayReturn);
    return aligned ? aligned.text + aligned.rest : sourceText;
  };
  const restored = (storedText: string, sourceText: string) =>
    align(storedText, sourceText, mayReturn)?.text ?? storedText;
  return [mapPairs(stored, source, restored), mapPairs(source, stored, marked)];
}

/** The values that one copy shows where the other has this marker. Only a text's sole marker is sure to tell. */
export function valuesBehind(marker: string, marked: unknown, other: unknown): string[] {
  const values: string[] = [];

  mapPairs(marked, other, (text, otherText) => {
    const [before = '', after, ...more] = text.split(marker);
    const value = otherText.slice(before.length, otherText.length - (after?.length ?? 0));
    if (more.length === 0 && after !== undefined && value.trim() && before + value + after === otherText)
      values.push(value);
    return text;
  });
  return values.filter((value) => !markers.test(value));
}
