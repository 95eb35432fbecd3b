import type { Field, Outcome, ToolCall, ToolPart } from '../../model/session.ts';
import { trimBlankLines } from '../user-text.ts';

export function plain(untrimmed: string): ToolPart[] {
  const text = trimBlankLines(untrimmed);
  return text ? [{ type: 'plain', text }] : [];
}

/** Runs of numbered lines become code, and whatever surrounds them stays plain. */
function withNumberedCode(text: string, path: string | undefined): ToolPart[] {
  const parts: ToolPart[] = [];
  let taken = 0;

  const runStart = /(?:^|\n) {0,8}(\d{1,9})[→\t]/g;
  const numbered = /\n? {0,8}(\d{1,9})(?:[→\t]|(?=\n|$))/y;

  for (let start = runStart.exec(text); start; start = runStart.exec(text)) {
    const firstLine = Number(start[1]);
    const lines: string[] = [];
    let end = start.index;

    for (numbered.lastIndex = end; Number(numbered.exec(text)?.[1]) === firstLine + lines.length;) {
      const lineEnd = text.indexOf('\n', numbered.lastIndex);
      end = lineEnd === -1 ? text.length : lineEnd;
      lines.push(text.slice(numbered.lastIndex, end));
      numbered.lastIndex = end;
    }

    parts.push(...plain(text.slice(taken, start.index)));
    parts.push({ type: 'code', text: lines.join('\n'), ...(path && { path }), firstLine });
    taken = runStart.lastIndex = end;
  }

  return [...parts, ...plain(text.slice(taken))];
}

const exitCodes = [/^(?:Error: )?Exit code:? (-?\d{1,9})(?:\n|$)/, /^Command: [^]*\nExit Code: (-?\d{1,9})(?:\n|$)/];

const outcomes: [RegExp, Outcome['status']][] = [
  [/^<tool_use_error>|^apply_patch verification failed/, 'failed'],
  [
    /^The user doesn't want to (?:proceed|take this action)|^\[Request interrupted by user|^aborted by user/,
    'cancelled',
  ],
];

function exitOutcome(code: string): Outcome {
  return { status: code === '0' ? 'ok' : 'failed', exitCode: Number(code) };
}

const codexHeader = /^(?:(?:Command: [^]*?\n)?Chunk ID: |Exit code: |Wall time: ).*\n(?:.*\n){0,5}?Output:(?:\n|$)/;

/** Codex starts a command's output with a report on the run. */
function shellParts(call: ToolCall, text: string): ToolPart[] {
  const header = codexHeader.exec(text)?.[0];
  if (!header) return plain(text);

  const exitCode = /^(?:Process exited with code|Exit code:) (-?\d{1,9})$/m.exec(header)?.[1];
  if (exitCode) call.outcome = exitOutcome(exitCode);

  const fields = header
    .slice(0, header.lastIndexOf('\nOutput:'))
    .split(/\n(?=Chunk ID: |Wall time: |Process |Original token count: |Total output lines: )/)
    .map((line): Field => {
      const [, name = '', value = ''] = /^(Process|[^:]*):? ?([^]*)/.exec(line) ?? [];
      return { name, value };
    });

  return [...plain(text.slice(header.length)), { type: 'fields', fields }];
}

const pathsInResults = [
  /^The file (.{1,1000}?) has been (?:updated|overwritten)/,
  /^File created successfully at: (.{1,1000}?)(?: \(file state .*)?$/m,
  /^Applied \d+ edits? to (.{1,1000}):$/m,
];

/** The parts of a call's fenced output. The call gains the outcome and the path that the output states. */
export function readResult(call: ToolCall, text: string): ToolPart[] {
  const firstGroup = (patterns: RegExp[]) => patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  const status = outcomes.find(([pattern]) => pattern.test(text))?.[1];

  if (status) {
    call.outcome = { status };
    return plain(text.replace(/^<tool_use_error>|<\/tool_use_error>$/g, ''));
  }

  switch (call.kind) {
    case 'shell': {
      const exitCode = firstGroup(exitCodes);
      if (exitCode) call.outcome = exitOutcome(exitCode);
      return shellParts(call, text);
    }
    case 'edit':
    case 'write': {
      const path = call.path ?? firstGroup(pathsInResults);
      if (path) call.path = path;
      return withNumberedCode(text, path);
    }
    case 'read':
      return withNumberedCode(text, call.path);
    case 'task':
      return text.trim() ? [{ type: 'markdown', text: trimBlankLines(text) }] : [];
    default:
      return plain(text);
  }
}
