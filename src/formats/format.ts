import type { Session } from '../model/session.ts';

export interface SourceFile {
  /** With forward slashes. Readers may use the file's name and folders, and name it in problems. */
  path: string;
  /** Decoded, with no byte-order mark. Line ends are as saved. */
  text: string;
  /** The folder that the agent ran in, where the agent notes that beside its log and not in it. */
  workingFolder?: string;
}

/** Something that could not be read. The message gives the cause and what to do, and never quotes the file. */
export interface Problem {
  path: string;
  line?: number;
  message: string;
}

export interface ReadSession {
  session: Session;
  /** The files that it came from, the most complete first. */
  paths: string[];
  /** The session that it would be a part of, if that one's file were there. */
  parentId?: string;
  /** The session at the top of that one's parents, where it is another and the log names it. */
  rootId?: string;
}

export interface Reading {
  /** At most one for each id. */
  sessions: ReadSession[];
  problems: Problem[];
  /** How many records of each type that the reader does not know were passed over. */
  unknownRecords?: Record<string, number>;
}

export interface Format {
  name: string;
  /**
   * Undefined if the file is not in this format. Otherwise the id of every session that the file adds to, and any
   * other key that ties it to further files. Files that share a key are read together. This runs on every new file,
   * so it looks no further than it must.
   */
  detect(file: SourceFile): string[] | undefined;
  /**
   * Undefined unless the file is a list of facts about many sessions, such as their names. Otherwise what it says of
   * each, by id. It ties no sessions together, and is passed to `read` beside the files of each one that it names.
   */
  detectIndex?(file: SourceFile): Map<string, string> | undefined;
  /** Reads files that this format detected, given in order of path. It never throws on bad input. */
  read(files: SourceFile[]): Reading;
}
