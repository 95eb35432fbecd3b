import { wordSet } from '../../model/text.ts';
import type { Problem, SourceFile } from '../format.ts';
import { isObject, type JsonObject, jsonLines, openingRecords } from '../json-lines.ts';
import { fileNameOf, firstString, integerOf, objectOf, stringOf, timeOf, uuidIn } from '../native/values.ts';

/** One record, whichever envelope it came in. */
export interface RolloutRecord {
  /** `shown` is what the interface showed, `model` what the model saw or made, and `log` is about the thread. */
  side: 'shown' | 'model' | 'log';
  /** Such as `user_message`, `UserMessage`, `function_call` or `turn_context`. */
  type: string;
  data: JsonObject;
  at: string | null;
  /** From the old format, which has no events. */
  isBare?: boolean;
  /** Copied from the thread that this one was forked from. */
  isInherited?: boolean;
}

export interface Rollout {
  id: string;
  meta: JsonObject;
  paths: string[];
  lines: RolloutRecord[];
}

const envelopes = wordSet('session_meta turn_context response_item event_msg compacted');
const bareItems = wordSet('message reasoning function_call local_shell_call');

function isOldHeader(record: JsonObject): boolean {
  return !('type' in record) && typeof record.id === 'string' && 'timestamp' in record;
}

/** Empty where the file has lost its header, and undefined where it is no rollout. */
function metaOf(text: string): JsonObject | undefined {
  let header: JsonObject | undefined;
  let meta: JsonObject | undefined;

  for (const record of openingRecords(text, 5)) {
    const type = stringOf(record.type);
    if (type === 'session_meta' && isObject(record.payload)) return record.payload;
    if (envelopes.has(type) && isObject(record.payload)) meta = header ?? {};

    if (header && (record.record_type === 'state' || bareItems.has(type))) return header;
    if (isOldHeader(record)) header ??= record;
  }

  return meta ?? (header && 'instructions' in header ? header : undefined);
}

function threadIdOf(meta: JsonObject, path: string): string {
  const name = fileNameOf(path);
  return firstString(meta.id, uuidIn(name), name.split('.')[0], 'rollout');
}

/** The thread that a subagent works for. A fork is a session in its own right, and has none. */
export function parentIdOf(meta: JsonObject): string {
  const { subagent } = objectOf(meta.source);
  const spawn = objectOf(objectOf(subagent).thread_spawn);
  return firstString(meta.parent_thread_id, spawn.parent_thread_id, subagent && meta.forked_from_id);
}

/** The thread at the top of a subagent's parents, where that is not its own parent. */
export function rootIdOf(meta: JsonObject): string {
  const parentId = parentIdOf(meta);
  return parentId && meta.session_id !== parentId && meta.session_id !== meta.id ? stringOf(meta.session_id) : '';
}

/** The thread that a fork was made from. */
export function originIdOf(meta: JsonObject): string {
  const origin = firstString(meta.forked_from_id, objectOf(meta.history_base).thread_id);
  return parentIdOf(meta) || origin === meta.id ? '' : origin;
}

/** Codex runs threads of its own, to review a request for approval or to write memories. Both quote tool results. */
export function isHousekeeping({ source, thread_source }: JsonObject): boolean {
  const { subagent, internal } = objectOf(source);
  const purposes = [subagent, objectOf(subagent).other, thread_source].map(stringOf);
  return Boolean(internal) || purposes.some((purpose) => /^(?:guardian|memory_consolidation)/.test(purpose));
}

export function detect({ path, text }: SourceFile): string[] | undefined {
  const meta = metaOf(text);
  return meta && [threadIdOf(meta, path), parentIdOf(meta), originIdOf(meta)].filter(Boolean);
}

function lineOf(record: JsonObject): RolloutRecord {
  const at = timeOf(record.timestamp);
  const type = stringOf(record.type);
  const data = record.payload;

  if (isOldHeader(record)) return { side: 'log', type: 'session_meta', data: record, at };
  if ('record_type' in record) return { side: 'log', type: stringOf(record.record_type), data: record, at };
  if (!isObject(data)) return { side: 'model', type, data: record, at, isBare: true };
  if (type === 'response_item') return { side: 'model', type: stringOf(data.type), data, at };
  if (type !== 'event_msg') return { side: 'log', type, data, at };

  const shown = data.type === 'item_completed' ? objectOf(data.item) : data;
  return { side: 'shown', type: stringOf(shown.type), data: shown, at };
}

/** How many of a file's opening records are a copy of its parent's. */
function inheritedCount(meta: JsonObject, records: JsonObject[], lines: RolloutRecord[]): number {
  const ordinal = integerOf(meta.subagent_history_start_ordinal);
  if (ordinal !== undefined)
    return records.findLastIndex((record, index) => (integerOf(record.ordinal) ?? index) < ordinal) + 1;
  if (!meta.forked_from_id || meta.history_base) return 0;

  // Version 7 UUIDs sort by time, so a thread's own turns are those whose ids follow its own.
  const id = stringOf(meta.id);
  const isTimeOrdered = (uuid: string) => /^[\da-f]{8}-[\da-f]{4}-7/.test(uuid);
  const turnIds = lines.map(({ type, data }) => (type === 'task_started' ? stringOf(data.turn_id) : ''));
  const own = turnIds.findIndex((turnId) => isTimeOrdered(turnId) && turnId.slice(0, 13) >= id.slice(0, 13));
  if (isTimeOrdered(id) && own !== -1) return own;

  // Otherwise the copy is what was written at once, sooner than any model answers.
  const deadline = Date.parse(lines[0]?.at ?? '') + 200;
  return lines.findLastIndex(({ type, at }) => type === 'token_count' && Date.parse(at ?? '') <= deadline) + 1;
}

export function readRollout(file: SourceFile, problems: Problem[]): Rollout {
  const meta = metaOf(file.text) ?? {};
  const records = Array.from(jsonLines(file, problems), ({ record }) => record);
  const lines = records.map(lineOf);

  for (const line of lines.slice(0, inheritedCount(meta, records, lines))) line.isInherited = true;
  return { id: threadIdOf(meta, file.path), meta, paths: [file.path], lines };
}
