import type { Field, ToolCall, ToolPart } from '../../../model/session.ts';
import { scriptResult } from '../../codex/code-mode.ts';
import type { JsonObject } from '../../json-lines.ts';
import { numberedParts } from '../../native/numbered.ts';
import { fieldParts, outline, textParts } from '../../native/parts.ts';
import { answerParts } from '../../native/questions.ts';
import { outputParts, splitRunReport, stoppedStatus } from '../../native/results.ts';
import { toolCall } from '../../native/tool-call.ts';
import { stringOf } from '../../native/values.ts';
import { inputOf } from './arguments.ts';
import type { CallDraft } from './draft.ts';
import { joinedAnswerParts, jsonAnswerParts } from './questions.ts';

const failure =
  /^(?:<tool_use_error>|apply_patch verification failed|exec_command failed: |InputValidationError: |Path does not exist$)/;

// A command may print such words itself, so those that are common count only for the tool that uses them.
const exitCodes: [tool: RegExp, code: RegExp][] = [
  [/./, /^(?:Error: )?Exit code:? (-?\d{1,9})(?:\n|$)/],
  [/./, /^Command: [^]*\nExit Code: (-?\d{1,9})(?:\n|$)/],
  [/^run_terminal_command$/, /^exit: (-?\d{1,9})(?:\n|$)/],
  [
    /^(?:\w*bash|powershell)$/,
    /(?:^|\n)(?:<(?:shellId: \S+ completed|exited) with exit|Command exited with) code (-?\d{1,9})>?\n?$/,
  ],
];

const pathsInResults = [
  /^The file (.{1,1000}?) has been (?:updated|overwritten)/,
  /^File created successfully at: (.{1,1000}?)(?: \(file state .*)?(?:\n|$)/,
  /^Applied \d+ edits? to (.{1,1000}):(?:\n|$)/,
];

function firstGroup(patterns: RegExp[], text: string): string | undefined {
  return patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
}

export function noteExit(call: ToolCall, code: string | undefined): void {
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

/** Claude Code's results for its task list and for web searches repeat what was asked, which is recorded nowhere else. */
const subjectsInResults = [
  /^Updated task (#\d+)/,
  /^Task #\d+ created successfully: (.*)/,
  /^Web search results for query: "(.*)"/,
  /^Launching skill: (.*)/,
];

function approvalParts({ call, fromResult }: CallDraft, text: string): ToolPart[] {
  if (!/^User has approved/.test(text)) return textParts('plain', text);

  call.outcome = { status: 'ok' };
  fromResult.input.push(...textParts('markdown', /^## Approved Plan.*\n([^]*)/m.exec(text)?.[1] ?? ''));
  return [];
}

function questionParts({ args }: CallDraft, text: string): ToolPart[] {
  const input = inputOf(args);
  const chosen = /^User (?:selected|responded): ([^]+)/.exec(text)?.[1];
  const answers = chosen ? joinedAnswerParts(input, chosen) : answerParts(input, text);
  return answers.length > 0 ? answers : textParts('plain', text);
}

function scriptParts(call: ToolCall, printed: string): ToolPart[] {
  const { text, exitCode, status } = scriptResult(printed);
  if (status) call.outcome = { status };
  else if (exitCode !== undefined) call.outcome = { status: exitCode === 0 ? 'ok' : 'failed', exitCode };
  return textParts('plain', text);
}

/** The parts of a call's fenced output. The call gains the outcome and the path that the output states. */
export function readResult(draft: CallDraft, text: string): ToolPart[] {
  const { call, fromResult } = draft;
  const status = failure.test(text) ? 'failed' : stoppedStatus(text);

  if (status) {
    call.outcome = { status };
    return outputParts(call, text.replace(/^<tool_use_error>|<\/tool_use_error>$/g, ''));
  }

  switch (call.kind) {
    case 'shell':
      if (call.name === 'write_stdin') fromResult.subject ??= /^Command: (.*)/.exec(text)?.[1] ?? '';
      noteExit(
        call,
        firstGroup(
          exitCodes.flatMap(([tool, code]) => (tool.test(call.name) ? code : [])),
          text,
        ),
      );
      return withoutReport(call, text) ?? textParts('plain', text);
    case 'edit':
    case 'write': {
      const path = firstGroup(pathsInResults, text);
      if (path) fromResult.path ??= path;
      return withoutReport(call, text) ?? numberedParts(text);
    }
    case 'read':
      return call.outcome || !draft.listsArguments ? numberedParts(text) : readFileResult(text);
    case 'question':
      return questionParts(draft, text);
    case 'approval':
      return approvalParts(draft, text);
    default: {
      const subject = firstGroup(subjectsInResults, text);
      if (subject) fromResult.subject ??= subject;
      if (call.name === 'exec') return scriptParts(call, text);
      return textParts(call.kind === 'task' || call.name === 'WebFetch' ? 'markdown' : 'plain', text);
    }
  }
}

/** A file's content. OpenCode and Copilot CLI number its lines as `1: ` and `1. `. */
export function readFileResult(text: string, language?: string): ToolPart[] {
  const firstLine = Number(/^(\d{1,9})(?:[:.] |[→\t])/.exec(text)?.[1]);
  const lines = firstLine ? text.split('\n') : [];
  const numbers = lines.map((line) => /^(\d+)(?:[:.](?: |$)|[→\t])/.exec(line));
  const isNumbered = lines.length > 0 && numbers.every((number, index) => Number(number?.[1]) === firstLine + index);

  const code = isNumbered
    ? { text: lines.map((line, index) => line.slice(numbers[index]?.[0].length)).join('\n'), firstLine }
    : { text };
  return text.trim() ? [{ type: 'code', ...code, ...(language && { language }) }] : [];
}

/** Cursor gives a to-do list only as it stands after the call, and Copilot only describes what a call was for. */
export function readJsonResult({ call, args, fromResult }: CallDraft, result: JsonObject): ToolPart[] {
  const { finalTodos, ...rest } = result;
  const message = stringOf(result.invocationMessage);
  if (message)
    fromResult.subject ??= /`([^`]+)`/.exec(message)?.[1] ?? message.replace(/\[\]\((?:file:\/\/)?([^()]*)\)/g, '$1');

  // Only the person's answers may be fields of a question, since those are published even without tool output.
  if (call.kind === 'question') {
    const answers = jsonAnswerParts(inputOf(args), result);
    return answers.length > 0 ? answers : textParts('plain', outline(result));
  }

  if (call.kind !== 'plan' || !Array.isArray(finalTodos) || args.has('todos')) return fieldParts(result);

  const { subject, input } = toolCall(call.name, { todos: finalTodos });
  fromResult.subject = subject;
  fromResult.input.push(...input);
  return fieldParts(rest);
}
