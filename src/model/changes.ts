import type { Session, ToolCall } from './session.ts';
import { walkSession } from './walk.ts';

export interface LineCounts {
  added: number;
  removed: number;
}

export interface ChangedFile extends LineCounts {
  /** Relative to the project where that is known. */
  path: string;
  /** The calls that changed it. */
  anchors: string[];
}

/** A path as the project's members would write it. */
export function relativePath(path: string, { cwd, project }: Pick<Session, 'cwd' | 'project'>): string {
  const slashed = path.replaceAll('\\', '/');
  const root = cwd && `${cwd.replaceAll('\\', '/').replace(/\/$/, '')}/`;
  if (root && slashed.startsWith(root)) return slashed.slice(root.length) || '.';

  const folder = `/${project}/`;
  const start = project && /^([/~]|[a-z]:\/)/i.test(slashed) ? slashed.indexOf(folder) : -1;
  return start === -1 ? path.replace(/^\.\/(?=.)/, '') : slashed.slice(start + folder.length) || '.';
}

function countChangedLines(diff: string): LineCounts {
  const count = (pattern: RegExp) => diff.match(pattern)?.length ?? 0;
  const fileHeaders = count(/^--- .*\n\+\+\+ /gm);
  return { added: count(/^\+/gm) - fileHeaders, removed: count(/^-/gm) - fileHeaders };
}

/** What one call changed, a diff at a time. The counts are zero where the source holds neither diff nor content. */
export function changesOf(call: ToolCall): (LineCounts & { path: string | undefined })[] {
  if (call.kind !== 'edit' && call.kind !== 'write') return [];
  if (call.outcome && call.outcome.status !== 'ok') return [];

  const diffs = [...call.input, ...call.output].filter((part) => part.type === 'diff');
  if (diffs.length > 0) return diffs.map((diff) => ({ path: diff.path ?? call.path, ...countChangedLines(diff.text) }));

  const written = call.kind === 'write' ? call.input.find((part) => part.type === 'code')?.text : undefined;
  return [{ path: call.path, added: written ? written.replace(/\n$/, '').split('\n').length : 0, removed: 0 }];
}

/** In order of first change. */
export function changedFiles(session: Session): ChangedFile[] {
  const files = new Map<string, ChangedFile>();

  for (const { block, anchor } of walkSession(session)) {
    if (block.type !== 'tool') continue;

    for (const change of changesOf(block)) {
      if (!change.path) continue;
      const path = relativePath(change.path, session);
      const file = files.get(path) ?? { path, added: 0, removed: 0, anchors: [] };

      file.added += change.added;
      file.removed += change.removed;
      if (file.anchors.at(-1) !== anchor) file.anchors.push(anchor);
      files.set(path, file);
    }
  }

  return [...files.values()];
}
