import type { Outcome, ToolCall } from '../../model/session.ts';
import type { JsonObject } from '../json-lines.ts';
import { agentCall } from '../native/arguments.ts';
import { fileDiff } from '../native/diffs.ts';
import type { AgentLog } from '../native/log-format.ts';
import { contentsOf, imagesIn, textOf, textsIn } from '../native/parts.ts';
import { completeFileCall, showAppliedDiffs } from '../native/results.ts';
import {
  addEntries,
  emptyThread,
  type ThreadEntry,
  notice,
  notices,
  prompts,
  replies,
  shellPrompts,
  thoughts,
  type Thread,
} from '../native/thread.ts';
import { countOf, epochTimeOf, firstString, integerOf, objectOf, objectsOf, stringOf } from '../native/values.ts';

/** Where messages go: to a session's main thread, or to that of a subagent within it. */
export interface Destination {
  log: AgentLog;
  thread: Thread;
  calls: Map<unknown, ToolCall>;
}

/** Pi's own diffs have a number after each line's sign, and dots between hunks. */
function hunksOfNumbered(diff: string): string {
  const lines = diff
    .split('\n')
    .map((line) => (/^ +\.\.\.$/.test(line) ? '@@' : line.replace(/^([-+ ]) {0,9}\d+ ?/, '$1')));
  return lines.join('\n').replace(/^@@\n|\n@@$/g, '');
}

function complete(call: ToolCall, { content, isError, details }: JsonObject): void {
  const contents = contentsOf(content);
  const report = textsIn(contents).join('\n');
  const [ending = '', code] = /\n*Command (?:exited with code (-?\d+)|aborted)$/.exec(report.slice(-60)) ?? [];
  const isEnded = call.kind === 'shell' && isError === true && ending !== '';

  const failure: Outcome['status'] = (isEnded && !code) || report === 'Operation aborted' ? 'cancelled' : 'failed';
  const text = isEnded ? report.slice(0, -ending.length) : report;
  completeFileCall(call, {
    text: call.kind === 'shell' && text === '(no output)' ? '' : text,
    images: imagesIn(contents),
    status: isError ? failure : 'ok',
    exitCode: isEnded ? integerOf(code) : undefined,
  });

  const { patch, diff } = objectOf(details);
  const applied = fileDiff(call.path, stringOf(patch));
  showAppliedDiffs(call, [{ ...applied, text: applied.text || hunksOfNumbered(stringOf(diff)) }]);
}

/** Pi has no subagents of its own. The extension that adds them keeps their messages in the call's result. */
function addSubagents(log: AgentLog, call: ToolCall, { details }: JsonObject, at: string | null): void {
  const runs = objectsOf(objectOf(details).results);

  for (const { agent, messages } of runs) {
    const to = { log, thread: emptyThread(), calls: new Map() };
    for (const message of objectsOf(messages)) addMessage(to, message, epochTimeOf(message.timestamp) ?? at);

    const place = runs.length === 1 ? { call } : { call: undefined, workflow: call };
    log.subagents.push({ ...to.thread, name: stringOf(agent), ...place });
  }
}

export function addUsage(thread: Thread, { usage, model }: JsonObject, at: string | null): void {
  const { input, output, cacheRead, cacheWrite } = objectOf(usage);
  if (!usage) return;

  thread.requests.push({
    model: firstString(model, thread.requests.at(-1)?.model) || null,
    at,
    input: countOf(input),
    output: countOf(output),
    cacheRead: countOf(cacheRead),
    cacheWrite: countOf(cacheWrite),
  });
}

function responseEntries({ log, calls }: Destination, message: JsonObject): ThreadEntry[] {
  const { content, model, stopReason, errorMessage } = message;

  const blocks = objectsOf(content).flatMap((block): ThreadEntry[] => {
    if (block.type === 'text') return replies(stringOf(block.text), stringOf(model));
    if (block.type === 'thinking') return block.redacted ? [] : thoughts(stringOf(block.thinking));
    if (block.type !== 'toolCall') {
      log.unknownTypes.push(block.type);
      return [];
    }

    const call = agentCall(firstString(block.name, 'tool'), block.arguments);
    calls.set(block.id, call);

    // The calls of a response that broke off are never run.
    if (stopReason === 'aborted' || stopReason === 'error') call.outcome = { status: 'cancelled' };
    return [call];
  });

  if (stopReason === 'aborted') return [...blocks, notice('interruption', 'Request was aborted')];
  return stopReason === 'error' ? [...blocks, notice('error', stringOf(errorMessage))] : blocks;
}

/** `/skill:name` is logged as the skill's whole text, followed by the person's words. */
function userEntries({ content }: JsonObject): ThreadEntry[] {
  const text = textOf(content).replace(
    /^<skill name="([^"\n]+)" location="[^"\n]+">\n[^]*?\n<\/skill>\s*/,
    '/skill:$1 ',
  );
  return prompts(text, imagesIn(contentsOf(content)));
}

export function addMessage(to: Destination, message: JsonObject, at: string | null): void {
  const { log, thread, calls } = to;

  switch (message.role) {
    case 'user':
      return addEntries(thread, userEntries(message), at);
    case 'assistant':
      addUsage(thread, message, at);
      return addEntries(thread, responseEntries(to, message), at, stringOf(message.model));
    case 'toolResult': {
      const call = calls.get(message.toolCallId);
      calls.delete(message.toolCallId);
      if (!call) return addEntries(thread, notices('command-output', textOf(message.content)), at);

      if (call.kind === 'task' && thread === log) addSubagents(log, call, message, at);
      return complete(call, message);
    }
    case 'bashExecution':
      return addEntries(thread, shellPrompts(stringOf(message.command), stringOf(message.output)), at);
    case 'custom':
    case 'hookMessage':
      return addEntries(thread, message.display ? notices('status', textOf(message.content)) : [], at);
    case 'system':
    case 'branchSummary':
    case 'compactionSummary':
      return;
    default:
      log.unknownTypes.push(message.role);
  }
}
