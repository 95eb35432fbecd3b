// Builders of made-up Claude Code and Codex logs.

export const sessionId = '5b1f0c52-7a0e-4c1d-9f43-2e8d6a1b7c01';
export const threadId = '019c0000-1000-7000-8000-000000000001';
export const pixel = 'R0lGODlhAQABAAAAACw=';

export function timeAt(second) {
  return new Date(Date.UTC(2026, 2, 4, 9, 0, second)).toISOString();
}

export function jsonl(path, records) {
  return { path, text: records.map((record) => `${JSON.stringify(record)}\n`).join('') };
}

export const blocksOf = (session) => session.turns.flatMap((turn) => turn.blocks);
export const promptsOf = (session) => session.turns.map((turn) => turn.prompt?.text);

export const user = (content, more = {}) => ({ type: 'user', message: { role: 'user', content }, ...more });

export function assistant(block, message = {}) {
  const content = [typeof block === 'string' ? { type: 'text', text: block } : block];
  return { type: 'assistant', message: { role: 'assistant', model: 'claude-opus-4-7', content, ...message } };
}

export const use = (id, name, input) => assistant({ type: 'tool_use', id, name, input });

export function result(id, content, { isError, details } = {}) {
  return user([{ type: 'tool_result', tool_use_id: id, content, is_error: isError }], { toolUseResult: details });
}

/** Links records as Claude Code does, with the uuids `u0`, `u1` and so on. */
export function chain(records, { prefix = 'u', start = 0, ...common } = {}) {
  return records.map((record, index) => ({
    parentUuid: index === 0 ? null : `${prefix}${index - 1}`,
    uuid: `${prefix}${index}`,
    sessionId,
    timestamp: timeAt(start + index),
    cwd: '/work/bakery',
    gitBranch: 'main',
    isSidechain: false,
    ...common,
    ...record,
  }));
}

export const sidechain = (agentId, records, more = {}) =>
  chain(records, { prefix: `${agentId}-`, isSidechain: true, agentId, start: 1, ...more });

export const event = (type, more = {}) => ({ type: 'event_msg', payload: { type, ...more } });
export const item = (type, more = {}) => event('item_completed', { item: { type, ...more } });
export const response = (type, more = {}) => ({ type: 'response_item', payload: { type, ...more } });
export const said = (role, text) => response('message', { role, content: [{ type: 'input_text', text }] });
export const call = (id, name, input) =>
  response('function_call', { call_id: id, name, arguments: JSON.stringify(input) });
export const output = (id, text) => response('function_call_output', { call_id: id, output: text });

export function tokens(total, last) {
  const usage = (count) => ({ input_tokens: count * 10, cached_input_tokens: count * 4, output_tokens: count });
  return event('token_count', { info: { total_token_usage: usage(total), last_token_usage: usage(last) } });
}

export function rollout(records, { start = 0, ...meta } = {}) {
  const payload = { id: threadId, timestamp: timeAt(start), cwd: '/work/bakery', ...meta };
  return [{ type: 'session_meta', payload }, ...records].map((record, index) => ({
    timestamp: timeAt(start + index),
    ...record,
  }));
}

const patch = '*** Begin Patch\n*** Update File: oven.py\n@@ def heat():\n-  t = 180\n+  t = 220\n*** End Patch\n';
const picture = { type: 'image', source: { type: 'base64', media_type: 'image/gif', data: pixel } };

