import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Problem } from '../formats/format.ts';
import { stored } from '../formats/stored/index.ts';
import type { Session } from '../model/session.ts';
import type { Options } from '../options/schema.ts';
import { createRedactor } from '../redact/index.ts';
import { readBody } from './bodies.ts';
import { safeId } from './ids.ts';
import { type FoundFile, scan } from './scan.ts';
import { openSourceFile } from './source-file.ts';

/** The files under content/ that hold a session as `add` stores it, by id, wherever they have been moved. */
export function findStoredFiles({ root, cache, redact }: Options): Map<string, FoundFile[]> {
  const path = join(root, 'content');
  const files = existsSync(path) ? scan({ root, cache, sources: [{ path }] }).files : [];
  const redactor = createRedactor(redact);
  const found = new Map<string, FoundFile[]>();

  for (const file of files) {
    const given = /\.json$/i.test(file.path) ? idOf(file) : undefined;
    if (given === undefined) continue;

    const id = safeId(given, redactor.text);
    found.set(id, [...(found.get(id) ?? []), file]);
  }
  return found;
}

/** The id is in the first lines, unless another program has reordered the file. A damaged file goes by its name. */
function idOf(file: FoundFile): string | undefined {
  const { path } = file;
  const [id] = stored.claim({ path, text: readBody({ path, offset: 0, length: 512 }).toString() }) ?? [];
  if (id !== undefined && id !== path) return id;

  const opened = openSourceFile(file);
  const [key] = ('file' in opened && stored.claim(opened.file)) || [];
  return 'file' in opened && key === opened.file.path ? basename(path, '.json') : key;
}

/** The fullest copy that the files hold, and what is wrong with those that cannot be read. */
export function readStoredFiles(files: FoundFile[]): { session: Session | undefined; problems: Problem[] } {
  const opened = files.map((file) => ({ path: file.path, ...openSourceFile(file) }));
  const { sessions, problems } = stored.read(opened.flatMap((result) => ('file' in result ? result.file : [])));
  const refused = opened.flatMap((result) =>
    'refusal' in result ? { path: result.path, message: result.refusal } : [],
  );

  return { session: sessions[0]?.session, problems: [...problems, ...refused] };
}
