import type { SourceFile } from '../format.ts';
import { jsonLines, parseJson } from '../json-lines.ts';
import { fileNameOf, objectOf, stringOf } from '../native/values.ts';
import { endOfLine } from '../scanning.ts';

/** Codex adds a line to this file each time that a thread is named. */
export const nameIndexFile = 'session_index.jsonl';

export function isNameIndex({ path }: SourceFile): boolean {
  return fileNameOf(path) === nameIndexFile;
}

/** The latest name of each thread. */
export function namedThreads(file: SourceFile): Map<string, string> | undefined {
  if (!isNameIndex(file)) return undefined;
  return new Map(jsonLines(file, []).map(({ record }) => [stringOf(record.id), stringOf(record.thread_name)]));
}

/** The index is read again for each session, so only the line that is needed is parsed. */
export function threadNameOf({ text }: SourceFile, id: string): string {
  for (let end = text.length; end > 0;) {
    const found = text.lastIndexOf(`"${id}"`, end - 1);
    if (found === -1) break;

    end = text.lastIndexOf('\n', found) + 1;
    const record = objectOf(parseJson(text.slice(end, endOfLine(text, found))));
    if (record.id === id) return stringOf(record.thread_name).trim();
  }

  return '';
}
