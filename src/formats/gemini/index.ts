import { hash } from 'node:crypto';
import { findNamedFolder } from '../folders.ts';
import type { Format } from '../format.ts';
import { isObject, type JsonObject } from '../json-lines.ts';
import { type AgentLog, emptyLog, logFormat, type ParsedFile } from '../native/log-format.ts';
import {
  addEntries,
  type ThreadEntry,
  notice,
  notices,
  prompts,
  replies,
  shellPrompts,
  thoughts,
} from '../native/thread.ts';
import { countOf, firstString, objectOf, objectsOf, stringOf, timeOf, uuidIn } from '../native/values.ts';
import { imagesOf, partsOf, readCall } from './calls.ts';

const isHeader = ({ sessionId, projectHash }: JsonObject) => stringOf(sessionId) !== '' && stringOf(projectHash) !== '';

/** A subagent's file lies in a folder that is named for its parent's session. */
function parentIdOf({ kind }: JsonObject, path: string): string | undefined {
  return kind === 'subagent' ? uuidIn(path.split('/').at(-2) ?? '') : undefined;
}

function textOf(content: unknown): string {
  return partsOf(content)
    .map(({ text, thought }) => (thought ? '' : stringOf(text)))
    .join('');
}

const ranCommand =
  /^I ran the following shell command:\n```sh\n([^]*?)\n```\n\nThis produced the following result:\n```\n/;

/** What the model was sent has commands expanded and mentioned files pasted in, so what was typed comes first. */
function userEntries({ content, displayContent }: JsonObject): ThreadEntry[] {
  const parts = partsOf(content);
  if (parts.some((part) => 'functionResponse' in part)) return [];

  const [sent = ''] = textOf(content).split(/\n--- Content from referenced files ---|<hook_context>/, 1);
  const [report, command] = ranCommand.exec(sent) ?? [];
  if (report && command) return shellPrompts(command, sent.slice(report.length).replace(/\n```$/, ''));

  return sent.startsWith('<session_context>') ? [] : prompts(textOf(displayContent) || sent, imagesOf(parts));
}

function addResponse(log: AgentLog, message: JsonObject, at: string | null): void {
  const model = stringOf(message.model);
  const thinking = objectsOf(message.thoughts).map(({ subject, description }) =>
    [stringOf(subject) && `**${stringOf(subject)}**`, stringOf(description)].filter(Boolean).join('\n\n'),
  );
  addEntries(log, [...thoughts(thinking.join('\n\n')), ...replies(textOf(message.content), model)], at, model);

  for (const record of objectsOf(message.toolCalls)) {
    const call = readCall(record);
    addEntries(log, [call], at, model);
    if (call.kind === 'task')
      log.starters.set(firstString(record.agentId, objectOf(record.resultDisplay).result), call);
  }

  const tokens = objectOf(message.tokens);
  const cacheRead = countOf(tokens.cached);
  const input = Math.max(0, countOf(tokens.input) - cacheRead) + countOf(tokens.tool);
  const output = countOf(tokens.output) + countOf(tokens.thoughts);
  log.requests.push({ model: model || null, at, input, output, cacheRead, cacheWrite: 0 });
}

function addMessage(log: AgentLog, message: JsonObject): void {
  const { type, content } = message;
  const at = timeOf(message.timestamp);

  if (type === 'gemini') addResponse(log, message, at);
  else if (type === 'user') addEntries(log, userEntries(message), at);
  else if ('$rewindTo' in message) addEntries(log, [notice('rewind', '')], at);
  else if (type === 'error') addEntries(log, notices('error', textOf(content)), at);
  else if (type !== 'info' && type !== 'warning') log.unknownTypes.push(type);
  else if (textOf(content) === 'Request cancelled.') addEntries(log, [notice('interruption', 'Request cancelled')], at);
}

/**
 * A message is written again each time that it grows. `$set` and `$patch` also rewrite messages, but only to shorten
 * what the model is sent, so those versions are passed over.
 */
