import { join } from 'node:path';
import * as z from 'zod/mini';
import type { FileChanges } from '../../cache/files.ts';
import { digestOf } from '../../cache/store.ts';
import { keepRecordsInGit, parseRecord, readRecordFiles, recordLine, recordsFolder } from './files.ts';

// A retraction takes out a session (`remove`) or a part of one (`hide`). Each is a file that is named by its content and
// never changes, so no two can conflict in git.

const id = z.string();
const fingerprints = z.prefault(z.array(z.string()), []);
const at = z.optional(z.string());

const hiddenTurn = z.object({ number: z.int(), at, format: z.string(), words: z.string(), fingerprints });
const textPlace = z.object({
  turn: z.optional(z.int()),
  at,
  before: z.string(),
  after: z.string(),
  length: z.int(),
  skip: z.int(),
});
const textDigest = z.object({ salt: z.string(), digest: z.string(), length: z.int(), sum: z.int() });

const retractionSchema = z.union([
  z.object({ id, kind: z.prefault(z.literal('session'), 'session'), fingerprints }),
  z.object({ id, kind: z.literal('turn'), turn: hiddenTurn }),
  z.object({ id, kind: z.literal('text'), places: z.array(textPlace), digest: z.optional(textDigest) }),
  // A hide was undone. A hide's record that has merely gone missing must not bring its text back.
  z.object({ id, kind: z.literal('undo') }),
]);

export type Retraction = z.output<typeof retractionSchema>;
export type HiddenTurn = z.output<typeof hiddenTurn>;
export type HiddenText = Extract<Retraction, { kind: 'text' }>;
export type TextPlace = z.output<typeof textPlace>;

/** By the path of each one's file. */
export function readRetractionFiles(root: string): Map<string, Retraction> {
  const files = readRecordFiles(recordsFolder(root, 'removed'));
  return new Map(files.map(({ path, text }) => [path, parseRecord(text, path, retractionSchema)]));
}

/** The ids of the sessions that were retracted whole. */
export function readRetractions(root: string): Set<string> {
  return retractedIds([...readRetractionFiles(root).values()]);
}

export function retractedIds(retractions: Retraction[]): Set<string> {
  return new Set(retractions.flatMap(({ id, kind }) => (kind === 'session' ? id : [])));
}

export function retractionFiles(root: string, retractions: Retraction[]): FileChanges {
  const files = keepRecordsInGit(root);

  for (const retraction of retractions) {
    const text = recordLine(retraction);
    files.set(join(recordsFolder(root, 'removed'), `${retraction.id}.${digestOf(text).slice(0, 12)}.json`), text);
  }
  return files;
}
