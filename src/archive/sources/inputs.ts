import { statSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, realPath } from '../../cache/paths.ts';
import { digestOf } from '../../cache/store.ts';
import type { Options } from '../../options/schema.ts';
import { type Annotations, readAnnotations } from '../records/annotations.ts';
import { readRetractionFiles, type Retraction } from '../records/retractions.ts';
import { type Scan, scan } from './scan.ts';

/** Everything that an archive is made from, found without reading a transcript. */
export interface Inputs extends Scan {
  annotations: Map<string, Annotations>;
  retractions: Retraction[];
  /** For each repository, a stamp that changes with every commit and checkout. */
  histories: Map<string | undefined, string>;
  /** A digest of the options that shape sessions. */
  settings: string;
  /** A digest of all of the above. */
  state: string;
  isSample: (path: string) => boolean;
}

export function findInputs(options: Options, annotations = readAnnotations(options.root)): Inputs {
  const found = scan(options);
  const held = options.heldSessions?.map((session): Retraction => ({ ...session, kind: 'session' })) ?? [];
  const retractions = [...readRetractionFiles(options.root).values(), ...held];
  const repositories = new Set(found.files.map((file) => file.repository));
  const histories = new Map([...repositories].map((repository) => [repository, historyStamp(repository)]));
  const samples = realPath(join(options.root, 'content', 'samples'));

  const settings = digestOf(JSON.stringify([options.redact, options.exclude, options.publish, heapOption()]));
  const state = digestOf(
    [
      settings,
      JSON.stringify([options.sources, retractions, [...histories], [...annotations]]),
      ...found.files.map(({ path, stamp }) => `${path}\0${stamp}`),
    ].join('\0'),
  );

  return {
    ...found,
    annotations,
    retractions,
    histories,
    settings,
    state,
    isSample: (path) => isInside(path, samples),
  };
}

/** A file that needed too much memory is tried again once Node is given more. */
function heapOption(): string | undefined {
  return /--max[-_]old[-_]space[-_]size\S*/.exec([process.env.NODE_OPTIONS, ...process.execArgv].join(' '))?.[0];
}

function historyStamp(repository: string | undefined): string {
  if (repository === undefined) return '';

  const git = statSync(join(repository, '.git'));
  const log = git.isDirectory() ? statSync(join(repository, '.git', 'logs', 'HEAD'), { throwIfNoEntry: false }) : git;
  return `${log?.size}:${log?.ctimeMs}`;
}
