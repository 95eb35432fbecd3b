import type { SourceFile } from '../format.ts';
import { isObject, type JsonObject, openingRecords, parseJson } from '../json-lines.ts';
import { fileNameOf, firstString, objectOf, stringOf, uuidIn } from '../native/values.ts';

/** The subagent that a file is named for. */
export function agentIdOf(path: string): string {
  return /^agent-([\w-]+)\./i.exec(fileNameOf(path))?.[1] ?? '';
}

const savedOutput = /(?:^|[\\/])([\da-f-]{36})[\\/]tool-results[\\/]([^\\/]+)$/i;

/** The session's folder and the file's name, which hold wherever the logs are copied to. Empty for any other path. */
export function savedOutputName(path: string): string {
  return savedOutput.exec(path)?.slice(1).join('/') ?? '';
}

/** The run of a workflow in whose folder a file lies. */
export function workflowIdOf(path: string): string {
  return /\/subagents\/workflows\/([^/]+)\//.exec(path)?.[1] ?? '';
}

/** Beside its logs, Claude Code keeps a subagent's details, long tool output, and a workflow's journal of its steps. */
export function roleOf(path: string): 'log' | 'meta' | 'output' | 'journal' {
  if (savedOutputName(path)) return 'output';
  if (agentIdOf(path)) return /\.meta\.json$/i.test(path) ? 'meta' : 'log';
  return workflowIdOf(path) ? 'journal' : 'log';
}

function isMessage({ type }: JsonObject): boolean {
  return type === 'user' || type === 'assistant';
}

/** A resumed session repeats old records under either id, so the path comes first. Records serve a renamed file. */
export function sessionIdOf(path: string, recordedId: string): string {
  const isSubagents = agentIdOf(path) || workflowIdOf(path);
  const name = savedOutputName(path) || fileNameOf(isSubagents ? folderAboveSubagents(path) : path);
  return firstString(uuidIn(name), recordedId, fileNameOf(path).split('.')[0], 'session');
}

function folderAboveSubagents(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/subagents/')));
}

function isClaudeRecord(record: JsonObject): boolean {
  if (typeof record.type !== 'string') return false;
  if (record.type === 'file-history-snapshot' || 'parentUuid' in record || 'leafUuid' in record) return true;

  // Other agents' logs have a `sessionId` too, beside a message that is a plain string.
  return 'sessionId' in record && (!isMessage(record) || isObject(record.message));
}

function recordAround(text: string, offset: number): JsonObject {
  const end = text.indexOf('\n', offset);
  return objectOf(parseJson(text.slice(text.lastIndexOf('\n', offset) + 1, end === -1 ? undefined : end)));
}

/** The messages by which another file may refer to this one: where a resumed copy starts, and a summary's leaf. */
function* referredMessages(text: string): Generator<unknown> {
  const compactions = /"isCompactSummary": ?true[^\n]*/g;
  for (const { index } of text.matchAll(compactions)) yield recordAround(text, index).uuid;

  let end = text.trimEnd().length;
  for (let count = 0; count < 8 && end > 0; count++) {
    const start = text.lastIndexOf('\n', end - 1) + 1;
    const record = recordAround(text, start);
    if (isMessage(record)) yield record.uuid;
    end = text.slice(0, start).trimEnd().length;
  }
}

export function detect(file: SourceFile): string[] | undefined {
  const agentId = agentIdOf(file.path);
  const agentKey = `claude-code agent ${agentId}`;
  const role = roleOf(file.path);
  if (role !== 'log') return [role === 'meta' ? agentKey : sessionIdOf(file.path, '')];

  const messages: unknown[] = [];
  let recordedId = '';
  let isDetected = false;
  let others = 0;

  for (const record of openingRecords(file.text, Infinity)) {
    isDetected ||= isClaudeRecord(record);
    if (!isDetected && ++others === 5) return undefined;

    recordedId ||= stringOf(record.sessionId);
    if (record.type === 'summary') messages.push(record.leafUuid);
    if (isMessage(record) && !record.isMeta) messages.push(record.uuid);
    if (isMessage(record) && !record.isMeta && recordedId) break;
  }

  if (!isDetected) return undefined;

  const links = agentId ? [agentKey] : [...messages, ...referredMessages(file.text)].map(messageKey);
  return [...new Set([sessionIdOf(file.path, recordedId), recordedId, ...links])].filter(Boolean);
}

function messageKey(id: unknown): string {
  return stringOf(id) && `claude-code message ${stringOf(id)}`;
}
