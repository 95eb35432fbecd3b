import type { ToolCall } from '../../model/session.ts';
import type { JsonObject } from '../json-lines.ts';
import type { AgentLog } from '../native/log-format.ts';
import { addEntries, emptyThread, type ThreadEntry, notices, prompts, replies, thoughts } from '../native/thread.ts';
import { toolCall } from '../native/tool-call.ts';
import { arrayOf, fileNameOf, firstString, objectOf, objectsOf, stringOf } from '../native/values.ts';
import { fillFromResult } from '../provenance.ts';
import { type ModelCall, pairCalls, pathOf, readCall, textOf } from './calls.ts';

/** Parts that steer VS Code's display, or that repeat what a call holds. */
const unshownKinds = new Set(
  `prepareToolInvocation undoStop progressMessage progressTask progressTaskSerialized mcpServersStarting command treeData
  extensions clearToPreviousToolInvocation multiDiffData notebookEditGroup workspaceEdit externalEdit pullRequest hook
  questionCarousel elicitation elicitationSerialized disabledClaudeHooks autoModeResolution toolInvocationSerialized`.split(
    /\s+/,
  ),
);

// VS Code draws an edit in place of a fenced block that it leaves empty. The mark shows which blocks those are.
const editMark = '\0';
const editBlock = /`{3,20}[\w+#-]{0,30}\s{0,9}\0[\s\0]{0,99}`{3,20}/g;

const isInvocation = ({ kind, toolId }: JsonObject) =>
  kind === 'toolInvocationSerialized' && !stringOf(toolId).endsWith('_internal');

/** An invocation is written again as it runs. It keeps its first place and takes its last state. */
function distinctParts(response: unknown): JsonObject[] {
  const parts = arrayOf(response).map((part) => (typeof part === 'string' ? { value: part } : objectOf(part)));
  return [...new Map(parts.map((part) => [(isInvocation(part) && stringOf(part.toolCallId)) || part, part])).values()];
}

/** The words that a part adds to the reply, or undefined if it is no part of one. */
function proseOf(part: JsonObject): string | undefined {
  const { kind, name } = part;
  if (kind === undefined || kind === 'markdownContent' || kind === 'markdownVuln') return textOf(part.content ?? part);
  if (kind === 'codeblockUri' || kind === 'textEditGroup') return editMark;
  if (kind !== 'inlineReference') return undefined;

  const target = objectOf(part.inlineReference);
  return `\`${firstString(name, target.name, fileNameOf(pathOf(target.uri ?? target)))}\``;
}

/** Outside agent mode, and in a turn that was stopped, all that is known of an edit is the text that it put in. */
function editCall({ uri, edits }: JsonObject): ToolCall {
  const call = toolCall('edit', { path: pathOf(uri) });
  const text = objectsOf(arrayOf(edits).flat())
    .map((edit) => stringOf(edit.text))
    .join('');

  // That may be the whole file, as another model rewrote it.
  if (text.trim()) fillFromResult(call, { input: [{ type: 'code', ...(call.path && { path: call.path }), text }] });
  return call;
}

function modelCallsOf({ toolCallRounds, toolCallResults }: JsonObject): ModelCall[] {
  const results = new Map(Object.entries(objectOf(toolCallResults)));
  const requests = objectsOf(toolCallRounds).flatMap(({ toolCalls }) => objectsOf(toolCalls));
  return requests.map((request) => ({ request, result: results.get(stringOf(request.id)) }));
}

/** What the agent did in one turn, in the order that VS Code showed it. */
export function responseEntries(log: AgentLog, request: JsonObject, model: string, at: string | null): ThreadEntry[] {
  const all = distinctParts(request.response);
  const ids = new Set(all.map(({ toolCallId }) => toolCallId).filter(Boolean));
  const byAgent = Map.groupBy(all, (part) => (ids.has(part.subAgentInvocationId) ? part.subAgentInvocationId : null));
  const parts = byAgent.get(null) ?? [];

  const modelCalls = modelCallsOf(objectOf(objectOf(request.result).metadata));
  const pairs = pairCalls(parts.filter(isInvocation), modelCalls);
  const paired = new Set(pairs.values());
  const positions = new Map<ModelCall | undefined, number>(modelCalls.map((call, index) => [call, index]));

  const entries: ThreadEntry[] = [];
  let edits: ToolCall[] = [];
  let prose = '';
  let passed = 0;
  let lastCall: ToolCall | undefined;

  function endReply(): void {
    const reply = replies(prose.replace(editBlock, '').replaceAll(editMark, ''), model);
    for (const entry of [...edits, ...reply]) entries.push(entry);
    prose = '';
    edits = [];
  }

  /** Some tools show no invocation. */
  function addUnshownCalls(end: number): void {
    for (const call of modelCalls.slice(passed, end)) if (!paired.has(call)) entries.push(readCall({}, call));
    passed = Math.max(passed, end);
  }

  function addInvocation(invocation: JsonObject): void {
    const modelCall = pairs.get(invocation);
    addUnshownCalls(positions.get(modelCall) ?? 0);
    entries.push((lastCall = readCall(invocation, modelCall)));

    const steps = invocation.toolCallId ? byAgent.get(invocation.toolCallId)?.filter(isInvocation) : undefined;
    if (!steps) return;

    const { agentName, prompt } = objectOf(invocation.toolSpecificData);
    const thread = { ...emptyThread(), name: stringOf(agentName), call: lastCall };
    addEntries(thread, [...prompts(stringOf(prompt)), ...steps.map((step) => readCall(step))], at);
    log.subagents.push(thread);
  }

  function addEdit(part: JsonObject): void {
    const edit = editCall(part);
    const isItsCall = (lastCall?.kind === 'edit' || lastCall?.kind === 'write') && lastCall.input.length === 0;

    if (lastCall && isItsCall) Object.assign(lastCall, { ...edit, name: lastCall.name, kind: lastCall.kind });
    else edits.push(edit);
  }

  for (const part of parts) {
    const kind = stringOf(part.kind);
    const words = proseOf(part);
    const thinking = kind === 'thinking' ? thoughts([part.value].flat().map(stringOf).join('')) : [];
    const isNotice = kind === 'warning' || kind === 'info' || kind === 'confirmation';
    const others = [...thinking, ...(isNotice ? notices('status', textOf(part.content ?? part.title)) : [])];

    if (others.length > 0 || isInvocation(part)) endReply();
    if (kind === 'textEditGroup' && modelCalls.length === 0) addEdit(part);

    if (words !== undefined) prose += words;
    else if (isInvocation(part)) addInvocation(part);
    else if (isNotice || kind === 'thinking') entries.push(...others);
    else if (!unshownKinds.has(kind)) log.unknownTypes.push(kind);
  }

  addUnshownCalls(modelCalls.length);
  endReply();
  return entries;
}
