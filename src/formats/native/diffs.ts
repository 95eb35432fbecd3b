import { diffArrays } from 'diff/lib/diff/array.js';

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

/** Every line of the text, marked as added or as removed. */
export function wholeDiff(mark: '+' | '-', text: string): string {
  return linesOf(text)
    .map((line) => mark + line)
    .join('\n');
}

/** For an edit of which the log holds only the two texts. One with very many changes is shown as a whole swap. */
export function replacementDiff(before: string, after: string): string {
  const changes = diffArrays(linesOf(before), linesOf(after), { maxEditLength: 200 });
  if (!changes) return [wholeDiff('-', before), wholeDiff('+', after)].filter(Boolean).join('\n');

  return changes
    .flatMap(({ added, removed, value }) => value.map((line) => (added ? '+' : removed ? '-' : ' ') + line))
    .join('\n');
}
