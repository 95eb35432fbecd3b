import type { ToolCall } from '../../model/session.ts';
import { isObject, type JsonObject, parseJson } from '../json-lines.ts';
import { toolKindOf } from '../tool-kinds.ts';
import { type Diff, diffsOfPatch } from './diffs.ts';
import { patchCall, toolCall } from './tool-call.ts';
import { firstString, objectOf, objectsOf } from './values.ts';

/** Each agent's names for the arguments that have a view of their own. */
export const usualNames = new Map(
  Object.entries({
    path: 'filePath target_file targetFile absolute_path directory_path dir_path relativeWorkspacePath',
    command: 'cmd',
    description: 'explanation',
    query: 'searchTerm search_term',
    pattern: 'globPattern glob_pattern',
    old_string: 'oldString old_str oldText',
    new_string: 'newString new_str newText',
    content: 'file_text contents',
  }).flatMap(([usual, names]) => names.split(' ').map((name) => [name, usual] as const)),
);

function withUsualNames(input: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(input).map(([name, value]) => {
      const usual = usualNames.get(name);
      return [usual && !(usual in input) ? usual : name, value];
    }),
  );
}

/** Arguments are logged as an object, as its JSON, or as free text such as a patch. */
export function argumentsOf(logged: unknown): JsonObject {
  if (typeof logged !== 'string') return objectOf(logged);

  const parsed = parseJson(logged);
  return isObject(parsed) ? parsed : { input: logged };
}

/** The changes of an edit that may span files: a patch, or replacements that each name a file. */
function diffsOfFiles(name: string, input: JsonObject): Diff[] {
  const replacements = objectsOf(input.replacements).map((edit) => toolCall(name, withUsualNames(edit), 'edit'));
  const parts = replacements.flatMap((call) => call.input.filter((part) => part.type === 'diff'));

  const byFile = [...Map.groupBy(parts, ({ path }) => path)].map(([path, diffs]): Diff => {
    return { type: 'diff', ...(path && { path }), text: diffs.map(({ text }) => text).join('\n@@\n') };
  });
  return [...byFile, ...diffsOfPatch(firstString(input.patchText, input.patch, input.input).trimEnd())];
}

/** As `toolCall`, for any agent's spelling of the arguments. */
export function agentCall(name: string, logged: unknown, kind = toolKindOf(name)): ToolCall {
  if (kind === 'other') return toolCall(name, argumentsOf(logged), kind);

  const { todoList, ...input } = withUsualNames(argumentsOf(logged));
  if (kind === 'plan') return toolCall(name, { todos: todoList, ...input }, kind);
  if (kind !== 'edit') return toolCall(name, input, kind);

  const diffs = diffsOfFiles(name, input);
  if (diffs.length > 0) return patchCall(name, diffs);

  const edits = objectsOf(input.edits).map(withUsualNames);
  const call = toolCall(name, { ...input, ...(edits.length > 0 && { edits }) }, kind);
  const { path } = call;

  if (path && /^delete(?:_file)?$/i.test(name)) call.input.unshift({ type: 'diff', path, change: 'deleted', text: '' });
  return call;
}
