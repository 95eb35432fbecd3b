import { isObject } from '../../formats/json-lines.ts';
import { passagesOf } from '../../model/passages.ts';
import type { Session } from '../../model/session.ts';
import { turnAnchor } from '../../model/walk.ts';
import { anyMarker } from '../withhold/text.ts';

// Markers, the escapes that one reader decodes and another leaves, and the end of a subject that names several files.
const notWords = new RegExp(String.raw`${anyMarker}|\\+[nrt]|&#?\w+;| and \d+ more$`, 'g');

// Ours, or a reader's own choice of words.
const labels = new Set('type kind status change language mediaType data model name at requested usage'.split(' '));

function countWords(part: unknown, counts = new Map<string, number>(), isEcho = false): Map<string, number> {
  if (typeof part === 'string') {
    for (const word of part.replace(notWords, ' ').match(/[\p{L}\p{N}]+/gu) ?? []) {
      counts.set(word, (counts.get(word) ?? 0) + (isEcho ? 0 : 1));
    }
  } else if (Array.isArray(part)) {
    for (const item of part) countWords(item, counts, isEcho);
  } else if (isObject(part)) {
    // A subject, path or description repeats what the call says elsewhere, so it counts only as knowing a word.
    for (const [key, value] of Object.entries(part)) {
      if (!labels.has(key)) countWords(value, counts, isEcho || /^(subject|path|movedFrom|description)$/.test(key));
    }
  }
  return counts;
}

/** Whether `next` has a word that `known` lacks, or has one more often. Laying the same words out anew adds none. */
export function addsWords(known: unknown, next: unknown, ignoresCounts = false): boolean {
  const counts = countWords(known);
  return countWords(next, new Map(), ignoresCounts)
    .entries()
    .some(([word, count]) => count > (counts.get(word) ?? -1));
}

export interface ReturningText {
  /** Empty for the title and the other details. */
  anchor: string;
  text: string;
}

/** The stretches of text that `next` has and `known` lacks. */
export function returningText(known: Session, next: Session): ReturningText[] {
  const knownTurns = new Map(known.turns.map((turn) => [turn.number, turn]));
  const detailsOf = ({ title, branch, cwd, command, stdin, tags }: Session) => [
    title,
    branch,
    cwd,
    command,
    stdin,
    ...Object.values(tags),
  ];
  const [knownDetails, details] = [detailsOf(known), detailsOf(next)];

  const inTurns = next.turns.flatMap((turn) => {
    const before = knownTurns.get(turn.number);
    if (before === turn || !addsWords(before, turn)) return [];

    const earlier = [...passagesOf({ turns: before ? [before] : [] })];
    const unchanged = new Set(earlier.map(({ text }) => text));
    const changed = [...passagesOf({ turns: [turn] })].filter(({ text }) => !unchanged.has(text));

    const found = changed.flatMap(({ anchor, role, text }) => {
      const other = earlier.filter((passage) => passage.anchor === anchor && passage.role === role);
      return stretchesOnlyIn(text, other.map((passage) => passage.text).join(' ')).map((text) => ({ anchor, text }));
    });
    return found.length > 0 ? found : [{ anchor: turnAnchor(turn), text: '' }];
  });

  const inDetails = details.flatMap((text, index) =>
    text && addsWords(knownDetails[index], text) ? { anchor: '', text } : [],
  );
  return [...inDetails, ...inTurns];
}

/** Each run of words in `text` that `other` lacks. */
function stretchesOnlyIn(text: string, other: string): string[] {
  const known = Map.groupBy(other.split(/\s+/), (word) => word);
  const marked = text.split(/\s+/).map((word) => (known.get(word)?.pop() === undefined ? word : '\n'));
  return marked
    .join(' ')
    .split('\n')
    .flatMap((stretch) => stretch.trim() || []);
}
