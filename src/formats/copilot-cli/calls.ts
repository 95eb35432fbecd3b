import type { Outcome, ToolCall } from '../../model/session.ts';
import { type JsonObject, parseJson } from '../json-lines.ts';
import { agentCall, argumentsOf } from '../native/arguments.ts';
import { fileDiff } from '../native/diffs.ts';
import { completeFileCall, showAppliedDiffs, stoppedStatus } from '../native/results.ts';
import { firstString, integerOf, objectOf, stringOf } from '../native/values.ts';

export function readCall(name: string, logged: unknown): ToolCall {
  const { summary, ...rest } = argumentsOf(logged);
  if (name === 'exit_plan_mode') return agentCall(name, { plan: summary, ...rest });

  // Its summary is the agent's last word, and is shown as a reply.
  return agentCall(name, name === 'task_complete' ? rest : logged);
}

const exitNote = /\n?<(?:exited|shellId: \S{1,40} completed) with exit code (-?\d+)>$/;

function failureOf({ code, message }: JsonObject): Outcome['status'] {
  return code === 'rejected' || code === 'denied' ? 'refused' : (stoppedStatus(stringOf(message)) ?? 'failed');
}

/** The words of a result that says no more than the call did, or that wraps them in JSON. */
function shownText({ name, kind }: ToolCall, content: string): string {
  if (name === 'task_complete' || name === 'report_intent') return '';
  return kind === 'web' ? firstString(objectOf(objectOf(parseJson(content)).text).value, content) : content;
}

export function complete(call: ToolCall, { success, result, error }: JsonObject): void {
  const content = stringOf(objectOf(result).content);

  if (success === false) {
    const text = firstString(objectOf(error).message, content);
    return completeFileCall(call, { text, status: failureOf(objectOf(error)) });
  }

  const answer = call.kind === 'question' && /^User (?:selected|responded): ([^]+)/.exec(content)?.[1];
  if (answer) {
    call.output = [{ type: 'fields', fields: [{ name: call.subject, value: answer }] }];
    return completeFileCall(call, { text: '', status: 'ok' });
  }

  const [note = '', code] = (call.kind === 'shell' && exitNote.exec(content.slice(-100))) || [];
  const exitCode = integerOf(code);
  const text = shownText(call, content.slice(0, content.length - note.length));
  const status = exitCode ? 'failed' : (call.kind === 'approval' && stoppedStatus(text)) || 'ok';
  completeFileCall(call, { text, status, exitCode }, /^(\d{1,9})\.(?: |$)/);

  // A patch of several files keeps the diffs that the agent wrote.
  const [, diff, ...others] = stringOf(objectOf(result).detailedContent).split(/^diff --git /m);
  const isPlainEdit = call.input.every((part) => part.type !== 'diff' || !(part.change ?? part.movedFrom));
  if (diff?.includes('\n@@') && others.length === 0 && isPlainEdit) {
    showAppliedDiffs(call, [fileDiff(call.path, diff.replace(/\n\n$/, '\n'))]);
  }
}
