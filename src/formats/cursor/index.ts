import { hash } from 'node:crypto';
import { findNamedFolder } from '../folders.ts';
import type { Format, SourceFile } from '../format.ts';
import { isObject, type JsonObject } from '../json-lines.ts';
import { agentCall } from '../native/arguments.ts';
import { type AgentLog, emptyLog, logFormat, type ParsedFile } from '../native/log-format.ts';
import { textOf } from '../native/parts.ts';
import { addEntries, type ThreadEntry, notice, prompts, replies, thoughts } from '../native/thread.ts';
import { fileNameOf, firstString, jsonOf, objectOf, objectsOf, stringOf, timeOf, uuidIn } from '../native/values.ts';

function isRecord({ role, message, type, status }: JsonObject): boolean {
  if (type !== undefined) return type === 'turn_ended' && typeof status === 'string';
  return (role === 'user' || role === 'assistant') && isObject(message) && 'content' in message;
}

/** Only a file's name holds its id. A renamed file is told from others of its name by its first record. */
function idOf(path: string, first: JsonObject | undefined): string {
  const name = fileNameOf(path);
  return uuidIn(name) ?? hash('sha256', name + jsonOf(first)).slice(0, 16);
}

const parentIdOf = (path: string) => uuidIn(/\/([^/]{36})\/subagents\/[^/]+$/.exec(path)?.[1] ?? '');

/** Cursor names a project's folder after the project's path, with dashes. That path is sought among the calls. */
function workingFolderOf({ path, text, workingFolder }: SourceFile): string | undefined {
  const name =
    /\/([^/]+)\/agent-transcripts\//.exec(path)?.[1] ?? /\.cursor[/\\]+projects[/\\]+([\w-]+)/.exec(text)?.[1];
  const letters = (folder: string) => folder.toLowerCase().replace(/[^a-z\d]/g, '');
  const wanted = letters(name ?? '');
  return (wanted && findNamedFolder(text, (folder) => letters(folder) === wanted)) || workingFolder;
}

/** The person's words have an element of their own. All around it is the editor's, as is a message of other elements. */
function userEntries(text: string): ThreadEntry[] {
  const start = text.search(/(?<=^|>\s?)<user_query>/m);
  const end = text.lastIndexOf('</user_query>');
  if (start !== -1 && end > start) return prompts(text.slice(start + '<user_query>'.length, end));
  return /^<(?:timestamp|[a-z]+_\w+)[ >]/.test(text) && text.endsWith('>') ? [] : prompts(text);
}

function blockEntries(log: AgentLog, block: JsonObject): ThreadEntry[] {
  // The mark stands where Cursor took the model's thinking out.
  if (block.type === 'text') return replies(stringOf(block.text).replace(/(?:^|\n)\[REDACTED\]$/, ''));
  if (block.type === 'thinking') return thoughts(firstString(block.thinking, block.text));
  if (block.type === 'tool_use') return [agentCall(firstString(block.name, 'tool'), block.input)];

  log.unknownTypes.push(block.type);
  return [];
}

function endingEntries({ status, error }: JsonObject): ThreadEntry[] {
  if (status === 'aborted' || /^User aborted/.test(stringOf(error))) return [notice('interruption', 'Request aborted')];
  return status === 'error' ? [notice('error', stringOf(error))] : [];
}

function readLog(file: ParsedFile): AgentLog {
  const { path, records } = file;
  const log = { ...emptyLog(idOf(path, records[0]), path), parentId: parentIdOf(path) };
  log.details.cwd = workingFolderOf(file);

  for (const record of records) {
    const { content } = objectOf(record.message);

    if (record.role === 'user') {
      const text = textOf(content);
      const time = /^<timestamp>([^<(]{1,80})\((UTC[^)]{0,7})\)<\/timestamp>/m.exec(text)?.slice(1).join('');
      addEntries(log, userEntries(text), timeOf(time));
    } else if (record.role === 'assistant') {
      const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : objectsOf(content);
      for (const block of blocks) addEntries(log, blockEntries(log, block), null);
    } else if (record.type === 'turn_ended') {
      addEntries(log, endingEntries(record), null);
    } else {
      log.unknownTypes.push(record.type ?? record.role);
    }
  }

  return log;
}

/** The transcripts of Cursor's editor and CLI, from `~/.cursor/projects`. They hold no results of tools. */
export const cursor: Format = logFormat({
  name: 'cursor',
  provider: 'Cursor',
  detect: (first, { path }) => (isRecord(first) ? [idOf(path, first), parentIdOf(path)] : undefined),
  read: (files) => files.map(readLog),
});
