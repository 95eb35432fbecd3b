import type { ToolCall } from '../../model/session.ts';
import { wordSet } from '../../model/text.ts';
import { emptyThread, type ThreadEntry, type Thread, wordsOf } from '../native/thread.ts';
import { stringOf, uuidIn } from '../native/values.ts';
import { isCallLine, readCalls } from './calls.ts';
import { events } from './events.ts';
import { chooseMessages, messageEntries } from './messages.ts';
import type { RolloutRecord } from './rollout.ts';

// Messages, records read for a session's metadata, and those that only repeat others or keep Codex's own books.
const otherTypes = wordSet(`message reasoning user_message agent_message agent_reasoning agent_reasoning_raw_content
  UserMessage AgentMessage Reasoning session_meta turn_context token_count thread_name_updated task_started state
  world_state ghost_snapshot compaction context_compacted ContextCompaction thread_settings_applied item_started
  sub_agent_activity SubAgentActivity dynamic_tool_call_request inter_agent_communication_metadata exec_command_begin
  patch_apply_begin mcp_tool_call_begin web_search_begin agent_reasoning_section_break turn_diff token_usage_record
  security_risk_score retained_context realtime_item inter_agent_communication context_compaction HookPrompt
  FunctionCallOutput`);

export function isKnownLine(line: RolloutRecord): boolean {
  return otherTypes.has(line.type) || isCallLine(line) || events.has(`${line.side} ${line.type}`);
}

export interface CodexThread extends Thread {
  /** The call that started each subagent, by the id of its thread. */
  spawns: Map<string, ToolCall>;
}

export function readThread(lines: RolloutRecord[]): CodexThread {
  const messages = chooseMessages(lines);
  const calls = readCalls(lines);
  const thread: CodexThread = { ...emptyThread(), spawns: calls.byThreadId };
  let model = '';
  let goal = '';
  let task = { id: '', start: 0 };

  function entriesOf(line: RolloutRecord): ThreadEntry[] {
    const message = messages.get(line);
    const call = calls.byLine.get(line);
    if (message) return messageEntries(message, model);
    return call ? [call] : (events.get(`${line.side} ${line.type}`)?.(line.data) ?? []);
  }

  /** A fork's copy has new times, so an entry is known by its task's id, its position in the task and its words. */
  function keyOf(entry: ThreadEntry): string {
    return task.id && `${task.id} ${thread.entries.length - task.start} ${wordsOf(entry)}`;
  }

  for (const line of lines) {
    if (line.type === 'task_started')
      task = { id: uuidIn(stringOf(line.data.turn_id)) ?? '', start: thread.entries.length };
    if (line.type === 'turn_context') model = stringOf(line.data.model) || model;
    if (model) thread.models.add(model);

    for (const entry of entriesOf(line)) {
      // A goal is logged again with each change in its running totals.
      if (line.type === 'thread_goal_updated' && 'text' in entry) {
        if (entry.text === goal) continue;
        goal = entry.text;
      }

      thread.entries.push({ entry, at: line.at, key: keyOf(entry) });
    }
  }

  return thread;
}
