import { matchAt } from '../patterns.ts';
import { detectionAt, type Finder, type Detection } from '../detections.ts';
import { appearanceOf, isNumberedName } from './appearance.ts';
import { readsAsWords } from './values.ts';

const shortest = 6;

/** A longer value is known by this much of its start. */
const longest = 200;
const rest = /[^\s"'`<>,;)\\]*/y;

/** Removing every `postgres` because it was once a password would ruin the text, and give the password away. */
function isDistinctive(value: string): boolean {
  if (value.length < shortest || /^\d{0,11}$|\s/.test(value)) return false;
  if (appearanceOf(value)) return true;

  // What could be the name of a type, a variable or a constant is no sure secret.
  if (isNumberedName(value) || /^[A-Za-z][a-z]+(?:[A-Z][a-z]+)+$|^[A-Z]+(?:_[A-Z]+)+$/.test(value)) return false;
  return !readsAsWords(value) || (value.length >= 12 && /\d/.test(value)) || value.length >= 24;
}

const isLetterOrDigit = (character: string) => /[A-Za-z\d]/.test(character);

/** Finds secrets again where nothing around them says what they are. Undefined if none is distinctive enough. */
export function recurrenceFinder(secrets: Detection[]): Finder | undefined {
  const kinds = new Map(
    secrets
      .map(({ value, kind }) => [value.slice(0, longest), kind] as const)
      .filter(([value]) => isDistinctive(value)),
  );
  if (kinds.size === 0) return undefined;

  const values = [...kinds.keys()];
  const byOpening = Map.groupBy(values, (value) => value.slice(0, shortest));
  const lengths = new Map(
    [...byOpening].map(([opening, group]) => [opening, new Set(group.map(({ length }) => length))]),
  );

  // A class of characters for each place, where a list of the values would slow down with their number.
  const classes = Array.from({ length: shortest }, (_, place) => {
    const codes = new Set(values.map((value) => value.charCodeAt(place)));
    return `[${[...codes].map((code) => `\\u${code.toString(16).padStart(4, '0')}`).join('')}]`;
  });
  const opening = new RegExp(classes.join(''), 'g');

  return (text) => {
    const detections: Detection[] = [];

    for (let match, position = 0; (match = matchAt(opening, text, position));) {
      const start = match.index;
      position = start + 1;

      for (const length of lengths.get(match[0]) ?? []) {
        const value = text.slice(start, start + length);
        const kind = kinds.get(value);
        const isInsideWord = isLetterOrDigit(text.charAt(start - 1)) || isLetterOrDigit(text.charAt(start + length));
        if (!kind || (isInsideWord && length < 12)) continue;

        const whole = length === longest ? value + (matchAt(rest, text, start + length)?.[0] ?? '') : value;
        detections.push(detectionAt(start, whole, kind));
        position = Math.max(position, start + whole.length);
      }
    }

    return detections;
  };
}
