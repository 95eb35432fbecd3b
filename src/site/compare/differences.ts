import { listChanges } from '../../model/compare.ts';

/** A stretch of text, marked where its words are not on the other side. */
export type Words = [text: string, marked: boolean][];

export type Difference = { same: string[] } | { removed: Words; added: Words };

/** Marks on two texts that share less than this would cover nearly everything, and so say nothing. */
const leastShared = 0.3;

const changesBefore = (deadline: number, before: string[], after: string[]) =>
  listChanges(before, after, deadline - performance.now());

// Scripts without spaces are compared a character at a time.
const wordsIn = (text: string) =>
  text.match(/(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{M}\p{N}_]){1,200}|\s+|[^]/gu) ?? [];

function replacement(before: string, after: string, deadline: number): Difference {
  const unmarked = (text: string): Words => (text ? [[text, false]] : []);
  const changes = before && after ? changesBefore(deadline, wordsIn(before), wordsIn(after)) : [];

  const kept = changes.flatMap(({ value, added, removed }) => (added || removed ? [] : value));
  const size = (text: string) => text.replace(/\s+/g, '').length;
  if (size(kept.join('')) <= Math.max(size(before), size(after)) * leastShared) {
    return { removed: unmarked(before), added: unmarked(after) };
  }

  const side = (own: 'added' | 'removed', other: 'added' | 'removed') =>
    joinMarks(changes.filter((change) => !change[other]).map((change) => [change.value.join(''), change[own]]));

  return { removed: side('removed', 'added'), added: side('added', 'removed') };
}

/** A run of changed words is one mark, the spaces between them included. */
function joinMarks(words: Words): Words {
  const joined: Words = [];

  for (const [index, [text, own]] of words.entries()) {
    const last = joined.at(-1);
    const marked = own || (text === ' ' && Boolean(last?.[1] && words[index + 1]?.[1]));

    if (last?.[1] === marked) last[0] += text;
    else joined.push([text, marked]);
  }

  return joined;
}

/** How two lists of lines differ, by line and then by word, worked out for at most `milliseconds`. */
export function differences(before: string[], after: string[], milliseconds: number): Difference[] {
  const deadline = performance.now() + milliseconds;
  const changes = changesBefore(deadline, before, after);

  const found: Difference[] = [];
  let [removed, added]: [string[], string[]] = [[], []];

  function endReplacement(): void {
    if (removed.length + added.length > 0) found.push(replacement(removed.join('\n'), added.join('\n'), deadline));
    [removed, added] = [[], []];
  }

  for (const [index, change] of changes.entries()) {
    const { value } = change;
    // Any two texts share empty lines, which would part a paragraph from its counterpart.
    const isGap = index > 0 && index < changes.length - 1 && value.every((line) => line === '');

    if (change.added || change.removed || isGap) {
      if (!change.added) removed = removed.concat(value);
      if (!change.removed) added = added.concat(value);
    } else {
      endReplacement();
      found.push({ same: value });
    }
  }

  endReplacement();
  return found;
}
