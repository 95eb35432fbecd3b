import { isObject } from '../../formats/json-lines.ts';
import { passagesOf } from '../../model/passages.ts';
import type { Session } from '../../model/session.ts';
import { turnAnchor } from '../../model/walk.ts';
import { anyMarker } from '../withhold/text.ts';

// Markers, and the escapes that one reader decodes and another leaves.
const notWords = new RegExp(String.raw`${anyMarker}|\\+[nrt]|&#?\w+;`, 'g');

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

/** For each place where `next` has words that `known` lacks, the stretch of it that differs. */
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

    const found = changed.map(({ anchor, role, text }) => ({
      anchor,
      text: difference(
        earlier.findLast((passage) => passage.anchor === anchor && passage.role === role)?.text ?? '',
        text,
      ),
    }));
    return found.length > 0 ? found : [{ anchor: turnAnchor(turn), text: '' }];
  });

  const inDetails = details.flatMap((text, index) =>
    text && addsWords(knownDetails[index], text) ? { anchor: '', text } : [],
  );
  return [...inDetails, ...inTurns];
}

/** The whole words of `text` from where it first differs from `other` to where it last does. */
function difference(other: string, text: string): string {
  const [otherWords, words] = [other.split(/\s+/), text.split(/\s+/)];
  const start = words.findIndex((word, index) => word !== otherWords[index]);
  const end = words.findLastIndex((word, index) => word !== otherWords[index + otherWords.length - words.length]);
  return words.slice(Math.max(0, start), Math.max(start, end) + 1).join(' ');
}
