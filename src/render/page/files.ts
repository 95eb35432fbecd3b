// How a changed file is named and measured, alike in the overview, the outline and the Changes view.
import type { LineCounts } from '../../model/changes.ts';
import type { ChangedFile } from '../../model/work/files.ts';
import { isInProject } from '../../model/work/paths.ts';
import { h, joined, type HtmlContent } from '../tree.ts';
import { counted } from '../words.ts';

export function renderLineCounts({ added, removed }: LineCounts): HtmlContent {
  const counts = [
    added > 0 && h('span', { className: 'added' }, `+${added}`),
    removed > 0 && h('span', { className: 'removed' }, `−${removed}`),
  ];
  return joined(counts, ' ');
}

/** What became of the file, unless it was only edited. */
export function renderFileStatus({ status, movedFrom, movedTo }: ChangedFile): HtmlContent {
  const word = movedFrom || movedTo ? 'moved' : status;
  return word !== 'edited' && h('span', { className: `file-status ${word}` }, word === 'created' ? 'new' : word);
}

/** The lines added and removed. Where the log lacks some, the number of edits, so that a part is never taken for the total. */
export function renderFileSize({
  lines,
  anchors,
  status,
}: Pick<ChangedFile, 'lines' | 'anchors' | 'status'>): HtmlContent {
  if (lines) return renderLineCounts(lines);
  const isToldByStatus = status !== 'edited' && anchors.length === 1;
  return !isToldByStatus && h('span', { className: 'muted' }, counted(anchors.length, 'edit'));
}

/** By path, as in a pull request. Files outside the project come last. */
export function inPathOrder(files: ChangedFile[]): ChangedFile[] {
  const isOutside = ({ path }: ChangedFile) => Number(!isInProject(path));
  return files.toSorted((a, b) => isOutside(a) - isOutside(b) || (a.path < b.path ? -1 : 1));
}
