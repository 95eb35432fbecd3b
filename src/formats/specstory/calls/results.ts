import type { Field, Outcome, ToolCall, ToolPart } from '../../../model/session.ts';
import type { JsonObject } from '../../json-lines.ts';
import { numberedParts } from '../../native/numbered.ts';
import { fieldParts, textParts } from '../../native/parts.ts';
import { splitRunReport } from '../../native/run-report.ts';
import type { Draft } from './draft.ts';

const outcomes: [RegExp, Outcome['status']][] = [
  [/^(?:<tool_use_error>|apply_patch verification failed|exec_command failed: )/, 'failed'],
  [/^(?:The user doesn't want to (?:proceed|take)|\[Request interrupted by user|aborted by user)/, 'cancelled'],
];

// Claude Code's form, then Gemini's.
const exitCodes = [/^(?:Error: )?Exit code:? (-?\d{1,9})(?:\n|$)/, /^Command: [^]*\nExit Code: (-?\d{1,9})(?:\n|$)/];

const pathsInResults = [
  /^The file (.{1,1000}?) has been (?:updated|overwritten)/,
  /^File created successfully at: (.{1,1000}?)(?: \(file state .*)?(?:\n|$)/,
  /^Applied \d+ edits? to (.{1,1000}):(?:\n|$)/,
];

function firstGroup(patterns: RegExp[], text: string): string | undefined {
  return patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
}

function noteExit(call: ToolCall, code: string | undefined): void {
  if (!code) return;
  call.outcome = { status: code === '0' ? 'ok' : 'failed', ...(call.kind === 'shell' && { exitCode: Number(code) }) };
}

const reportLine = /(?:^|\n)(Command|Chunk ID|Wall time|Process|Exit code|Original token count|Total output lines):? /;

/** Codex's report on a run reads better below the output. */
function withoutReport(call: ToolCall, text: string): ToolPart[] | undefined {
  const run = /^(?:Command|Chunk ID|Exit code): /.test(text) ? splitRunReport(text) : undefined;
  if (!run) return undefined;

  noteExit(call, run.exitCode?.toString());

  const [, ...namesAndValues] = run.report.split(reportLine);
  const fields = namesAndValues.flatMap((name, index): Field[] =>
    index % 2 === 0 ? [{ name, value: namesAndValues[index + 1] ?? '' }] : [],
  );

  return [...textParts('plain', run.output), { type: 'fields', fields }];
}

/** The parts of a call's fenced output. The call gains the outcome and the path that the output states. */
export function readResult(call: ToolCall, text: string): ToolPart[] {
  const status = outcomes.find(([pattern]) => pattern.test(text))?.[1];

  if (status) {
    call.outcome = { status };
    return textParts('plain', text.replace(/^<tool_use_error>|<\/tool_use_error>$/g, ''));
  }

  switch (call.kind) {
    case 'shell':
      noteExit(call, firstGroup(exitCodes, text));
      return withoutReport(call, text) ?? textParts('plain', text);
    case 'edit':
    case 'write': {
      const path = firstGroup(pathsInResults, text);
      if (path) call.path ??= path;
      return withoutReport(call, text) ?? numberedParts(text);
    }
    case 'read':
      return numberedParts(text);
    default:
      return textParts(call.kind === 'task' || call.name === 'WebFetch' ? 'markdown' : 'plain', text);
  }
}

/** Cursor gives a to-do list only as it stands after the call. */
export function readJsonResult({ call, args }: Draft, result: JsonObject): ToolPart[] {
  const { finalTodos, ...rest } = result;
  if (call.kind !== 'plan' || !Array.isArray(finalTodos) || args.has('todos')) return fieldParts(result);

  args.set('todos', finalTodos);
  return fieldParts(rest);
}
