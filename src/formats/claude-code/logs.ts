import type { Problem, SourceFile } from '../format.ts';
import { type JsonObject, jsonLines } from '../json-lines.ts';
import { jsonOf, objectOf, stringOf } from '../native/values.ts';
import { agentIdOf, sessionIdOf } from './files.ts';

export interface Log {
  path: string;
  sessionId: string;
  /** Empty for a main conversation. */
  agentId: string;
  records: JsonObject[];
}

export function firstValue(records: JsonObject[], key: string): string {
  return stringOf(records.find((record) => stringOf(record[key]))?.[key]);
}

export function readLog(file: SourceFile, problems: Problem[]): Log {
  const agentId = agentIdOf(file.path);
  const records = Array.from(jsonLines(file, problems), ({ record }) => record);

  for (const record of records) if (agentId && record.isSidechain === true) record.agentId ??= agentId;
  return { path: file.path, sessionId: sessionIdOf(file.path, firstValue(records, 'sessionId')), agentId, records };
}

/** Each session's logs: the main conversation's, most complete first, and then its subagents'. */
export function groupBySession(logs: Log[]): Map<string, Log[]> {
  const mains = logs
    .filter(({ agentId }) => !agentId)
    .sort((first, second) => second.records.length - first.records.length);

  // A subagent names its parent as the records do, which after a resume may not be as the file does.
  const owners = new Map([
    ...mains.map(({ records, sessionId }) => [firstValue(records, 'sessionId'), sessionId] as const),
    ...mains.map(({ sessionId }) => [sessionId, sessionId] as const),
  ]);

  const ordered = [...mains, ...logs.filter(({ agentId }) => agentId)];
  return Map.groupBy(ordered, ({ sessionId }) => owners.get(sessionId) ?? sessionId);
}

/** Without the records that a resume or a second copy of the file repeats. */
export function distinctRecords(logs: Log[]): JsonObject[] {
  const firsts = new Map<string, JsonObject>();
  const seen = new Set<string>();
  const identity = ({ uuid, type, message, content, attachment }: JsonObject) =>
    jsonOf([uuid, type, objectOf(message).content, content, attachment]);

  // Content is compared only once a uuid comes again, which keeps the usual case cheap.
  return logs
    .flatMap(({ records }) => records)
    .filter((record) => {
      const uuid = stringOf(record.uuid);
      const first = firsts.get(uuid);
      if (uuid) firsts.set(uuid, first ? {} : record);
      if (!first) return true;

      seen.add(identity(first));
      return seen.size < seen.add(identity(record)).size;
    });
}
