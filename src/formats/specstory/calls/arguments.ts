import type { ToolCall } from '../../../model/session.ts';
import { diffsOfPatch } from '../../codex/patches.ts';
import type { JsonObject } from '../../json-lines.ts';
import { firstLine, toolCall } from '../../native/tool-call.ts';
import { stringOf } from '../../native/values.ts';
import type { Draft } from './draft.ts';

/** Each provider's names for the arguments that have a view of their own. */
const usualNames = new Map(
  Object.entries({
    path: 'filePath target_file targetFile absolute_path directory_path dir_path relativeWorkspacePath',
    command: 'cmd',
    description: 'explanation',
    query: 'searchTerm search_term',
    pattern: 'globPattern glob_pattern',
    old_string: 'oldString',
    new_string: 'newString',
  }).flatMap(([usual, names]) => names.split(' ').map((name) => [name, usual] as const)),
);

/** Copilot's to-do list is a Go value as printed: `[map[description:… id:1 status:completed title:…] …]`. */
function todosOf(printed: string): JsonObject[] | undefined {
  const entries = /^\[map\[(.*)\]\]$/s.exec(printed)?.[1]?.split('] map[');

  const todos = entries?.map((entry) => {
    const [description = '', status, title] = entry.split(/(?:^| )id:\d+ status:([\w-]+) title:/);
    const content = [title, description.replace(/^description:/, '')].filter(Boolean).join(': ');
    return { content, status: status?.replace('-', '_') };
  });

  return todos?.every(({ status }) => status) ? todos : undefined;
}

function inputOf(args: Draft['args']): JsonObject {
  const input = new Map<string, unknown>();

  for (const [name, value] of args) {
    const usual = usualNames.get(name);
    const todos = name === 'todoList' && todosOf(stringOf(value));

    // The view of a plan shows one list or one text, so to-dos of another form, or beside a plan, become a field.
    if (name === 'todos' && (!Array.isArray(value) || args.has('plan'))) input.set('to-dos', value);
    else if (todos) input.set('todos', todos);
    else input.set(usual && !args.has(usual) && !input.has(usual) ? usual : name, value);
  }

  return Object.fromEntries(input);
}

/** A question to the person comes with no arguments, as a bold line. */
function questionOf({ input: [first] }: ToolCall): string {
  return (first?.type === 'markdown' && /^\*\*(.*)\*\*(?:\n|$)/.exec(first.text)?.[1]) || '';
}

/** Joins what the named arguments say to what the rest of the body did. */
export function finishCall({ call, args, caption }: Draft): ToolCall {
  const patch = stringOf(args.get('input'));
  const isPatch = /^\*\*\* Begin Patch\n\*\*\* \w+ File: /.test(patch) && patch.trimEnd().endsWith('*** End Patch');
  const diffs = isPatch ? diffsOfPatch(patch) : [];
  if (diffs.length > 0) args.delete('input');

  const named = toolCall(call.name, inputOf(args), call.kind);
  const input = [...named.input, ...diffs, ...call.input];
  const path = call.path ?? named.path ?? diffs[0]?.path;
  const description = [caption, named.description].filter(Boolean).join('\n');
  const subject = firstLine(path ?? (named.subject || description || questionOf(call)));

  for (const part of [...input, ...call.output]) {
    if (path && (part.type === 'code' || part.type === 'diff')) part.path ??= path;
  }

  // Two paths that differ are both worth knowing.
  if (named.path && named.path !== path) input.push({ type: 'fields', fields: [{ name: 'path', value: named.path }] });

  return {
    ...call,
    subject,
    ...(description !== subject && description && { description }),
    ...(path && { path }),
    input,
  };
}
