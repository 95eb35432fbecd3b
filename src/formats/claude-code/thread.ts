import { isObject, type JsonObject } from '../json-lines.ts';
import { emptyThread, type ThreadEntry, isPrompt, notice, type Thread, wordsOf } from '../native/thread.ts';
import { toolCall } from '../native/tool-call.ts';
import { arrayOf, firstString, objectOf, stringOf, timeOf } from '../native/values.ts';
import { assistantEntries, attachmentEntries, systemEntries, userEntries } from './messages.ts';
import { addResult, type MadeCall, type SavedOutputs } from './results.ts';
import { readRequests } from './usage.ts';

/** What all the threads of a session share. */
export interface SessionContext {
  /** The latest call with each id. A log that repeats its history has several. */
  callsById: Map<string, MadeCall>;
  /** The first call that each id names, be it the call's own, a subagent's or a workflow's. */
  startersById: Map<string, MadeCall['call']>;
  savedOutputs: SavedOutputs;
  countedResponses: Set<unknown>;
}

function blocksOf(record: JsonObject): JsonObject[] {
  const { content } = objectOf(record.message);
  return (Array.isArray(content) ? content : [content]).flatMap((block: unknown) => {
    if (typeof block === 'string') return [{ type: 'text', text: block }];
    return isObject(block) ? [block] : [];
  });
}

// Tools that run on the API's side have types such as `server_tool_use` and `web_search_tool_result`.
const isCall = (block: JsonObject) => stringOf(block.type).endsWith('tool_use');
const isResult = (block: JsonObject) => stringOf(block.type).endsWith('tool_result');

function noteStarter({ startersById }: SessionContext, id: unknown, { call }: MadeCall): void {
  if (stringOf(id) && !startersById.has(stringOf(id))) startersById.set(stringOf(id), call);
}

function callEntries(block: JsonObject, context: SessionContext): ThreadEntry[] {
  const input = isObject(block.input) ? block.input : { input: block.input };
  const made = { call: toolCall(firstString(block.name, 'Tool'), input), input };

  context.callsById.set(stringOf(block.id), made);
  noteStarter(context, block.id, made);
  return [made.call];
}

/** A result completes its call. Only where the call is missing is it a block of its own. */
function resultEntries(block: JsonObject, details: JsonObject, context: SessionContext): ThreadEntry[] {
  const known = context.callsById.get(stringOf(block.tool_use_id));
  const made = known ?? { call: toolCall('Tool result', {}), input: {} };
  addResult(made, block, details, context.savedOutputs);

  const [told] = made.call.name === 'Workflow' ? made.call.output : [];
  const runId = firstString(details.runId, told?.type === 'plain' && /\bwf_[\w-]+/.exec(told.text)?.[0]);
  for (const id of [details.agentId, runId]) noteStarter(context, id, made);
  return known ? [] : [made.call];
}

function modelOf(record: JsonObject): string {
  const model = stringOf(objectOf(record.message).model);
  return model === '<synthetic>' ? '' : model;
}

function entriesOf(record: JsonObject, context: SessionContext): ThreadEntry[] {
  if (record.type === 'system') return systemEntries(record);
  if (record.type === 'attachment') return attachmentEntries(objectOf(record.attachment));

  const blocks = blocksOf(record);

  if (record.type === 'user') {
    const results = blocks.filter(isResult);
    const details = results.length === 1 ? objectOf(record.toolUseResult) : {};
    const said = blocks.filter((block) => !isResult(block));
    return [...results.flatMap((block) => resultEntries(block, details, context)), ...userEntries(said, record)];
  }

  if (record.type !== 'assistant') return [];

  return blocks.flatMap((block) => {
    if (isCall(block)) return callEntries(block, context);
    return isResult(block) ? resultEntries(block, {}, context) : assistantEntries(block, record, modelOf(record));
  });
}

/** A copy of a record may have a new `uuid`, but keeps its time and the ids of its message and calls. */
function identityOf({ timestamp, message }: JsonObject): string {
  const { id, content } = objectOf(message);
  const first = objectOf(arrayOf(content)[0]);
  return [timestamp, id, first.id, first.tool_use_id].map(stringOf).join(' ');
}

function isCompaction(entry: ThreadEntry | undefined): entry is ThreadEntry & { kind: 'compaction'; text: string } {
  return entry !== undefined && 'kind' in entry && entry.kind === 'compaction';
}

/** Reads records in file order, which keeps the branches that a rewind left behind. */
export function readThread(records: JsonObject[], context: SessionContext): Thread {
  const thread: Thread = { ...emptyThread(), requests: readRequests(records, context.countedResponses) };
  const turnsByParent = new Map<unknown, number>();
  let turns = 0;
  let isChained = false;

  for (const record of records) {
    const at = timeOf(record.timestamp);
    const parent = record.parentUuid;
    if (modelOf(record)) thread.models.add(modelOf(record));

    for (const [position, entry] of entriesOf(record, context).entries()) {
      const key = at ? `${identityOf(record)} ${position} ${wordsOf(entry)}` : '';
      if (isPrompt(entry) || turns === 0) turns++;

      // A second typed prompt under one parent replaces the first.
      if (isPrompt(entry) && entry.kind === 'text' && record.type === 'user') {
        const replaced = turnsByParent.get(parent);
        const isRewind = replaced !== undefined && parent !== undefined && isChained;
        if (isRewind) thread.entries.push({ entry: notice('rewind', `Went back to before turn ${replaced}`), at });
        turnsByParent.set(parent, turns);
      }

      // A compaction is written as a boundary and then its summary.
      const last = thread.entries.at(-1)?.entry;
      if (isCompaction(entry) && isCompaction(last) && !last.text) thread.entries.pop();
      thread.entries.push({ entry, at, key });
    }

    isChained ||= typeof parent === 'string';
  }

  return thread;
}
