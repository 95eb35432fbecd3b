import type { Block, Prompt, ToolCall } from '../../model/session.ts';
import { wordSet } from '../../model/word-set.ts';
import { tallyUnknown } from '../native/tally.ts';
import type { Thread } from '../native/thread.ts';
import { stringOf } from '../native/values.ts';
import { isCallLine, readCalls } from './calls.ts';
import { events } from './events.ts';
import { chooseMessages, messagePieces } from './messages.ts';
import type { Line } from './rollout.ts';

// Messages, records read for a session's metadata, and those that only repeat others or keep Codex's own books.
const otherTypes = wordSet(`message reasoning user_message agent_message agent_reasoning agent_reasoning_raw_content
  UserMessage AgentMessage Reasoning session_meta turn_context token_count thread_name_updated task_started state
  world_state ghost_snapshot compaction context_compacted ContextCompaction thread_settings_applied item_started
  sub_agent_activity SubAgentActivity dynamic_tool_call_request inter_agent_communication_metadata exec_command_begin
  patch_apply_begin mcp_tool_call_begin web_search_begin agent_reasoning_section_break turn_diff`);

export function tallyUnknownLines(lines: Line[], tally: Map<string, number>): void {
  for (const line of lines) {
    const isKnown = otherTypes.has(line.type) || isCallLine(line) || events.has(`${line.side} ${line.type}`);
    if (!isKnown) tallyUnknown(tally, line.type);
  }
}

export interface CodexThread extends Thread {
  /** The call that started each subagent, by the id of its thread. */
  spawns: Map<string, ToolCall>;
}

export function readThread(lines: Line[]): CodexThread {
  const messages = chooseMessages(lines);
  const calls = readCalls(lines);
  const thread: CodexThread = { entries: [], models: new Set(), spawns: calls.byThreadId };
  let model = '';
  let goal = '';

  function piecesOf(line: Line): (Prompt | Block)[] {
    const message = messages.get(line);
    const call = calls.byLine.get(line);
    if (message) return messagePieces(message, model);
    return call ? [call] : (events.get(`${line.side} ${line.type}`)?.(line.data) ?? []);
  }

  for (const line of lines) {
    if (line.type === 'turn_context') model = stringOf(line.data.model) || model;
    if (model) thread.models.add(model);

    for (const piece of piecesOf(line)) {
      // A goal is logged again with each change in its running totals.
      if (line.type === 'thread_goal_updated' && 'text' in piece) {
        if (piece.text === goal) continue;
        goal = piece.text;
      }

      thread.entries.push({ piece, at: line.at });
    }
  }

  return thread;
}
