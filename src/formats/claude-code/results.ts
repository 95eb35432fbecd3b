import type { Outcome, ToolCall } from '../../model/session.ts';
import { type JsonObject, parseJson } from '../json-lines.ts';
import type { Diff } from '../native/diffs.ts';
import { type TextOrImage, contentsOf, imagesIn, textsIn } from '../native/parts.ts';
import { answerParts } from '../native/questions.ts';
import { completeCall, stoppedStatus } from '../native/results.ts';
import { toolCall } from '../native/tool-call.ts';
import { arrayOf, countOf, integerOf, objectsOf, stringOf } from '../native/values.ts';
import { fillFromResult } from '../provenance.ts';
import { savedOutputName } from './files.ts';

/** The text of each file in `tool-results/`, by `savedOutputName`. */
export type SavedOutputs = Map<string, string>;

export interface MadeCall {
  call: ToolCall;
  input: JsonObject;
}

const opener = '<system-reminder>';
const closer = '</system-reminder>';

/** A reminder starts a line or ends the result. The tag anywhere else is the tool's own output. */
function withoutReminders(text: string): string {
  const segments = text.split(closer);
  const tail = segments.pop() ?? '';

  const kept = segments.map((segment, index) => {
    const start = segment.lastIndexOf(opener);
    const isLast = index === segments.length - 1 && tail.trim() === '';
    const isInjected = start !== -1 && (start === 0 || segment[start - 1] === '\n' || isLast);
    return isInjected ? segment.slice(0, start) : segment + closer;
  });

  return kept.join('') + tail;
}

const stub =
  /^(?:<persisted-output>\n.{0,200}?|(?:Error: )?[Rr]esult \(.{1,80}?\) exceeds maximum.{0,80}?) saved to:? (.{1,1000}?\.(?:txt|json))\b/;

/** Long output is saved to a file, and the log holds its path and perhaps a preview. */
function withSavedOutput(content: TextOrImage, saved: SavedOutputs): TextOrImage[] {
  const path = typeof content === 'string' && stub.exec(content)?.[1];
  if (!path) return [content];

  const text = saved.get(savedOutputName(path));
  if (text === undefined) return [content.replace(/^<persisted-output>\n|\n?<\/persisted-output>/g, '')];

  const blocks = path.endsWith('.json') ? objectsOf(parseJson(text)) : [];
  return blocks.length > 0 && blocks.every(({ type }) => type === 'text') ? contentsOf(blocks) : [text];
}

function hunkText({ oldStart, oldLines, newStart, newLines, lines }: JsonObject): string {
  const header = `@@ -${countOf(oldStart)},${countOf(oldLines)} +${countOf(newStart)},${countOf(newLines)} @@`;
  const changes = arrayOf(lines).map(stringOf);
  return [header, ...changes.filter((line) => !line.startsWith('\\'))].join('\n');
}

/** The patch that was applied has line numbers and context, which the call's own two texts lack. */
function addAppliedPatch(call: ToolCall, details: JsonObject): void {
  const text = objectsOf(details.structuredPatch).map(hunkText).join('\n');
  if (!text) return;

  const diff: Diff = { type: 'diff', ...(call.path && { path: call.path }), text };
  fillFromResult(call, { input: [diff, ...call.input.filter(({ type }) => type !== 'diff')] });
}

/** Where the agent wrote its plan to a file, only the result has it. */
function addApprovedPlan(call: ToolCall, plan: string): void {
  if (!plan || call.input.some(({ type }) => type === 'markdown')) return;

  const { subject, input } = toolCall(call.name, { plan });
  fillFromResult(call, { subject, input: [...input, ...call.input] });
}

function statusOf(text: string, isError: boolean, exitCode: number | undefined): Outcome['status'] {
  if (isError) return stoppedStatus(text) ?? 'failed';
  return exitCode ? 'failed' : 'ok';
}

const exitLine = /^Exit code (\d{1,9})(?:\n|$)/;

/** Completes a call from its `tool_result` block and the `toolUseResult` beside it. */
export function addResult({ call, input }: MadeCall, block: JsonObject, details: JsonObject, saved: SavedOutputs) {
  const contents = contentsOf(block.content).flatMap((content) => withSavedOutput(content, saved));
  const texts = textsIn(contents).filter((text) => call.kind !== 'task' || !/^agentId: \w+ \(/.test(text));
  const text = withoutReminders(texts.join('\n')).replace(/^<tool_use_error>(.*)<\/tool_use_error>\s*$/s, '$1');

  const exit = call.kind === 'shell' && block.is_error ? exitLine.exec(text) : null;
  const exitCode = exit ? Number(exit[1]) : integerOf(details.exitCode);
  const status = details.interrupted === true ? 'cancelled' : statusOf(text, Boolean(block.is_error), exitCode);

  const answers = call.kind === 'question' ? answerParts(input, details.answers ? details : text) : [];
  const isTold = answers.length > 0 || text.startsWith('Todos have been modified successfully');
  call.output.push(...answers);
  completeCall(call, {
    text: isTold ? '' : text.slice(exit?.[0].length),
    images: imagesIn(contents),
    status,
    exitCode,
  });

  if (status === 'ok') addAppliedPatch(call, details);
  if (call.kind === 'approval') addApprovedPlan(call, stringOf(details.plan));
}
