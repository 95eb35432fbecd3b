import type { Session, ToolCall, ToolPart } from './session.ts';

export interface LineCounts {
  added: number;
  removed: number;
}

export type FileStatus = 'created' | 'edited' | 'deleted';

/** What one call did to one file. */
export interface FileChange {
  path: string;
  status: FileStatus;
  movedFrom?: string;
  /** Lines that start with `+`, `-`, a space or `@@`. */
  diff?: string;
  /** The file's whole text after the change. */
  content?: string;
  /** The file was written from scratch, and the call does not say whether it existed before. */
  mayHaveExisted?: boolean;
}

type Diff = Extract<ToolPart, { type: 'diff' }>;

/** A path from the folder that the agent ran in, for a call's own line. */
export function relativePath(path: string, { cwd, project }: Pick<Session, 'cwd' | 'project'>): string {
  const slashed = path.replaceAll('\\', '/');
  const root = cwd && `${cwd.replaceAll('\\', '/').replace(/\/$/, '')}/`;
  if (root && slashed.startsWith(root)) return slashed.slice(root.length) || '.';

  const folder = `/${project}/`.toLowerCase();
  const start = project && /^([/~]|[a-z]:\/)/i.test(slashed) ? slashed.toLowerCase().indexOf(folder) : -1;
  return start === -1 ? path.replace(/^\.\/(?=.)/, '') : slashed.slice(start + folder.length) || '.';
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

export function countDiffLines(diff: string): LineCounts {
  const count = (pattern: RegExp) => diff.match(pattern)?.length ?? 0;
  const fileHeaders = count(/^--- .*\n\+\+\+ /gm);
  return { added: count(/^\+/gm) - fileHeaders, removed: count(/^-/gm) - fileHeaders };
}

/** Null where the log does not hold every line that the change added and removed. */
export function lineCountsOf({ diff, content, status }: FileChange): LineCounts | null {
  if (diff !== undefined) return countDiffLines(diff);
  return status === 'created' && content !== undefined ? { added: linesOf(content).length, removed: 0 } : null;
}

/** Null if any of them is unknown, so that a part is never taken for the total. */
export function totalLines(counts: (LineCounts | null)[]): LineCounts | null {
  const total = { added: 0, removed: 0 };

  for (const count of counts) {
    if (!count) return null;
    total.added += count.added;
    total.removed += count.removed;
  }

  return total;
}

function changeOfDiff({ text, change, movedFrom }: Diff, path: string): FileChange {
  const hasLines = /^[+-]/m.test(text);
  if (movedFrom) return { path, status: 'created', movedFrom, diff: text };

  const status = change ?? (/^@@ -0,0 /.test(text) ? 'created' : 'edited');
  return { path, status, ...((hasLines || (change === 'created' && text === '')) && { diff: text }) };
}

/** What a call of an editing tool changed. For shell commands, see `work/shell.ts`. */
export function fileChangesOf(call: ToolCall): FileChange[] {
  if (call.kind !== 'edit' && call.kind !== 'write') return [];
  if (call.outcome && call.outcome.status !== 'ok') return [];

  const diffsIn = (parts: ToolPart[]) => parts.filter((part) => part.type === 'diff');
  // A diff in the result is the same change as it was applied.
  const diffs = [diffsIn(call.input), diffsIn(call.output)].find((parts) => parts.length > 0) ?? [];
  const content = call.kind === 'write' ? call.input.find((part) => part.type === 'code')?.text : undefined;

  if (diffs.length > 0) {
    return diffs.flatMap((diff) => {
      const path = diff.path ?? call.path;
      return path ? { ...changeOfDiff(diff, path), ...(content !== undefined && { content }) } : [];
    });
  }

  const { path } = call;
  if (!path) return [];
  if (call.kind === 'edit') return [{ path, status: /^delete/i.test(call.name) ? 'deleted' : 'edited' }];

  const report = call.output.find((part) => part.type === 'plain')?.text.slice(0, path.length + 80) ?? '';
  const [verb] = /\b(?:created|updated|overw(?:ritten|rote))\b/i.exec(report.replace(path, '')) ?? [];
  if (!verb) return [{ path, status: 'created', content, mayHaveExisted: true }];
  return [{ path, status: verb.toLowerCase() === 'created' ? 'created' : 'edited', content }];
}

/** The lines that a call changed, for its own line on the page. Empty unless all of them are known. */
export function changesOf(call: ToolCall): LineCounts[] {
  const total = totalLines(fileChangesOf(call).map(lineCountsOf));
  return total ? [total] : [];
}
