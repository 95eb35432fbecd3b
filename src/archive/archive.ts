import type { Problem } from '../formats/format.ts';
import type { Session } from '../model/session.ts';
import type { Summary } from '../model/summary.ts';
import type { Options } from '../options/schema.ts';
import type { BodyLocation } from './bodies.ts';

export interface Site {
  options: Options;
  archive: Archive;
}

/** The redacted sessions of a site's sources. */
export interface Archive {
  /** The site has no transcripts of its own yet, so those in `content/samples/` stand in. */
  showsSamples: boolean;
  /** Newest first. */
  summaries(): Summary[];
  /** The folder that a session started in, from its project's root. Only all the sessions together show that. */
  subfolderOf(id: string): string | undefined;
  /** The id that is, or alone starts with, `prefix`. Throws a `UserError` that names the candidates. */
  resolve(prefix: string): string;
  /** One summary, without the cost of all the others. */
  summary(id: string): Summary;
  load(id: string): Session;
  location(id: string): BodyLocation;
  /** The session's stored JSON, for a quick look before parsing. */
  bytes(id: string): Buffer;
  /** The absolute paths of the files that a session came from, the most complete first. */
  pathsOf(id: string): string[];
  /** The sessions that a file adds to. */
  idsIn(path: string): string[];
  /** The files of each session that is excluded or retracted, by id. */
  leftOut(): Map<string, string[]>;
  /** Broken lines and files, without the cost of the whole report. */
  problems(): Problem[];
  report(): ArchiveReport;
}

export interface ArchiveReport {
  /** Broken lines and files. */
  problems: Problem[];
  /** Files that are no transcript. Empty logs and warm-up agents are not listed. */
  skipped: Problem[];
  unknownRecords: Record<string, number>;
  /** Sessions left out by the options or by `remove`. */
  excluded: number;
  /** What redaction removed, and where. */
  findings: { id: string; kind: string; anchor: string | null; count: number }[];
}
