import type { Image } from '../../model/session.ts';
import { pathOfUri } from '../folders.ts';
import type { Format } from '../format.ts';
import type { JsonObject } from '../json-lines.ts';
import { type AgentLog, emptyLog, logFormat, type ParsedFile } from '../native/log-format.ts';
import { imageFrom } from '../native/parts.ts';
import { addEntries, type ThreadEntry, notice, notices, prompts } from '../native/thread.ts';
import { countOf, epochTimeOf, firstString, objectOf, objectsOf, stringOf, uuidIn } from '../native/values.ts';
import { pathOf } from './calls.ts';
import { chatIn, replay } from './operations.ts';
import { responseEntries } from './response.ts';

const cancelledState = 2;

const isChat = (chat: JsonObject) =>
  Array.isArray(chat.requests) && ('responderUsername' in chat || 'creationDate' in chat);

/** An exported chat has no id, so it goes by that of its first request. */
function firstRequestIdOf({ requests }: JsonObject): string {
  const [first] = objectsOf(requests);
  return uuidIn(stringOf(first?.requestId)) ?? stringOf(first?.requestId);
}

function imagesOf({ variables }: JsonObject): Image[] {
  return objectsOf(variables)
    .filter(({ kind }) => kind === 'image')
    .map(({ value, mimeType }) => imageFrom(stringOf(objectOf(value).$base64), stringOf(mimeType)));
}

function endingEntries({ isCanceled, modelState, result }: JsonObject): ThreadEntry[] {
  const { message, code } = objectOf(objectOf(result).errorDetails);
  const isStopped = isCanceled === true || objectOf(modelState).value === cancelledState || code === 'canceled';
  return isStopped ? [notice('interruption', 'Request cancelled')] : notices('error', stringOf(message));
}

function addRequest(log: AgentLog, request: JsonObject): void {
  const { message, variableData, modelState } = request;
  const result = objectOf(request.result);
  const metadata = objectOf(result.metadata);
  const at = epochTimeOf(request.timestamp);

  const chosen = stringOf(request.modelId).replace(/^(?:github\.copilot-chat|copilot)\//, '');
  const model = chosen === 'auto' ? stringOf(metadata.resolvedModel) : chosen;
  const elapsed = countOf(objectOf(result.timings).totalElapsed);
  const endedAt = epochTimeOf(objectOf(modelState).completedAt) ?? (at && epochTimeOf(Date.parse(at) + elapsed));

  addEntries(log, prompts(firstString(message, objectOf(message).text), imagesOf(objectOf(variableData))), at);
  addEntries(log, [...responseEntries(log, request, model, endedAt), ...endingEntries(request)], endedAt, model);

  const usage = objectOf(result.usage);
  const input = countOf(request.promptTokens ?? usage.promptTokens ?? metadata.promptTokens);
  const output = countOf(request.completionTokens ?? usage.completionTokens ?? metadata.outputTokens);
  log.requests.push({ model: model || null, at, input, output, cacheRead: 0, cacheWrite: 0 });
}

/** Copilot caches its instructions by the workspace's folder, and resolves a reply's links against it. */
function namedFolder({ result, response }: JsonObject): string {
  const cached = pathOfUri(stringOf(objectOf(objectOf(result).metadata).cacheKey).split(',')[0] ?? '');
  const base = objectsOf(response)
    .map(({ baseUri }) => pathOf(baseUri))
    .find((path) => path.endsWith('/'));
  return firstString(cached, base?.slice(0, -1));
}

function read(files: ParsedFile[]): AgentLog[] {
  const chats = files.map((file) => {
    const log = emptyLog('', file.path);
    return { file, log, chat: replay(file.records, log.unknownTypes) };
  });

  const startOf = ({ creationDate }: JsonObject) => Date.parse(epochTimeOf(creationDate) ?? '9999');
  chats.sort((one, other) => startOf(one.chat) - startOf(other.chat));

  const stored = chats.filter(({ chat }) => stringOf(chat.sessionId)).reverse();
  const storedIds = new Map(stored.map(({ chat }) => [firstRequestIdOf(chat), chat.sessionId]));

  return chats.map(({ file, log, chat }) => {
    const requests = objectsOf(chat.requests);
    for (const request of requests) addRequest(log, request);

    const requestId = firstRequestIdOf(chat);
    const cwd = file.workingFolder ?? requests.values().map(namedFolder).find(Boolean);
    const details = { cwd, title: firstString(chat.customTitle, chat.computedTitle) };
    return { ...log, id: firstString(chat.sessionId, storedIds.get(requestId), requestId), details };
  });
}

/** The chats that VS Code keeps or exports: one JSON document each, or a log of operations on one. */
export const copilotChat: Format = logFormat({
  name: 'copilot-chat',
  provider: 'Copilot',

  detect(first, { text }) {
    const chat = chatIn(first);
    if (!isChat(chat)) return undefined;

    // A log's first request may come with a later operation.
    const requestId = firstRequestIdOf(chat) || uuidIn(/"requestId": ?"[^"]{1,80}"/.exec(text)?.[0] ?? '');
    return [stringOf(chat.sessionId), requestId];
  },

  opening:
    /^\s*\{\s*(?:"kind":\s*0,\s*"v":\s*\{\s*)?(?:"version":\s*\d+,\s*)?"(?:re(?:quester|sponder)Username|creationDate)":/,
  hasForks: true,
  read,
});
