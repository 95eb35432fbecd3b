import type { Image, Outcome, ToolCall, ToolPart } from '../../model/session.ts';
import { fillFromResult } from '../provenance.ts';
import type { Diff } from './diffs.ts';
import { fileParts, numberedParts } from './numbered.ts';
import { textParts } from './parts.ts';
import { integerOf } from './values.ts';

/** What a tool gave back, once a reader has taken off the agent's own wrapping. */
export interface ToolResult {
  text: string;
  images?: Image[];
  /** Where the log does not say, the exit code decides. */
  status?: Outcome['status'] | undefined;
  exitCode?: number | undefined;
}

const stops: [RegExp, Outcome['status']][] = [
  [/^The user doesn't want to (?:proceed|take)|^[\w ]{0,30}rejected by (?:the )?user/, 'refused'],
  [/^(?:The )?[Uu]ser (?:rejected|denied|declined)\b|^Permission for this tool use was denied/, 'refused'],
  [/^The user (?:rejected|dismissed|chose to skip)\b|^Plan (?:rejected|(?:was )?not approved)\b/, 'refused'],
  [/^\[Request interrupted by user|^aborted(?: by user|\s*$)/, 'cancelled'],
];

/** `refused` or `cancelled`, where a result's text says that the person declined the call or stopped it. */
export function stoppedStatus(text: string): Outcome['status'] | undefined {
  return stops.find(([pattern]) => pattern.test(text))?.[1];
}

/** What the person said in refusing a plan. The rest of the result instructs the agent. */
function feedbackOf(text: string): string {
  if (!stoppedStatus(text)) return text;
  return /(?:reason for the rejection|the user said|feedback):\s*([^]*)/.exec(text)?.[1] ?? '';
}

/** A result's text in the form that suits the call, which has its outcome already. */
export function outputParts({ kind, name, path, outcome }: ToolCall, text: string): ToolPart[] {
  if (kind === 'approval' && outcome?.status === 'refused') return textParts('markdown', feedbackOf(text));
  if (outcome && outcome.status !== 'ok') return textParts('plain', text);

  if (kind === 'approval') return [];
  if (kind === 'read') return numberedParts(text.trimEnd(), path);
  return textParts(kind === 'task' || name === 'WebFetch' ? 'markdown' : 'plain', text);
}

/** Gives a call its outcome and its output. */
export function completeCall(call: ToolCall, { text, images = [], status, exitCode }: ToolResult): void {
  const known = status ?? (exitCode === undefined ? undefined : exitCode === 0 ? 'ok' : 'failed');

  if (known) call.outcome = { status: known, ...(call.kind === 'shell' && exitCode !== undefined && { exitCode }) };
  call.output = [...call.output, ...outputParts(call, text), ...images];
}

/** As `completeCall`, for an agent whose result of reading a file is the file's text, with or without line numbers. */
export function completeFileCall(call: ToolCall, result: ToolResult, numbering?: RegExp): void {
  if (call.kind !== 'read' || result.status !== 'ok') return completeCall(call, result);

  call.output = fileParts(result.text, call.path, numbering);
  completeCall(call, { ...result, text: '' });
}

/** Shows the changes that a result reports in place of those that the agent asked for. A new file stays as written. */
export function showAppliedDiffs(call: ToolCall, diffs: Diff[]): void {
  const isNewFile = call.kind === 'write' && diffs.every(({ text }) => !/^[- ]/m.test(text));
  const isChange = call.kind === 'edit' || call.kind === 'write';
  if (!isChange || isNewFile || call.outcome?.status !== 'ok' || !diffs.some(({ text }) => text)) return;

  fillFromResult(call, { input: [...diffs, ...call.input.filter((part) => part.type === 'fields')] });
}

const reportLine =
  /^(Chunk ID|Wall time|Exit code|Original token count|Total output lines): |^Process (exited|running) with |^(Script|Wall time) /;

/** Codex starts a command's output with a report on the run. Undefined where the text has none. */
export function splitRunReport(
  text: string,
): { report: string; output: string; exitCode: number | undefined } | undefined {
  const divider = /\nOutput:(\n|$)/.exec(text);
  const report = text.slice(0, divider?.index ?? 0);
  if (!divider || !reportLine.test(report.slice(report.lastIndexOf('\n') + 1))) return undefined;

  const code = /^(?:Exit code:|Process exited with code) (-?\d{1,10})$/m.exec(report)?.[1];
  return { report, output: text.slice(report.length + divider[0].length), exitCode: integerOf(code) };
}
