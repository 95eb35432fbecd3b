import { messageOf } from '../../model/errors.ts';
import type { Session } from '../../model/session.ts';
import type { Format, Problem, SourceFile } from '../format.ts';
import { mostCompleteFirst } from '../completeness.ts';
import { isObject, parseJson } from '../json-lines.ts';
import { migrateVersion1 } from './migrate.ts';
import { describeIssue, sessionSchema } from './schema.ts';
import { storedMarker, storedVersion } from './write.ts';

const marker = String.raw`"\$format"\s*:\s*"${storedMarker}"`;
const anyMarker = new RegExp(marker);
const usualOpening = new RegExp(String.raw`^\s*\{\s*${marker}(?:,\s*"version":\s*\d+,\s*"id":\s*"([^"\\]+)")?`);
const remedy = 'Restore the file from git, or add the session again.';

function detect({ path, text }: SourceFile): string[] | undefined {
  const opening = usualOpening.exec(text);
  if (opening?.[1]) return [opening[1]];

  const isJsonFile = /\.json$/i.test(path);
  if (!(isJsonFile || /^\s*\{/.test(text)) || !anyMarker.test(text)) return undefined;

  // Another program reordered the keys, or the file is damaged. It is detected even so, for `read` to say why.
  const value = parseJson(text);
  if (!isObject(value)) return opening || (isJsonFile && value === undefined) ? [path] : undefined;
  if (value.$format !== storedMarker) return undefined;
  return [typeof value.id === 'string' ? value.id : path];
}

function syntaxProblem({ path, text }: SourceFile, error: unknown): Problem {
  const lineAt = (offset: number) => text.slice(0, offset).split('\n').length;
  const conflict = text.search(/^<{7} /m);
  if (conflict !== -1) return { path, line: lineAt(conflict), message: 'the file has a merge conflict. Resolve it.' };

  const offset = /at position (\d+)/.exec(messageOf(error))?.[1];
  const end = text.trimEnd().length;
  const isCut = offset ? Number(offset) >= end : messageOf(error).startsWith('Unexpected end');

  if (isCut) return { path, line: lineAt(end), message: `the file was cut off mid-write. ${remedy}` };
  return { path, ...(offset && { line: lineAt(Number(offset)) }), message: `the file is not valid JSON. ${remedy}` };
}

function readFile(file: SourceFile): Session | Problem {
  const { path } = file;
  let value: unknown;

  try {
    value = JSON.parse(file.text);
  } catch (error) {
    return syntaxProblem(file, error);
  }

  // `detailsCheck`, `lastTurn` and each turn's `size` are for `add` alone, to tell what a person has changed.
  const { $format, version, detailsCheck, lastTurn, ...fields } = isObject(value) ? value : {};
  if (Array.isArray(fields.turns)) for (const turn of fields.turns) if (isObject(turn)) delete turn.size;

  if (typeof version === 'number' && version > storedVersion) {
    const message = `this session is stored as version ${version}, and this Threadpress reads up to version ${storedVersion}.`;
    return { path, message: `${message} Upgrade Threadpress.` };
  }
  if (version !== 1 && version !== storedVersion)
    return { path, message: `version should be 1 or ${storedVersion}. ${remedy}` };

  const result = sessionSchema.safeParse(fields, { error: describeIssue });
  if (result.success) return version === 1 ? migrateVersion1(result.data) : result.data;

  const [issue] = result.error.issues;
  return { path, message: `${issue?.path.join('.') || 'the session'} ${issue?.message}. ${remedy}` };
}

/** The JSON that `add` and `export --format json` write. */
export const stored: Format = {
  name: 'stored',
  detect,

  read(files) {
    const results = files.map((file) => ({ path: file.path, result: readFile(file) }));
    const copies = results.flatMap(({ path, result }) => ('turns' in result ? [{ path, session: result }] : []));
    copies.sort((first, second) => mostCompleteFirst(first.session, second.session));

    return {
      sessions: [...Map.groupBy(copies, ({ session }) => session.id).values()].flatMap((group) =>
        group.slice(0, 1).map(({ session }) => ({ session, paths: group.map(({ path }) => path) })),
      ),
      problems: results.flatMap(({ result }) => ('turns' in result ? [] : [result])),
    };
  },
};
