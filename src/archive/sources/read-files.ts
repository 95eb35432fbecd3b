import { statSync } from 'node:fs';
import type { Reading } from '../../formats/format.ts';
import { formats } from '../../formats/index.ts';
import { UserError } from '../../model/errors.ts';
import type { Session } from '../../model/session.ts';
import { encodingProblems } from './encoding.ts';
import type { FoundFile } from './scan.ts';
import { openSourceFile } from './source-file.ts';

function open(found: Pick<FoundFile, 'path' | 'size'>) {
  const opened = openSourceFile(found);
  if ('refusal' in opened) throw new UserError(`${found.path}: changed while it was being read. Try again.`);
  return opened;
}

/** Unredacted. */
export function readByFormat(files: (FoundFile & { format: string | null })[]): Reading[] {
  return formats.flatMap((format) => {
    const problems: Reading['problems'] = [];
    const detected = files
      .filter((found) => found.format === format.name)
      .map((found) => {
        const { file, bytes } = open(found);
        problems.push(...encodingProblems(file.path, bytes));
        return file;
      });
    if (detected.length === 0) return [];

    const reading = format.read(detected);
    return [{ ...reading, problems: [...problems, ...reading.problems] }];
  });
}

/** The unredacted sessions of files that were read before. */
export function readAgain(paths: string[]): Session[] {
  const files = paths.toSorted().map((path) => open({ path, size: statSync(path).size }).file);
  const byFormat = Map.groupBy(files, (file) => formats.find((format) => format.detect(file)));
  return [...byFormat].flatMap(
    ([format, detected]) => format?.read(detected).sessions.map(({ session }) => session) ?? [],
  );
}