/** A little of everything. */
export const claudeRecords = chain([
  user([{ type: 'text', text: 'Why is the crust pale?' }, picture]),
  assistant(
    { type: 'thinking', thinking: 'Perhaps the heat.' },
    { id: 'm1', usage: { input_tokens: 4, output_tokens: 9 } },
  ),
  use('t1', 'Read', { file_path: '/work/bakery/oven.py' }),
  result('t1', '     1→t = 180'),
  use('t2', 'Edit', { file_path: '/work/bakery/oven.py', old_string: '180', new_string: '220' }),
  result('t2', 'Updated', {
    details: {
      structuredPatch: [{ oldStart: 1, oldLines: 1, newStart: 1, newLines: 1, lines: ['-t = 180', '+t = 220'] }],
    },
  }),
  use('t3', 'Agent', { description: 'Check', prompt: 'Check the café’s timer', subagent_type: 'Explore' }),
  user('Check the café’s timer', { isSidechain: true, parentUuid: null }),
  { ...assistant('It is fine.'), isSidechain: true },
  result('t3', [{ type: 'text', text: 'It is fine.' }]),
  user('<command-name>/compact</command-name>'),
  { type: 'system', subtype: 'compact_boundary' },
  user('We raised the heat.', { isCompactSummary: true }),
  user('Now test it'),
  use('t4', 'TodoWrite', { todos: [{ content: 'Test', status: 'in_progress' }] }),
  use('t5', 'Bash', { command: 'make test', description: 'Run the tests' }),
  result('t5', 'Exit code 2\nburnt', { isError: true }),
  { type: 'attachment', attachment: { type: 'queued_command', prompt: 'Try 200' } },
  { type: 'system', subtype: 'api_error', error: { status: 529 } },
  assistant('Done.'),
  { type: 'ai-title', aiTitle: 'Pale crust' },
  { type: 'pr-link', prUrl: 'https://example.com/bakery/pull/7' },
]);

export const codexRecords = rollout(
  [
    event('task_started', { turn_id: 'a' }),
    { type: 'turn_context', payload: { model: 'gpt-5.4', user_instructions: 'INJECTED' } },
    said('developer', 'INJECTED'),
    said('user', 'INJECTED in a form that no list knows'),
    said('user', 'Why is the café’s crust pale?'),
    event('user_message', { message: 'Why is the café’s crust pale?', images: [`data:image/gif;base64,${pixel}`] }),
    event('agent_reasoning', { text: 'Perhaps the heat.' }),
    response('reasoning', {
      summary: [{ type: 'summary_text', text: 'Perhaps the heat.' }],
      encrypted_content: 'INJECTED',
    }),
    response('custom_tool_call', { call_id: 'c1', name: 'apply_patch', input: patch }),
    event('patch_apply_end', {
      call_id: 'c1',
      success: true,
      changes: { '/work/bakery/oven.py': { type: 'update', unified_diff: '@@ -2 +2 @@\n-  t = 180\n+  t = 220\n' } },
    }),
    response('custom_tool_call_output', { call_id: 'c1', output: '{"output":"Success.","metadata":{"exit_code":0}}' }),
    event('agent_message', { message: 'Raised it.' }),
    said('assistant', 'Raised it.'),
    tokens(5, 5),
    tokens(5, 5),
    event('task_complete', { last_agent_message: 'Raised it.' }),
    { type: 'compacted', payload: { message: '', replacement_history: [said('user', 'INJECTED').payload] } },
    event('task_started', { turn_id: 'b' }),
    item('UserMessage', { content: [{ type: 'text', text: 'Now test it' }] }),
    call('c2', 'shell', { command: ['bash', '-lc', 'make test'] }),
    item('CommandExecution', {
      id: 'c2',
      command: ['bash', '-lc', 'make test'],
      exit_code: 2,
      aggregated_output: 'burnt\n',
    }),
    output('c2', 'Exit code: 2\nWall time: 1 seconds\nOutput:\nburnt\n'),
    item('McpToolCall', {
      id: 'c3',
      server: 'shop',
      tool: 'order',
      arguments: { flour: 2 },
      result: { content: [{ type: 'text', text: 'Ordered' }] },
    }),
    item('AgentMessage', { content: [{ type: 'Text', text: 'Too hot.' }] }),
    said('assistant', 'Too hot.'),
    tokens(8, 3),
    event('thread_name_updated', { thread_name: 'Pale crust' }),
  ],
  {
    base_instructions: { text: 'INJECTED' },
    git: { branch: 'crust', repository_url: 'https://example.com/bakery.git' },
  },
);
