import type { ToolPart } from '../../model/session.ts';
import { wholeDiff } from '../native/diffs.ts';
import { firstString, objectOf, stringOf } from '../native/values.ts';

export type Diff = Extract<ToolPart, { type: 'diff' }>;

function movedDiff(from: string, to: string, text: string): Diff {
  const note = to ? `@@ moved from ${from}\n` : '';
  return { type: 'diff', path: to || from, text: (note + text).replace(/\n$/, '') };
}

/** A diff for each file of an `apply_patch` text, which has headers of its own and no line numbers. */
export function diffsOfPatch(patch: string): Diff[] {
  const files: { from: string; to: string; lines: string[] }[] = [];

  for (const line of patch.split(/\r?\n/)) {
    const [, header, path = ''] = /^\*\*\* (Add File|Update File|Delete File|Move to): (.*)/.exec(line) ?? [];
    const file = files.at(-1);
    if (line.startsWith('*** End Patch')) break;

    if (header === 'Move to' && file) file.to = path.trim();
    else if (header) files.push({ from: path.trim(), to: '', lines: header === 'Delete File' ? ['@@ deleted'] : [] });
    else if (!line.startsWith('*** End of File')) file?.lines.push(line || ' ');
  }

  return files.map(({ from, to, lines }) => movedDiff(from, to, lines.join('\n')));
}

/** The ordinary diffs that an event holds of a patch as it was applied. */
export function diffsOfChanges(changes: unknown): Diff[] {
  return Object.entries(objectOf(changes)).map(([path, value]) => {
    const change = objectOf(value);
    const whole = wholeDiff(change.type === 'delete' ? '-' : '+', stringOf(change.content));
    const text = firstString(change.unified_diff, whole).replace(/^\\ No newline.*\n?/gm, '');
    return movedDiff(path, stringOf(change.move_path), text);
  });
}
