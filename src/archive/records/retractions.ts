import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseRecord, readRecordFiles, recordsFolder, recordVersion } from './records.ts';

interface Removal {
  id: string;
}

const isRemoval = (record: Partial<Removal>): record is Removal => typeof record.id === 'string';

const removalPath = (root: string, id: string) => join(recordsFolder(root, 'removed'), `${id}.json`);

/** The ids of the sessions that were retracted. */
export function readRetractions(root: string): Set<string> {
  const files = readRecordFiles(recordsFolder(root, 'removed'));
  return new Set(files.map(({ path, text }) => parseRecord(text, path, isRemoval).id));
}

/** The file holds nothing but the id, so two people who retract one session write the same bytes. */
export function writeRetraction(root: string, id: string): string {
  const path = removalPath(root, id);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${JSON.stringify({ version: recordVersion, id })}\n`);
  return path;
}

export function deleteRetraction(root: string, id: string): void {
  rmSync(removalPath(root, id));
}
