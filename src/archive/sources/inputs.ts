import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Options } from '../../options/schema.ts';
import { type Marks, marksDigest } from '../records/marks.ts';
import { isInside, realPath } from '../../cache/paths.ts';
import { readRetractions } from '../records/retractions.ts';
import { type Scan, scan } from './scan.ts';
import { digestOf } from '../../cache/store.ts';
import { readTags } from '../records/tags.ts';

/** Everything that an archive is made from, found without reading a transcript. */
export interface Inputs extends Scan {
  marks: Marks;
  /** For each repository, a stamp that changes with every commit and checkout. */
  histories: Map<string | undefined, string>;
  /** A digest of the options that shape sessions. */
  settings: string;
  /** A digest of all of the above. */
  state: string;
  isSample: (path: string) => boolean;
}

export function findInputs(options: Options): Inputs {
  const found = scan(options);
  const marks = { tags: readTags(options.root), removals: readRetractions(options.root) };
  const repositories = new Set(found.files.map((file) => file.repository));
  const histories = new Map([...repositories].map((repository) => [repository, historyStamp(repository)]));
  const samples = realPath(join(options.root, 'content', 'samples'));

  const settings = digestOf(JSON.stringify([options.redact, options.exclude, options.publish]));
  const state = digestOf(
    [
      settings,
      JSON.stringify([options.sources, [...histories]]),
      marksDigest(marks, [...marks.tags.keys(), ...marks.removals]),
      ...found.files.map(({ path, stamp }) => `${path}\0${stamp}`),
    ].join('\0'),
  );

  return { ...found, marks, histories, settings, state, isSample: (path) => isInside(path, samples) };
}

function historyStamp(repository: string | undefined): string {
  if (repository === undefined) return '';

  const git = statSync(join(repository, '.git'));
  const log = git.isDirectory() ? statSync(join(repository, '.git', 'logs', 'HEAD'), { throwIfNoEntry: false }) : git;
  return `${log?.size}:${log?.ctimeMs}`;
}
