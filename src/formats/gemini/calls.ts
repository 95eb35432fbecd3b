import type { Image, Outcome, ToolCall } from '../../model/session.ts';
import type { JsonObject } from '../json-lines.ts';
import { agentCall } from '../native/arguments.ts';
import { fileDiff } from '../native/diffs.ts';
import { imageFrom, outline } from '../native/parts.ts';
import { answerParts } from '../native/questions.ts';
import { completeFileCall, showAppliedDiffs, stoppedStatus, type ToolResult } from '../native/results.ts';
import { firstString, integerOf, objectOf, objectsOf, stringOf } from '../native/values.ts';

/** Content is a string, a part, or a list of either. */
export function partsOf(content: unknown): JsonObject[] {
  return [content].flat().map((part) => (typeof part === 'string' ? { text: part } : objectOf(part)));
}

export function imagesOf(parts: JsonObject[]): Image[] {
  return objectsOf(parts.map(({ inlineData }) => inlineData))
    .filter(({ mimeType }) => stringOf(mimeType).startsWith('image/'))
    .map(({ data, mimeType }) => imageFrom(stringOf(data), stringOf(mimeType)));
}

function resultText(parts: JsonObject[]): string {
  const texts = parts.map(({ text, functionResponse }) => {
    const { output, error, content } = objectOf(objectOf(functionResponse).response);
    return outline(output ?? error ?? content ?? text ?? '');
  });

  // The instructions for a folder follow the first result that touches it.
  const [text = ''] = texts
    .filter(Boolean)
    .join('\n')
    .split(/\n{1,2}--- Newly Discovered Project Context ---\n/, 1);
  if (text.startsWith('<activated_skill')) return '';
  return /^<untrusted_context>\n([^]*)\n<\/untrusted_context>$/.exec(text)?.[1] ?? text;
}

const shellFooter =
  /(?:\n(?:(?:Error|Signal): \(none\)|(?:Exit Code|Background PIDs|Process Group PGID): .{1,80})){1,5}$/;

/** A command's output stands between labelled lines. The exit code is among them, in newer versions only if not zero. */
function shellResult(report: string): ToolResult {
  const footer = shellFooter.exec(report.slice(-500))?.[0] ?? '';
  const body = report.slice(0, report.length - footer.length);
  const header = /^(?:Command: [^]*?\nDirectory: .*\n)?Output: (?:\(empty\)$)?/.exec(body)?.[0] ?? '';
  const exitCode = integerOf(/\nExit Code: (\S+)/.exec(footer)?.[1]);

  return { text: body.slice(header.length), exitCode, status: exitCode ? 'failed' : 'ok' };
}

function statusOf(recorded: unknown, text: string, { kind }: ToolCall): Outcome['status'] | undefined {
  if (recorded === 'cancelled') return /User (?:denied|did not allow)/.test(text) ? 'refused' : 'cancelled';
  if (recorded === 'error') return 'failed';
  if (recorded !== 'success') return undefined;
  if (kind !== 'approval') return 'ok';
  return text.startsWith('Plan approved') ? 'ok' : (stoppedStatus(text) ?? 'cancelled');
}

export function readCall({ name, args, result, resultDisplay, status: recorded }: JsonObject): ToolCall {
  const display = objectOf(resultDisplay);

  // Each built-in subagent was once a tool of its own name.
  const call = agentCall(firstString(name, 'tool'), args, display.isSubagentProgress ? 'task' : undefined);
  const parts = partsOf(result);
  const text = firstString(display.result, resultText(parts), resultDisplay);
  const status = statusOf(recorded, text, call);

  const answers = call.kind === 'question' ? answerParts(objectOf(args), text) : [];
  const shown = call.kind === 'approval' ? (text.split('\n\nThe plan is stored at: ')[0] ?? '') : text;
  const outcome = call.kind === 'shell' && status === 'ok' ? shellResult(text) : { text: shown, status };

  call.output = answers;
  completeFileCall(call, { ...outcome, ...(answers.length > 0 && { text: '' }), images: imagesOf(parts) });
  showAppliedDiffs(call, [fileDiff(call.path, stringOf(display.fileDiff))]);
  return call;
}
