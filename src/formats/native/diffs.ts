import { diffArrays } from 'diff/lib/diff/array.js';
import { linesOf } from '../../model/changes.ts';
import type { ToolPart } from '../../model/session.ts';

export type Diff = Extract<ToolPart, { type: 'diff' }>;

/** Every line of the text, as added or as removed. */
export function wholeDiff(sign: '+' | '-', text: string): string {
  return linesOf(text)
    .map((line) => sign + line)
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

/** The hunks of one file's unified diff, without the file's headers and git's notes on line ends. */
export function hunksOf(unifiedDiff: string): string {
  const start = Math.max(0, unifiedDiff.search(/^@@/m));
  return unifiedDiff
    .slice(start)
    .replace(/^\\ No newline.*\n?/gm, '')
    .replace(/\n$/, '');
}

export function fileDiff(path: string | undefined, unifiedDiff: string): Diff {
  return { type: 'diff', ...(path && { path }), text: hunksOf(unifiedDiff) };
}

const changesByHeader = new Map<string, Pick<Diff, 'change'>>([
  ['Add File', { change: 'created' }],
  ['Delete File', { change: 'deleted' }],
]);

/** A diff for each file of an `apply_patch` text, which has headers of its own and no line numbers. */
export function diffsOfPatch(patch: string): Diff[] {
  const files: { diff: Diff; lines: string[] }[] = [];

  for (const line of patch.split(/\r?\n/)) {
    const [, header, given = ''] = /^\*\*\* (Add File|Update File|Delete File|Move to): (.*)/.exec(line) ?? [];
    const path = given.trim();
    const file = files.at(-1);
    if (line.startsWith('*** End Patch')) break;

    if (header === 'Move to' && file) file.diff = { ...file.diff, path, movedFrom: file.diff.path ?? '' };
    else if (header) files.push({ diff: { type: 'diff', path, ...changesByHeader.get(header), text: '' }, lines: [] });
    else if (!line.startsWith('*** End of File')) file?.lines.push(line || ' ');
  }

  return files.map(({ diff, lines }) => ({ ...diff, text: lines.join('\n') }));
}
