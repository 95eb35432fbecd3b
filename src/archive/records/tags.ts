import { mkdirSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { appendLine } from '../../cache/files.ts';
import { parseRecord, readRecordFiles, recordsFolder, recordVersion } from './records.ts';
import { digestOf } from '../../cache/store.ts';

export interface TagChange {
  id: string;
  key: string;
  /** Null takes the tag off. */
  value: string | null;
}

type LoggedChange = TagChange & { at: string };

const isChange = (record: Partial<LoggedChange>): record is LoggedChange =>
  [record.at, record.id, record.key].every((field) => typeof field === 'string') &&
  (record.value === null || typeof record.value === 'string');

/** Oldest first. */
function readChanges(root: string): LoggedChange[] {
  const changes = readRecordFiles(recordsFolder(root, 'tags')).flatMap(({ path, text }) =>
    text.split('\n').flatMap((line, index) => (line.trim() ? parseRecord(line, `${path}:${index + 1}`, isChange) : [])),
  );
  return changes.sort((a, b) => (a.at < b.at ? -1 : Number(a.at > b.at)));
}

/** The tags set with `threadpress tag`, by session id. The latest change to a key holds. */
export function readTags(root: string): Map<string, Record<string, string>> {
  const sessions = new Map<string, Map<string, string>>();

  for (const { id, key, value } of readChanges(root)) {
    const tags = sessions.get(id) ?? new Map<string, string>();
    if (value === null) tags.delete(key);
    else tags.set(key, value);
    sessions.set(id, tags);
  }

  return new Map([...sessions].map(([id, tags]) => [id, Object.fromEntries(tags)]));
}

/**
 * Each clone of a site appends to a log of its own, so that two people never change one file, and a year of tags is
 * still only a few files to read. Git joins two branches of one clone line by line.
 */
export function writeTag(root: string, change: TagChange): string {
  const folder = recordsFolder(root, 'tags');
  const path = join(folder, `${digestOf(`${hostname()}\n${root}`).slice(0, 12)}.jsonl`);

  // A change follows all that it knows of, even those from a machine whose clock runs ahead.
  const latest = Date.parse(readChanges(root).at(-1)?.at ?? '') || 0;
  const at = new Date(Math.max(Date.now(), latest + 1)).toISOString();

  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, '.gitattributes'), '*.jsonl merge=union\n');
  appendLine(path, JSON.stringify({ version: recordVersion, at, ...change }));
  return path;
}
