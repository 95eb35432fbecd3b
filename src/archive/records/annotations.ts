import { existsSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { appendLine, changeFiles, type FileChanges } from '../../cache/files.ts';
import { digestOf } from '../../cache/store.ts';
import { keepRecordsInGit, parseRecord, readRecordFiles, recordLine, recordsFolder } from './files.ts';

// Tags, and the titles, notes and pins of `threadpress edit`. Each clone of a site adds to logs of its own, so that two
// people never change one file, and a year of tags is still only a few files to read.

const logs = ['tags', 'edits'] as const;
type Log = (typeof logs)[number];

/** What the team has set on one session, by key. The keys of `edits` are `title`, `note` and `pinned`. */
export type Annotations = Record<Log, Record<string, string | null>>;

export interface AnnotationChange {
  id: string;
  key: string;
  /** Null clears the key. */
  value: string | null;
}

const changeSchema = z.object({ at: z.string(), id: z.string(), key: z.string(), value: z.nullable(z.string()) });

function readLogs(root: string, log: Log) {
  return readRecordFiles(recordsFolder(root, log)).map(({ path, text }) => ({
    path,
    lines: text
      .split('\n')
      .flatMap((line, index) =>
        line.trim() ? { line, change: parseRecord(line, `${path}:${index + 1}`, changeSchema) } : [],
      ),
  }));
}

/** Oldest first. */
function readChanges(root: string, log: Log) {
  const changes = readLogs(root, log).flatMap(({ lines }) => lines.map(({ change }) => change));
  return changes.sort((a, b) => (a.at < b.at ? -1 : Number(a.at > b.at)));
}

/** By session id. The latest change to a key holds. */
export function readAnnotations(root: string): Map<string, Annotations> {
  const sessions = new Map<string, Annotations>();

  for (const log of logs) {
    for (const [id, changes] of Map.groupBy(readChanges(root, log), ({ id }) => id)) {
      const values = Object.fromEntries(changes.map(({ key, value }) => [key, value]));
      sessions.set(id, { tags: {}, edits: {}, ...sessions.get(id), [log]: values });
    }
  }
  return sessions;
}

/** Changes when the annotations of any of these sessions do. */
export function annotationsDigest(annotations: Map<string, Annotations>, ids: string[]): string {
  const annotated = ids.flatMap((id) => (annotations.has(id) ? [[id, annotations.get(id)]] : []));
  return annotated.length === 0 ? '' : digestOf(JSON.stringify(annotated));
}

export function logChanges(root: string, log: Log, changes: AnnotationChange[]): void {
  const folder = recordsFolder(root, log);
  const path = join(folder, `${digestOf(`${hostname()}\n${root}`).slice(0, 12)}.jsonl`);
  const files = keepRecordsInGit(root);

  // Git joins two branches of one clone line by line.
  const attributes = join(folder, '.gitattributes');
  if (!existsSync(attributes)) files.set(attributes, '*.jsonl merge=union\n');

  // A change follows all that it knows of, even those from a machine whose clock runs ahead.
  const latest = Date.parse(readChanges(root, log).at(-1)?.at ?? '') || 0;
  const at = new Date(Math.max(Date.now(), latest + 1)).toISOString();

  changeFiles(files);
  appendLine(
    path,
    changes
      .map((change) => recordLine({ at, ...change }))
      .join('')
      .trimEnd(),
  );
}

/** Takes words out of all that was ever set on a session, which the logs would otherwise keep. */
export function rewriteLogs(
  root: string,
  ids: string[],
  rewrite: (text: string) => string,
  chosen: readonly Log[] = logs,
): FileChanges {
  const files: FileChanges = new Map();

  for (const log of chosen) {
    for (const { path, lines } of readLogs(root, log)) {
      const rewritten = lines.map(({ line, change }) => {
        if (!ids.includes(change.id)) return line;

        const key = log === 'tags' ? rewrite(change.key) : change.key;
        const value = change.value && (log === 'edits' && key === 'pinned' ? change.value : rewrite(change.value));
        return key === change.key && value === change.value ? line : recordLine({ ...change, key, value }).trimEnd();
      });
      if (rewritten.some((line, index) => line !== lines[index]?.line)) files.set(path, `${rewritten.join('\n')}\n`);
    }
  }
  return files;
}
