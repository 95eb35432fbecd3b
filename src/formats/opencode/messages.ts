import { isObject, type JsonObject } from '../json-lines.ts';
import type { AgentLog } from '../native/log-format.ts';
import { addEntries, type ThreadEntry, notice, prompts, replies, shellPrompts, thoughts } from '../native/thread.ts';
import { countOf, epochTimeOf, firstString, objectOf, objectsOf, stringOf } from '../native/values.ts';
import { imagesOf, readCall } from './calls.ts';

const unshownParts = new Set<unknown>(['step-start', 'step-finish', 'snapshot', 'patch', 'retry', 'file', 'agent']);
const unshownMessages = /^(?:synthetic|system|skill|idle|\w+-switched)$/;

/** Text that OpenCode adds, such as a mentioned file's, is marked as synthetic. */
function writtenText(parts: JsonObject[]): string {
  const written = parts.filter(({ type, synthetic, ignored }) => type === 'text' && !synthetic && !ignored);
  return written.map(({ text }) => stringOf(text)).join('\n\n');
}

function userEntries({ text, files }: JsonObject, parts: JsonObject[]): ThreadEntry[] {
  // A command that runs in a subagent leaves no text of its own.
  const { command, prompt } = parts.find(({ type }) => type === 'subtask') ?? {};
  const typed = firstString(text, writtenText(parts), stringOf(command) && `/${stringOf(command)}`, prompt);
  return prompts(typed, imagesOf([...parts, ...objectsOf(files)]));
}

function partEntries(log: AgentLog, part: JsonObject, model: string): ThreadEntry[] {
  if (part.type === 'text') return replies(writtenText([part]), model);
  if (part.type === 'reasoning') return thoughts(stringOf(part.text));

  if (part.type === 'tool') {
    const call = readCall(part);
    const { sessionId, sessionID } = objectOf(objectOf(part.state).metadata);
    const subagentId = firstString(sessionId, sessionID);
    if (call.kind === 'task' && !log.starters.has(subagentId)) log.starters.set(subagentId, call);
    return [call];
  }

  if (!unshownParts.has(part.type)) log.unknownTypes.push(part.type);
  return [];
}

function errorEntries(error: unknown): ThreadEntry[] {
  if (!isObject(error)) return [];

  const name = firstString(error.name, error.type);
  if (/abort/i.test(name)) return [notice('interruption', 'Request aborted')];
  return [notice('error', firstString(objectOf(error.data).message, error.message, name))];
}

function addUsage(log: AgentLog, tokens: JsonObject, model: string, at: string | null): void {
  const { read, write } = objectOf(tokens.cache);
  const [cacheRead, cacheWrite] = [countOf(read), countOf(write)];
  const [input, written] = [countOf(tokens.input), countOf(tokens.output)];

  // Where the total is reached without the reasoning, the output includes it.
  const isIncluded = countOf(tokens.total) === input + written + cacheRead + cacheWrite;
  const output = written + (isIncluded ? 0 : countOf(tokens.reasoning));
  log.requests.push({ model: model || null, at, input, output, cacheRead, cacheWrite });
}

/** Version 1 has a message's `info` beside its `parts`. Version 2 has one record, with the parts as its `content`. */
export function addMessage(log: AgentLog, message: JsonObject): void {
  const info = objectOf(message.info ?? message);
  const parts = objectsOf(message.parts ?? message.content);
  const type = firstString(info.role, info.type);
  const { created, completed } = objectOf(info.time);
  const at = epochTimeOf(created);
  const model = firstString(info.modelID, objectOf(info.model).id);

  if (type === 'user') {
    addEntries(log, userEntries(info, parts), at);
  } else if (type === 'shell') {
    addEntries(log, shellPrompts(stringOf(info.command), firstString(info.output, objectOf(info.output).output)), at);
  } else if (type === 'compaction' || info.summary === true) {
    addEntries(
      log,
      [notice('compaction', firstString(info.summary, writtenText(parts))), ...errorEntries(info.error)],
      at,
    );
  } else if (type === 'assistant') {
    const entries = [...parts.flatMap((part) => partEntries(log, part, model)), ...errorEntries(info.error)];
    addEntries(log, entries, epochTimeOf(completed) ?? at, model);
  } else if (!unshownMessages.test(type)) {
    log.unknownTypes.push(type);
  }

  // A message of several steps has the tokens of its last one only.
  const steps = parts.filter((part) => part.type === 'step-finish');
  for (const { tokens } of steps.length > 0 ? steps : [info]) if (isObject(tokens)) addUsage(log, tokens, model, at);
}
