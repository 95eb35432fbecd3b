import type { Image, ToolCall } from '../../model/session.ts';
import type { Format } from '../format.ts';
import { type JsonObject, openingRecords } from '../json-lines.ts';
import { argumentsOf } from '../native/arguments.ts';
import { type AgentLog, emptyLog, logFormat, type ParsedFile } from '../native/log-format.ts';
import { imageFrom } from '../native/parts.ts';
import {
  addEntries,
  emptyThread,
  type ThreadEntry,
  notice,
  notices,
  prompts,
  replies,
  type SubagentThread,
  thoughts,
} from '../native/thread.ts';
import { firstString, objectOf, objectsOf, stringOf, timeOf } from '../native/values.ts';
import { withoutWrappers } from '../user-text.ts';
import { complete, readCall } from './calls.ts';
import { createTokenCounter } from './usage.ts';

/** Events of the program's own workings. A new kind of message or of tool event is counted as unknown. */
const unshownType = new RegExp(
  String.raw`^(?:session|hook|permission|model|skill|subagent|external_tool|user_input|elicitation|exit_plan_mode|` +
    String.raw`command|commands|mcp|mcp_app|sampling|capabilities|pending_messages|auto_mode_switch|tool_search)\.|` +
    String.raw`^system\.message$|^assistant\.(?:turn_\w+|intent|idle|usage|\w+_(?:delta|start|progress))$|` +
    String.raw`^tool\.execution_(?:progress|partial_result)$`,
);

interface LogState {
  log: AgentLog;
  model: string;
  calls: Map<unknown, { call: ToolCall; prompt: string }>;
  /** By the id of their call. */
  subagents: Map<string, SubagentThread>;
  /** The id of each subagent's call, by the subagent's own. */
  callIds: Map<unknown, string>;
  tokens: ReturnType<typeof createTokenCounter>;
}

/** A call is logged when the model asks for it, and again when it starts. */
function callEntries(
  { calls, model }: LogState,
  { toolCallId, name, toolName, arguments: logged }: JsonObject,
): ThreadEntry[] {
  if (toolCallId && calls.has(toolCallId)) return [];

  const call = readCall(firstString(name, toolName, 'tool'), logged);
  const { prompt, summary } = argumentsOf(logged);
  calls.set(toolCallId, { call, prompt: stringOf(prompt) });
  return call.name === 'task_complete' ? [call, ...replies(stringOf(summary), model)] : [call];
}

function imagesOf(attachments: unknown): Image[] {
  return objectsOf(attachments)
    .filter(
      ({ mimeType, path }) => /^image\//.test(stringOf(mimeType)) || /\.(png|jpe?g|gif|webp)$/i.test(stringOf(path)),
    )
    .map(({ data, mimeType }) => imageFrom(stringOf(data), stringOf(mimeType)));
}

function entriesOf(state: LogState, type: string, data: JsonObject, model: string): ThreadEntry[] {
  const content = stringOf(data.content);

  switch (type) {
    case 'user.message':
      // Any other source is a skill, a reminder to the model, or a subagent's copy of its prompt.
      return (data.source ?? 'user') === 'user' || data.source === ''
        ? prompts(content, imagesOf(data.attachments))
        : [];
    case 'assistant.message': {
      const calls = objectsOf(data.toolRequests).flatMap((request) => callEntries(state, request));
      return [...thoughts(stringOf(data.reasoningText)), ...replies(content, model), ...calls];
    }
    case 'assistant.reasoning':
      return thoughts(content);
    case 'tool.user_requested':
    case 'tool.execution_start':
      return callEntries(state, data);
    case 'tool.execution_complete': {
      const call = state.calls.get(data.toolCallId)?.call;
      if (call && !call.outcome) complete(call, data);
      return call ? [] : notices('command-output', stringOf(objectOf(data.result).content));
    }
    case 'abort':
      return [notice('interruption', 'Request aborted')];
    case 'session.error':
      return [notice('error', stringOf(data.message))];
    case 'session.compaction_complete':
      return data.success === false ? [] : [notice('compaction', stringOf(data.summaryContent))];
    case 'system.notification':
      return notices('status', withoutWrappers(content));
    default:
      if (!unshownType.test(type)) state.log.unknownTypes.push(type);
      return [];
  }
}

