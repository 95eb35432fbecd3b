import type { ToolCall } from '../../model/session.ts';
import { isObject, type JsonObject } from '../json-lines.ts';
import { notice, type Thread } from '../native/thread.ts';
import { toolCall } from '../native/tool-call.ts';
import { firstString, objectOf, stringOf, timeOf } from '../native/values.ts';
import { assistantPieces, attachmentPieces, type Piece, systemPieces, userPieces } from './messages.ts';
import { addResult } from './results.ts';

/** The ways to find a call, across all the threads of a session. */
export interface Calls {
  byId: Map<string, ToolCall>;
  byAgentId: Map<string, ToolCall>;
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

function callPieces(block: JsonObject, calls: Calls): Piece[] {
  const input = isObject(block.input) ? block.input : { input: block.input };
  const call = toolCall(firstString(block.name, 'Tool'), input);
  calls.byId.set(stringOf(block.id), call);
  return [call];
}

/** A result completes its call. Only where the call is missing is it a block of its own. */
function resultPieces(block: JsonObject, details: JsonObject, calls: Calls): Piece[] {
  const known = calls.byId.get(stringOf(block.tool_use_id));
  const call = known ?? toolCall('Tool result', {});
  addResult(call, block, details);

  const agentId = stringOf(details.agentId);
  if (agentId && !calls.byAgentId.has(agentId)) calls.byAgentId.set(agentId, call);
  return known ? [] : [call];
}

function modelOf(record: JsonObject): string {
  const model = stringOf(objectOf(record.message).model);
  return model === '<synthetic>' ? '' : model;
}

function piecesOf(record: JsonObject, calls: Calls): Piece[] {
  if (record.type === 'system') return systemPieces(record);
  if (record.type === 'attachment') return attachmentPieces(objectOf(record.attachment));

  const blocks = blocksOf(record);

  if (record.type === 'user') {
    const results = blocks.filter(isResult);
    const details = results.length === 1 ? objectOf(record.toolUseResult) : {};
    const said = blocks.filter((block) => !isResult(block));
    return [...results.flatMap((block) => resultPieces(block, details, calls)), ...userPieces(said, record)];
  }

  if (record.type !== 'assistant') return [];

  return blocks.flatMap((block) => {
    if (isCall(block)) return callPieces(block, calls);
    return isResult(block) ? resultPieces(block, {}, calls) : assistantPieces(block, record, modelOf(record));
  });
}

/** Reads records in file order, which keeps the branches that a rewind left behind. */
export function readThread(records: JsonObject[], calls: Calls): Thread {
  const thread: Thread = { entries: [], models: new Set() };
  const turnsByParent = new Map<unknown, number>();
  let turns = 0;
  let isChained = false;

  for (const record of records) {
    const at = timeOf(record.timestamp);
    const parent = record.parentUuid;
    if (modelOf(record)) thread.models.add(modelOf(record));

    for (const piece of piecesOf(record, calls)) {
      const isPrompt = !('type' in piece);
      if (isPrompt || turns === 0) turns++;

      // A second typed prompt under one parent replaces the first.
      if (isPrompt && piece.kind === 'text' && record.type === 'user') {
        const replaced = turnsByParent.get(parent);
        const isRewind = replaced !== undefined && parent !== undefined && isChained;
        if (isRewind) thread.entries.push({ piece: notice('rewind', `Went back to before turn ${replaced}`), at });
        turnsByParent.set(parent, turns);
      }

      // A compaction is written as a boundary and then its summary.
      const last = thread.entries.at(-1)?.piece;
      if (isCompaction(piece) && last && isCompaction(last) && !last.text) thread.entries.pop();
      thread.entries.push({ piece, at });
    }

    isChained ||= typeof parent === 'string';
  }

  return thread;
}

function isCompaction(piece: Piece): piece is Piece & { kind: 'compaction'; text: string } {
  return 'kind' in piece && piece.kind === 'compaction';
}
