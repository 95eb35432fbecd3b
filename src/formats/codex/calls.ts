import type { ToolCall, ToolKind } from '../../model/session.ts';
import { wordSet } from '../../model/text.ts';
import { type JsonObject, parseJson } from '../json-lines.ts';
import { toolCall } from '../native/tool-call.ts';
import { arrayOf, fileNameOf, firstString, objectOf, stringOf } from '../native/values.ts';
import { fillFromResult } from '../provenance.ts';
import { reports, requests } from './call-records.ts';
import { scriptCall } from './code-mode.ts';
import { addResult, scriptOf } from './results.ts';
import type { RolloutRecord } from './rollout.ts';

/** A call is logged up to three times: the model's request, the response to it, and the interface's report. */
interface CallRecords {
  call: ToolCall;
  request?: JsonObject;
  response?: JsonObject;
  report?: JsonObject;
  /** For a script, the kinds of those of its calls that are reported on their own. */
  reportedKinds?: Set<ToolKind>;
}

export interface Calls {
  /** Each call, by the first line that tells of it. */
  byLine: Map<RolloutRecord, ToolCall>;
  /** The call that started each subagent. */
  byThreadId: Map<string, ToolCall>;
}

const responses = wordSet('function_call_output custom_tool_call_output local_shell_call_output tool_search_output');

export function isCallLine({ type }: RolloutRecord): boolean {
  return requests.has(type) || responses.has(type) || reports.has(type);
}

/** Pairs a request with its report where the two have no id in common. */
function likenessOf({ kind, name, subject, input }: ToolCall): string {
  if (kind !== 'edit') return kind === 'other' ? name : `${kind} ${subject}`;
  return input
    .flatMap((part) => (part.type === 'diff' ? [fileNameOf(part.path ?? '')] : []))
    .sort()
    .join('/');
}

function spawnedThreadOf({ response, report = {} }: CallRecords): string {
  const answer = objectOf(parseJson(stringOf(response?.output)));
  return firstString(report.new_thread_id, arrayOf(report.receiver_thread_ids)[0], answer.agent_id);
}

export function readCalls(lines: RolloutRecord[]): Calls {
  const calls: Calls = { byLine: new Map(), byThreadId: new Map() };
  const exchanges: CallRecords[] = [];
  const byId = new Map<string, CallRecords>();
  const byLikeness = new Map<string, CallRecords>();
  let latestScript: CallRecords | undefined;

  for (const line of lines) {
    const { type, data } = line;
    const id = firstString(data.call_id, data.id, data.event_id);
    const known = byId.get(id);

    if (type === 'task_started') {
      byLikeness.clear();
      latestScript = undefined;
    }

    if (data.kind === 'started' && known) calls.byThreadId.set(stringOf(data.agent_thread_id), known.call);
    if (!isCallLine(line) || data.source === 'user_shell') continue;

    const role = requests.has(type) ? 'request' : reports.has(type) ? 'report' : 'response';
    const call = (requests.get(type) ?? reports.get(type))?.(data) ?? toolCall('Tool result', {});
    const alike = role === 'response' ? undefined : byLikeness.get(likenessOf(call));
    const isSameCall = role !== 'request' || known?.call.kind === call.kind;
    const earlier = [isSameCall ? known : undefined, alike].find((exchange) => exchange && !exchange[role]);
    const exchange = earlier ?? { call };

    if (!earlier) {
      if (role === 'report') latestScript?.reportedKinds?.add(call.kind);
      if (role === 'request' && scriptOf(data))
        latestScript = Object.assign(exchange, { reportedKinds: new Set<ToolKind>() });
      exchanges.push(exchange);
      calls.byLine.set(line, call);
      byLikeness.set(likenessOf(call), exchange);
    } else if (role === 'report' && call.kind === 'edit' && call.input.length > 0) {
      // The report's diffs have line numbers.
      fillFromResult(earlier.call, {
        input: [...call.input, ...earlier.call.input.filter((part) => part.type !== 'diff')],
      });
    }

    exchange[role] = data;
    if (id) byId.set(id, exchange);
  }

  for (const exchange of exchanges) {
    // A search or a generated image has its result in the request itself.
    const { call, request = {}, response = {}, report = { result: request.result } } = exchange;
    const { reportedKinds } = exchange;
    if (reportedKinds)
      Object.assign(
        call,
        scriptCall(scriptOf(request), ({ kind }) => reportedKinds.has(kind)),
      );

    addResult(call, request, response, report);
    if (call.kind === 'task') calls.byThreadId.set(spawnedThreadOf(exchange), call);
  }

  return calls;
}
