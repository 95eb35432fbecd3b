import type { Outcome, ToolCall, ToolPart } from '../../model/session.ts';
import type { JsonObject } from '../json-lines.ts';
import { numberedParts } from '../native/numbered.ts';
import { contentsOf, imagesIn, textParts, textsIn } from '../native/parts.ts';
import { fillFromResult } from '../provenance.ts';
import { arrayOf, countOf, integerOf, objectsOf, stringOf } from '../native/values.ts';

const opener = '<system-reminder>';
const closer = '</system-reminder>';

/** A reminder starts a line or ends the result. The tag anywhere else is the tool's own output. */
function withoutReminders(text: string): string {
  const pieces = text.split(closer);
  const tail = pieces.pop() ?? '';

  const kept = pieces.map((piece, index) => {
    const start = piece.lastIndexOf(opener);
    const isLast = index === pieces.length - 1 && tail.trim() === '';
    const isInjected = start !== -1 && (start === 0 || piece[start - 1] === '\n' || isLast);
    return isInjected ? piece.slice(0, start) : piece + closer;
  });

  return kept.join('') + tail;
}

function hunkText({ oldStart, oldLines, newStart, newLines, lines }: JsonObject): string {
  const header = `@@ -${countOf(oldStart)},${countOf(oldLines)} +${countOf(newStart)},${countOf(newLines)} @@`;
  const changes = arrayOf(lines).map(stringOf);
  return [header, ...changes.filter((line) => !line.startsWith('\\'))].join('\n');
}

function outputOf(call: ToolCall, text: string): ToolPart[] {
  if (call.outcome?.status !== 'ok') return textParts('plain', text);
  if (call.kind === 'read') return numberedParts(text.trimEnd(), call.path);
  if (call.name === 'TodoWrite' && text.startsWith('Todos have been modified successfully')) return [];
  return textParts(call.kind === 'task' || call.name === 'WebFetch' ? 'markdown' : 'plain', text);
}

const refusal = /^(The user doesn't want to (proceed|take)|\[Request interrupted by user)/;
const exitLine = /^Exit code (\d{1,9})(?:\n|$)/;

/** Completes a call from its `tool_result` block and the `toolUseResult` beside it. */
export function addResult(call: ToolCall, block: JsonObject, details: JsonObject): void {
  const contents = contentsOf(block.content);
  const texts = textsIn(contents).filter((text) => call.kind !== 'task' || !/^agentId: \w+ \(/.test(text));
  const text = withoutReminders(texts.join('\n')).replace(/^<tool_use_error>(.*)<\/tool_use_error>\s*$/s, '$1');

  const exit = call.kind === 'shell' && block.is_error ? exitLine.exec(text) : null;
  const exitCode = exit ? Number(exit[1]) : integerOf(details.exitCode);
  const isCancelled = details.interrupted === true || (block.is_error && refusal.test(text));
  const status: Outcome['status'] = isCancelled ? 'cancelled' : block.is_error || exitCode ? 'failed' : 'ok';
  call.outcome = { status, ...(exitCode !== undefined && { exitCode }) };

  for (const part of [...outputOf(call, text.slice(exit?.[0].length)), ...imagesIn(contents)]) call.output.push(part);

  // The patch that was applied has line numbers and context, which the call's own two texts lack.
  const patch = objectsOf(details.structuredPatch).map(hunkText).join('\n');
  if (patch && status === 'ok') {
    const others = call.input.filter(({ type }) => type !== 'diff');
    fillFromResult(call, { input: [{ type: 'diff', ...(call.path && { path: call.path }), text: patch }, ...others] });
  }
}