/** A subagent's events stand among its parent's, and name either the subagent or its call. */
function subagentOf({ subagents, callIds }: LogState, event: JsonObject, data: JsonObject): SubagentThread | undefined {
  const named = event.type === 'subagent.started' ? data.toolCallId : data.parentToolCallId;
  const callId = firstString(named, callIds.get(event.agentId));
  if (!callId) return undefined;

  const thread = subagents.get(callId) ?? { ...emptyThread(), name: stringOf(data.agentName), call: undefined };
  subagents.set(callId, thread);
  if (event.agentId) callIds.set(event.agentId, callId);
  return thread;
}

/** A subagent may be logged before its call, so the two are joined last. */
function subagentsOf({ subagents, calls }: LogState): SubagentThread[] {
  return [...subagents].map(([callId, thread]) => {
    const { call, prompt = '' } = calls.get(callId) ?? {};
    const opening = prompts(prompt).map((entry) => ({ entry, at: thread.entries[0]?.at ?? null }));
    return { ...thread, call, entries: [...opening, ...thread.entries] };
  });
}

function addEvent(state: LogState, event: JsonObject): void {
  const { log, tokens } = state;
  const type = stringOf(event.type);
  const data = objectOf(event.data);
  const at = timeOf(event.timestamp);
  const subagent = subagentOf(state, event, data);

  // Older versions name the model only when it changes, or with a tool's result.
  if (!subagent) state.model = firstString(data.newModel, data.selectedModel, data.model, state.model);
  const model = type === 'assistant.message' ? firstString(data.model, !subagent && state.model) : '';
  addEntries(subagent ?? log, entriesOf(state, type, data, model), at, model);

  if (type === 'assistant.message') tokens.addReply(data.outputTokens, model, at, Boolean(subagent));
  if (type === 'session.usage_record') tokens.addRequest(objectOf(data.usage), at, Boolean(subagent));
  if (type === 'session.shutdown' || type === 'session.resume') tokens.endRun(data.modelMetrics, at);
  if (type === 'session.title_changed') log.details.title = stringOf(data.title);
}

const isStart = ({ type }: JsonObject) => type === 'session.start';
const startOf = ({ records }: ParsedFile) => objectOf(records.find(isStart)?.data);

function readLog(file: ParsedFile): AgentLog {
  const { sessionId, context } = startOf(file);
  const { cwd, branch, repository, repositoryHost, hostType } = objectOf(context);
  const log = emptyLog(stringOf(sessionId), file.path);
  const state: LogState = {
    log,
    model: '',
    calls: new Map(),
    subagents: new Map(),
    callIds: new Map(),
    tokens: createTokenCounter(),
  };

  const isOnGitHub = hostType === 'github' && stringOf(repository);
  const repositoryUrl = isOnGitHub
    ? `https://${firstString(repositoryHost, 'github.com')}/${stringOf(repository)}`
    : '';
  log.details = { cwd: stringOf(cwd), branch: stringOf(branch), repositoryUrl };

  for (const event of file.records) addEvent(state, event);
  return { ...log, requests: state.tokens.endRun(), subagents: subagentsOf(state) };
}

const startTimeOf = (file: ParsedFile) => Date.parse(stringOf(startOf(file).startTime)) || 0;

/** Copilot CLI's `events.jsonl`, from `~/.copilot/session-state`. */
export const copilotCli: Format = logFormat({
  name: 'copilot-cli',
  provider: 'Copilot CLI',

  detect(first, { text }) {
    const id = isStart(first) && stringOf(objectOf(first.data).sessionId);
    if (!id) return undefined;

    // A fork has its origin's first prompt.
    const time = stringOf(openingRecords(text).find(({ type }) => type === 'user.message')?.timestamp);
    return [id, time && `copilot-cli prompt ${time}`];
  },

  hasForks: true,
  read: (files) => files.toSorted((one, other) => startTimeOf(one) - startTimeOf(other)).map(readLog),
});
