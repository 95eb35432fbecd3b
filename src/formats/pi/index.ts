import type { Format } from '../format.ts';
import type { JsonObject } from '../json-lines.ts';
import { type AgentLog, emptyLog, logFormat, type ParsedFile } from '../native/log-format.ts';
import { addEntries, notice } from '../native/thread.ts';
import { fileNameOf, firstString, objectOf, stringOf, timeOf, uuidIn } from '../native/values.ts';
import { addMessage, addUsage, type Destination } from './messages.ts';

const unshownTypes = new Set<unknown>(['session', 'model_change', 'thinking_level_change', 'label', 'custom', 'usage']);

const isHeader = ({ type, id, cwd }: JsonObject) =>
  type === 'session' && stringOf(id) !== '' && typeof cwd === 'string';

/** A fork names the file that it was copied from, and each file is named for its session. */
function originIdOf({ parentSession, branchedFrom }: JsonObject): string | undefined {
  return uuidIn(fileNameOf(firstString(parentSession, branchedFrom)));
}

function addRecord(to: Destination, record: JsonObject, at: string | null): void {
  const { log } = to;
  const { type } = record;
  addUsage(log, record, at);

  if (type === 'message') addMessage(to, objectOf(record.message), at);
  else if (type === 'custom_message') addMessage(to, { ...record, role: 'custom' }, at);
  else if (type === 'session_info') log.details.title = stringOf(record.name);
  else if (type === 'compaction' || type === 'branch_summary') {
    addEntries(log, [notice('compaction', stringOf(record.summary))], at);
  } else if (!unshownTypes.has(type)) log.unknownTypes.push(type);
}

function readLog({ path, records }: ParsedFile): AgentLog {
  const header = records.find(isHeader) ?? {};
  const log = { ...emptyLog(stringOf(header.id), path), originId: originIdOf(header) };
  const to: Destination = { log, thread: log, calls: new Map() };
  const seen = new Set<unknown>([null]);
  let previous: unknown = null;

  log.details.cwd = stringOf(header.cwd);

  // Records form a tree. One that follows an earlier record than the last starts a branch, and all branches are shown.
  for (const record of records.filter(({ type }) => type !== 'session')) {
    const at = timeOf(record.timestamp);
    if (record.parentId !== previous && seen.has(record.parentId)) addEntries(log, [notice('rewind', '')], at);
    if (record.id) seen.add((previous = record.id));
    addRecord(to, record, at);
  }

  return log;
}

const startOf = ({ records }: ParsedFile) => Date.parse(stringOf(records[0]?.timestamp)) || 0;

/** Pi's sessions, from `~/.pi/agent/sessions`. */
export const pi: Format = logFormat({
  name: 'pi',
  provider: 'Pi',
  detect: (first) => (isHeader(first) ? [stringOf(first.id), originIdOf(first)] : undefined),
  hasForks: true,
  read: (files) => files.toSorted((one, other) => startOf(one) - startOf(other)).map(readLog),
});
