import type { ChecklistItem, ToolCall, ToolKind, ToolPart } from '../../model/session.ts';
import { isObject, type JsonObject } from '../json-lines.ts';
import { toolKindOf } from '../tool-kinds.ts';
import { type Diff, replacementDiff } from './diffs.ts';
import { fieldParts, textParts } from './parts.ts';
import { questionParts } from './questions.ts';
import { arrayOf, firstString, objectsOf, stringOf } from './values.ts';

/** The parts that show some of a call's arguments, and the arguments that are left. */
type View = (input: JsonObject, path: { path?: string }) => [ToolPart[], JsonObject] | undefined;

const statuses = new Map<unknown, ChecklistItem['status']>([
  ['in_progress', 'active'],
  ['in-progress', 'active'],
  ['completed', 'done'],
  ['cancelled', 'cancelled'],
]);

function checklist(list: unknown): ToolPart[] {
  const items = arrayOf(list).map((item): ChecklistItem => {
    if (!isObject(item)) return { text: stringOf(item), status: 'pending' };
    const text = firstString(item.content, item.step, item.title, item.description);
    return { text, status: statuses.get(item.status) ?? 'pending' };
  });

  return items.length > 0 ? [{ type: 'checklist', items }] : [];
}

const views: Partial<Record<ToolKind, View>> = {
  shell: ({ command, ...rest }) => (typeof command === 'string' ? [textParts('command', command), rest] : undefined),

  edit(input, path) {
    const { edits, old_string, new_string, replace_all, ...rest } = input;
    const replacements = objectsOf(edits ?? [input]);
    if (!replacements.some((edit) => typeof edit.new_string === 'string')) return undefined;

    const hunks = replacements.map((edit) => replacementDiff(stringOf(edit.old_string), stringOf(edit.new_string)));
    return [
      [{ type: 'diff', ...path, text: hunks.join('\n@@\n') }],
      { ...rest, ...(!!replace_all && { replace_all }) },
    ];
  },

  write: ({ content, ...rest }, path) =>
    typeof content === 'string' ? [content ? [{ type: 'code', ...path, text: content }] : [], rest] : undefined,

  plan: ({ todos, plan, ...rest }) => [
    typeof plan === 'string' ? textParts('markdown', plan) : checklist(todos ?? plan),
    rest,
  ],

  approval: ({ plan, ...rest }) => (typeof plan === 'string' ? [textParts('markdown', plan), rest] : undefined),

  question(input) {
    const parts = questionParts(input);
    return parts.length > 0 ? [parts, {}] : undefined;
  },

  task: ({ prompt, ...rest }) => (typeof prompt === 'string' ? [textParts('markdown', prompt), rest] : undefined),
};

const subjectKeys = 'command pattern url query path subject skill title summary task_name'.split(' ');

function subjectOf(input: JsonObject, parts: ToolPart[]): string {
  const [first] = parts;
  if (first?.type === 'question') return first.text;

  const named = firstString(...subjectKeys.map((key) => input[key]));
  if (named) return named;
  if (stringOf(input.taskId)) return `#${stringOf(input.taskId)} ${stringOf(input.status).replace('_', ' ')}`;
  if (stringOf(input.description)) return stringOf(input.description);

  if (first?.type === 'markdown') return first.text.replace(/^#+ /, '');
  if (first?.type === 'checklist') {
    const done = first.items.filter(({ status }) => status === 'done').length;
    return first.items.find(({ status }) => status === 'active')?.text ?? `${done} of ${first.items.length} done`;
  }

  return firstWords(input, 0);
}

/** The first string among the arguments, or else within them. */
function firstWords(value: unknown, depth: number): string {
  const values = typeof value === 'object' && value !== null && depth < 3 ? Object.values(value) : [];
  const own = values.find((item) => stringOf(item));
  return (
    stringOf(own) ||
    (values
      .values()
      .map((item) => firstWords(item, depth + 1))
      .find(Boolean) ??
      '')
  );
}

export function firstLine(text: string): string {
  return /^[^\r\n]*/.exec(text.trimStart())?.[0].trimEnd() ?? '';
}

/** A call with no output yet. Arguments that its kind has no view for become fields. */
export function toolCall(name: string, input: JsonObject, kind = toolKindOf(name)): ToolCall {
  const pathKey = ['file_path', 'notebook_path', 'path'].find((key) => stringOf(input[key]));
  const path = pathKey && ['read', 'edit', 'write'].includes(kind) ? stringOf(input[pathKey]) : '';

  // Elsewhere, as in a tool that files a ticket, a description is content and not a reason for the call.
  const description = kind === 'shell' || kind === 'task' ? stringOf(input.description) : '';
  const unshown = { ...input, ...(path && pathKey && { [pathKey]: '' }), ...(description && { description: '' }) };
  const [parts, rest] = views[kind]?.(unshown, path ? { path } : {}) ?? [[], unshown];

  return {
    type: 'tool',
    name,
    kind,
    subject: firstLine(path || subjectOf(input, parts)),
    ...(description && (kind === 'shell' || description.includes('\n')) && { description }),
    ...(path && { path }),
    input: [...parts, ...fieldParts(rest)],
    output: [],
  };
}

/** A call that changes one or more files, named for the first. */
export function patchCall(name: string, diffs: Diff[]): ToolCall {
  const path = diffs[0]?.path ?? '';
  const subject = firstLine(path) + (diffs.length > 1 ? ` and ${diffs.length - 1} more` : '');
  return { ...toolCall(name, {}, 'edit'), subject, ...(path && { path }), input: diffs };
}
