import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isObject, parseJson } from '../../formats/json-lines.ts';
import { UserError } from '../../model/errors.ts';

export const recordVersion = 1;

/** Where a site keeps what its team has said about sessions. The search for transcripts passes over it. */
export function recordsFolder(root: string, kind: 'tags' | 'removed'): string {
  return join(root, 'content', '.threadpress', kind);
}

/** In order of name. Hidden files, such as `.DS_Store`, are no records. */
export function readRecordFiles(folder: string): { path: string; text: string }[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith('.')) : [];
  const paths = names.sort().map((name) => join(folder, name));
  return paths.map((path) => ({ path, text: readFileSync(path, 'utf8') }));
}

/** Passing over a record could publish what was retracted, so one that cannot be read stops the command. */
export function parseRecord<Shape>(
  text: string,
  place: string,
  hasShape: (record: Partial<Shape>) => record is Shape,
): Shape {
  const value = parseJson(text.trim());
  const { version } = isObject(value) ? value : {};
  const record = value as Partial<Shape>;

  if (typeof version === 'number' && version > recordVersion) {
    throw new UserError(`${place}: was written by a later Threadpress. Upgrade this one.`);
  }
  if (version !== recordVersion || !hasShape(record)) {
    throw new UserError(`${place}: is damaged. Restore it from git, or mend it by hand.`);
  }
  return record;
}
