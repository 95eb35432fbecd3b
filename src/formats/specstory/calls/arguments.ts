import type { ToolCall, ToolPart } from '../../../model/session.ts';
import { isEncrypted } from '../../codex/arguments.ts';
import { scriptCall } from '../../codex/code-mode.ts';
import type { JsonObject } from '../../json-lines.ts';
import { usualNames } from '../../native/arguments.ts';
import { diffsOfPatch } from '../../native/diffs.ts';
import { firstLine, toolCall } from '../../native/tool-call.ts';
import { objectsOf, stringOf } from '../../native/values.ts';
import { fillFromResult } from '../../provenance.ts';
import type { CallDraft } from './draft.ts';
import { readPrintedQuestions } from './questions.ts';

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

export function inputOf(args: CallDraft['args']): JsonObject {
  const input = new Map<string, unknown>();

  for (const [name, value] of args) {
    if (isEncrypted(value)) continue;

    const usual = usualNames.get(name);
    const todos = name === 'todoList' && todosOf(stringOf(value));
    const questions = name === 'questions' && readPrintedQuestions(stringOf(value));

    // The view of a plan shows one list or one text, so to-dos of another form, or beside a plan, become a field.
    if (name === 'todos' && (!Array.isArray(value) || args.has('plan'))) input.set('to-dos', value);
    else if (questions) input.set(name, questions);
    else if (todos) input.set('todos', todos);
    else input.set(usual && !args.has(usual) && !input.has(usual) ? usual : name, value);
  }

  return Object.fromEntries(input);
}

function withPath(parts: ToolPart[], path: string | undefined): ToolPart[] {
  return parts.map((part) => (path && (part.type === 'code' || part.type === 'diff') ? { path, ...part } : part));
}

/** The call as the agent made it: what the named arguments say, joined to what the rest of the body did. */
function requestOf({ call, args, caption }: CallDraft): ToolCall {
  const script = call.name === 'exec' ? stringOf(args.get('script')) : '';
  const patch = stringOf(args.get('input'));
  const isPatch = /^\*\*\* Begin Patch\n\*\*\* \w+ File: /.test(patch) && patch.trimEnd().endsWith('*** End Patch');
  const diffs = isPatch ? diffsOfPatch(patch) : [];
  if (diffs.length > 0) args.delete('input');

  const given = inputOf(args);
  const named = script ? scriptCall(script) : toolCall(call.name, given, call.kind);
  const topics =
    call.kind === 'question' ? objectsOf(given.questions).flatMap(({ header }) => stringOf(header) || []) : [];
  const files = new Set([...diffs, ...call.input].flatMap((part) => (part.type === 'diff' && part.path) || []));
  const path = [...files][0] ?? call.path ?? named.path;
  const input = withPath([...named.input, ...diffs, ...call.input], script ? undefined : path);
  const description = [caption, named.description, topics.join(', ')].filter(Boolean).join('\n');
  const subject =
    firstLine(path ?? (named.subject || description)) + (files.size > 1 ? ` and ${files.size - 1} more` : '');

  // Two paths that differ are both worth knowing.
  if (named.path && named.path !== path) input.push({ type: 'fields', fields: [{ name: 'path', value: named.path }] });

  const isDeletion = /^delete(?:_file)?$/i.test(call.name) && (call.outcome?.status ?? 'ok') === 'ok';
  if (path && isDeletion) input.push({ type: 'diff', path, change: 'deleted', text: '' });

  if (description && description !== subject) call.description = description;
  if (path) call.path = path;
  return Object.assign(call, { kind: named.kind, subject, input });
}

export function finishCall(draft: CallDraft): ToolCall {
  const call = requestOf(draft);
  const { fromResult } = draft;
  const path = call.path ?? fromResult.path;
  const [first] = fromResult.input;
  const heading = first?.type === 'markdown' ? first.text.replace(/^#+ /, '') : '';
  const isNamed = call.subject && (call.path || !fromResult.path);
  const subject = isNamed ? call.subject : firstLine(path ?? fromResult.subject ?? heading);

  if (subject !== call.subject || path !== call.path) {
    if (call.subject) call.description ??= call.subject;
    fillFromResult(call, { subject, ...(path && { path }) });
  }
  if (first) fillFromResult(call, { input: [...call.input, ...withPath(fromResult.input, path)] });

  call.output = withPath(
    call.output,
    call.kind === 'read' || call.kind === 'edit' || call.kind === 'write' ? path : undefined,
  );
  return call;
}
