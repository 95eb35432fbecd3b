import { diffArrays } from 'diff';
import type { StyledRange } from '../ranges.ts';

interface DiffLine {
  text: string;
  start: number;
}

/** Consecutive lines of one kind. */
interface LineGroup {
  kind: 'added' | 'removed' | 'header' | 'context';
  lines: DiffLine[];
}

export interface DiffView {
  /** One range for each group of changed lines, rather than one a line, which keeps pages small. */
  rows: StyledRange[];
  words: StyledRange[];
  /** Each line's old and new number, where the hunk headers give them. */
  numbers: string[] | undefined;
}

const rowElements = { added: { tag: 'ins' }, removed: { tag: 'del' }, header: { className: 'hunk' } };
const limits = { lineLength: 400, editsInLine: 12, linePairs: 2000 };

function groupLines(diff: string): LineGroup[] {
  const groups: LineGroup[] = [];
  const lines = diff.split('\n');
  const startsFile = (index: number) => lines[index]?.startsWith('--- ') && lines[index + 1]?.startsWith('+++ ');
  let start = 0;

  for (const [index, text] of lines.entries()) {
    const header = /^(@@|\\ |diff --git )/.test(text) || startsFile(index) || startsFile(index - 1);
    const kind = header ? 'header' : text[0] === '+' ? 'added' : text[0] === '-' ? 'removed' : 'context';

    if (groups.at(-1)?.kind !== kind) groups.push({ kind, lines: [] });
    groups.at(-1)?.lines.push({ text, start });
    start += text.length + 1;
  }

  return groups;
}

/** The words that differ between two lines, or none if the lines have too little in common for highlighting to help. */
function changedWords(before: DiffLine, after: DiffLine): StyledRange[] {
  if (Math.max(before.text.length, after.text.length) > limits.lineLength) return [];

  const words = ({ text }: DiffLine) => text.slice(1).match(/[\p{L}\p{N}_]+|\s+|[^]/gu) ?? [];
  const changes = diffArrays(words(before), words(after), { maxEditLength: limits.editsInLine }) ?? [];
  const position = { removed: before.start + 1, added: after.start + 1 };
  const ranges: StyledRange[] = [];
  let shared = 0;

  for (const { value, added, removed } of changes) {
    const text = value.join('');
    const start = added ? position.added : position.removed;

    // A change of indentation shows by itself, and highlighting it would hide the changes that do not.
    const isIndent = !text.trim() && start === (added ? after : before).start + 1;

    if (!added && !removed) shared += text.trim().length;
    else if (!isIndent) ranges.push({ start, end: start + text.length, tag: 'b' });
    if (!added) position.removed += text.length;
    if (!removed) position.added += text.length;
  }

  const shorter = Math.min(before.text.slice(1).trim().length, after.text.slice(1).trim().length);
  return shared > 0 && shared * 3 >= shorter ? ranges : [];
}

function wordsOf(groups: LineGroup[]): StyledRange[] {
  const pairs = groups.flatMap((group, index) => {
    const next = groups[index + 1];
    if (group.kind !== 'removed' || next?.kind !== 'added') return [];
    return group.lines.map((line, row) => [line, next.lines[row]] as const);
  });

  return pairs
    .slice(0, limits.linePairs)
    .flatMap(([before, after]) => (after ? changedWords(before, after) : []))
    .sort((a, b) => a.start - b.start);
}

function numbersOf(groups: LineGroup[]): string[] | undefined {
  let next: { old: number; new: number } | undefined;
  const column = (number: number | false) => String(number || '').padStart(5);

  const numbers = groups.flatMap(({ kind, lines }) =>
    lines.map(({ text }) => {
      if (text.startsWith('@@')) {
        const hunk = /^@@ -(\d{1,7})(?:,\d+)? \+(\d{1,7})/.exec(text);
        next = hunk ? { old: Number(hunk[1]), new: Number(hunk[2]) } : undefined;
      }

      if (!next || kind === 'header') return '';
      return `${column(kind !== 'added' && next.old++)}${column(kind !== 'removed' && next.new++)}`;
    }),
  );

  return numbers.some(Boolean) ? numbers : undefined;
}

export function readDiff(diff: string): DiffView {
  const groups = groupLines(diff);

  const rows = groups.flatMap(({ kind, lines }) => {
    const [first, last] = [lines[0], lines.at(-1)];
    if (kind === 'context' || !first || !last) return [];
    return { start: first.start, end: last.start + last.text.length + 1, ...rowElements[kind] };
  });

  return { rows, words: wordsOf(groups), numbers: numbersOf(groups) };
}
