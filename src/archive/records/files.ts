import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod/mini';
import type { FileChanges } from '../../cache/files.ts';
import { realPath } from '../../cache/paths.ts';
import { isObject, parseJson } from '../../formats/json-lines.ts';
import { UserError } from '../../model/errors.ts';

// A record is something that the team has said about a session. Version 1 had tags and retractions, which version 2
// reads unchanged.
const recordVersion = 2;

/** The search for transcripts passes over these folders. */
export function recordsFolder(root: string, kind: 'tags' | 'edits' | 'removed' | ''): string {
  return join(realPath(root), 'content', '.threadpress', kind);
}

/** In order of name. Hidden files, such as `.DS_Store`, are no records, and nor is an unfinished write. */
export function readRecordFiles(folder: string): { path: string; text: string }[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => !/^\.|\.draft$/.test(name)) : [];
  const paths = names.sort().map((name) => join(folder, name));
  return paths.map((path) => ({ path, text: readFileSync(path, 'utf8') }));
}

/** Passing over a record could publish what was retracted, so one that cannot be read stops the command. */
export function parseRecord<Shape>(text: string, place: string, schema: z.ZodMiniType<Shape>): Shape {
  const value = parseJson(text.trim());
  const { version } = isObject(value) ? value : {};
  if (typeof version === 'number' && version > recordVersion) {
    throw new UserError(`${place}: was written by a later Threadpress. Upgrade this one.`);
  }

  const result = schema.safeParse(value);
  if (!result.success || (version !== 1 && version !== recordVersion)) {
    throw new UserError(`${place}: is damaged. Restore it from git, or mend it by hand.`);
  }
  return result.data;
}

export function recordLine(record: object): string {
  return `${JSON.stringify({ version: recordVersion, ...record })}\n`;
}

const unignored = `# Retractions, hides, tags and edits must be committed, whatever is ignored further up.
!/.gitignore
!/.threadpress/
!/.threadpress/**
`;

/** The cache's folder has the same name, so a `.threadpress/` line for it would keep the records out of git too. */
export function keepRecordsInGit(root: string): FileChanges {
  const path = join(realPath(root), 'content', '.gitignore');
  const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
  return new Map(
    text.includes('!/.threadpress/') ? [] : [[path, text ? `${text.trimEnd()}\n\n${unignored}` : unignored]],
  );
}