function replay(records: JsonObject[]): { header: JsonObject; messages: JsonObject[] } {
  const header: JsonObject = {};
  const messages = new Map<unknown, JsonObject>();
  const keyOf = (message: JsonObject) =>
    firstString(message.id, message.$rewindTo && `rewind ${stringOf(message.$rewindTo)}`) || message;

  for (const record of records) {
    const update = isHeader(record) ? record : record.$set;

    if (isObject(update)) {
      for (const name of ['projectHash', 'kind', 'summary']) header[name] = update[name] ?? header[name];
      for (const message of objectsOf(update.messages)) {
        if (update === record || !messages.has(keyOf(message))) messages.set(keyOf(message), message);
      }
    } else if (!('$patch' in record)) {
      messages.set(keyOf(record), record);
    }
  }

  return { header, messages: [...messages.values()] };
}

/** The name of the folder that holds `chats`, unless it is a digest or stands for the home folder. */
function projectInPath(path: string): string | undefined {
  const [, account, name] = /([^/]+)\/\.gemini\/tmp\/([^/]{1,63})\/chats\//.exec(path.slice(-600)) ?? [];
  const letters = (text = '') => text.toLowerCase().replace(/[^a-z]/g, '');
  return letters(name) === letters(account) ? undefined : name;
}

/** A session may go on in a second file, or be copied into one of the newer kind. */
function readLog(id: string, files: ParsedFile[]): AgentLog {
  const log = emptyLog(id, ...files.map(({ path }) => path));
  const { header, messages } = replay(files.flatMap(({ records }) => records));
  for (const message of messages) addMessage(log, message);

  const [path = ''] = log.paths;
  const isProjectRoot = (folder: string) => hash('sha256', folder) === header.projectHash;
  const cwd = firstString(...files.map((file) => file.workingFolder ?? findNamedFolder(file.text, isProjectRoot)));
  const summary = stringOf(header.summary);

  // A subagent's summary is its report to the call that started it.
  log.details = { cwd, project: cwd ? '' : projectInPath(path), title: header.kind === 'subagent' ? '' : summary };
  return { ...log, parentId: parentIdOf(header, path), alias: summary };
}

function read(files: ParsedFile[]): AgentLog[] {
  const headers = new Map(files.map((file) => [file, file.records.find(isHeader) ?? {}]));
  const field = (file: ParsedFile, name: string) => stringOf(headers.get(file)?.[name]);
  const isSubagent = (file: ParsedFile) => field(file, 'kind') === 'subagent';
  const mainIds = new Set(files.filter((file) => !isSubagent(file)).map((file) => field(file, 'sessionId')));

  // Some versions give a subagent its parent's id.
  const borrowsId = (file: ParsedFile) => isSubagent(file) && mainIds.has(field(file, 'sessionId'));
  const idOf = (file: ParsedFile) => field(file, 'sessionId') + (borrowsId(file) ? field(file, 'startTime') : '');
  const startOf = (file: ParsedFile) => Date.parse(field(file, 'startTime')) || 0;
  const inOrder = files.toSorted((one, other) => startOf(one) - startOf(other) || one.text.length - other.text.length);

  return [...Map.groupBy(inOrder, idOf)].map(([id, own]) => {
    const borrower = own.find(borrowsId);
    return { ...readLog(id, own), ...(borrower && { parentId: field(borrower, 'sessionId') }) };
  });
}

/** Gemini CLI's chats, from `~/.gemini/tmp`: one JSON document each, or lines that add to a header. */
export const gemini: Format = logFormat({
  name: 'gemini',
  provider: 'Gemini CLI',
  detect: (first, { path }) => (isHeader(first) ? [stringOf(first.sessionId), parentIdOf(first, path)] : undefined),
  opening: /^\s*\{\s*"sessionId":\s*"[^"]+",\s*"projectHash":/,
  read,
});
