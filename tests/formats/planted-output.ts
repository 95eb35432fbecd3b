// Made-up logs in which a given word stands only in the results of tools. To cover a new format, add a row to `samples`.

import { emptySession } from '../../src/model/session.ts';
import { shellCall, specStory } from '../support/transcripts.ts';
import * as agents from './agents/logs.ts';
import * as log from './native-logs.ts';

const { assistant, call, chain, event, item, jsonl, output, response, result, rollout, sidechain, use, user } = log;

function claudeCode(word) {
  const patch = { structuredPatch: [{ lines: [` ${word}`, `-a ${word}`, `+b ${word}`] }], originalFile: word };
  const saved = `${log.sessionId}/tool-results/b1.txt`;

  const records = chain([
    user('Tidy the price list'),
    use('read', 'Read', { file_path: 'prices.csv' }),
    result('read', `     1→${word}`),
    use('edit', 'Edit', { file_path: 'prices.csv', old_string: 'a', new_string: 'b' }),
    result('edit', 'Updated', { details: patch }),
    use('write', 'Write', { file_path: 'prices.csv', content: 'b' }),
    result('write', 'Updated', { details: patch }),
    use('cat', 'Bash', { command: 'cat prices.csv' }),
    result(
      'cat',
      `<persisted-output>\nOutput too large (1MB). Full output saved to: /logs/${saved}\n</persisted-output>`,
    ),
    use('fail', 'Bash', { command: 'make' }),
    result('fail', `Exit code 2\n${word}`, { isError: true }),
    use('plan', 'ExitPlanMode', {}),
    result('plan', 'User has approved your plan.', { details: { plan: `# ${word}` } }),
    use('task', 'Agent', { prompt: 'Check the totals' }),
    result('task', word, { details: { agentId: 'x' } }),
    result('lost', word),
    user(`<task-notification><result>${word}</result></task-notification>`),
    user(`<teammate-message teammate_id="x">\n${word}\n</teammate-message>`),
    user(`The file held ${word}.`, { isCompactSummary: true }),
    assistant('All tidy.'),
  ]);

  return [
    jsonl(`${log.sessionId}.jsonl`, records),
    jsonl(`${log.sessionId}/subagents/agent-x.jsonl`, sidechain('x', [user('Check the totals'), assistant(word)])),
    { path: saved, text: word },
  ];
}

function codex(word) {
  const patch = '*** Begin Patch\n*** Update File: a\n@@\n-x\n+y\n*** Delete File: b\n*** End Patch';
  const changes = {
    a: { type: 'update', unified_diff: `@@ -1,2 +1,2 @@\n ${word}\n-x\n+y\n` },
    b: { type: 'delete', content: word },
  };
  const child = (id, subagent, ...records) =>
    jsonl(
      `rollout-${id}.jsonl`,
      rollout(records, { id, parent_thread_id: log.threadId, source: { subagent }, start: 5 }),
    );

  const records = rollout([
    event('user_message', { message: 'Tidy the price list' }),
    response('custom_tool_call', { call_id: 'patch', name: 'apply_patch', input: patch }),
    event('patch_apply_end', { call_id: 'patch', changes }),
    item('FileChange', { id: 'unasked', changes: { c: changes.b } }),
    call('bare', 'apply_patch', {}),
    output('bare', `Success. Updated the following files:\nM ${word}.js`),
    call('sed', 'exec_command', { cmd: "sed -n '1,1p' a" }),
    output('sed', word),
    response('custom_tool_call', { call_id: 'script', name: 'exec', input: 'await tools.exec_command({cmd:"ls"})' }),
    output('script', `Script completed\nWall time 1 seconds\nOutput:\n${word}`),
    item('McpToolCall', {
      id: 'mcp',
      server: 'shop',
      tool: 'list',
      result: { content: [{ type: 'text', text: word }] },
    }),
    call('spawn', 'spawn_agent', { message: 'Count' }),
    output('spawn', '{"agent_id":"helper"}'),
    response('agent_message', { content: [{ type: 'input_text', text: word }] }),
    { type: 'compacted', payload: { message: word } },
    event('agent_message', { message: 'All tidy.' }),
  ]);

  return [
    jsonl('rollout.jsonl', records),
    child('helper', {}, event('user_message', { message: 'Count' }), event('agent_message', { message: word })),
    child('reviewer', { other: 'guardian' }, event('user_message', { message: `tool result: ${word}` })),
  ];
}

function specStoryFile(word) {
  const tagged = (name, body) =>
    `<tool-use data-tool-type="write" data-tool-name="${name}"><details>\n<summary>Tool use: **${name}**</summary>\n${body}\n</details></tool-use>`;
  const fenced = (text) => `\`\`\`\n${text}\n\`\`\``;

  const turns = [
    [
      'Tidy the price list',
      shellCall('cat prices.csv', word),
      tagged('Edit', fenced(`The file /srv/${word}.js has been updated.`)),
      tagged(
        'exec',
        `Input:\n${fenced('tools.exec_command({cmd:"ls"})')}\n\n${fenced(`Script completed\nWall time 1 seconds\nOutput:\n${word}`)}`,
      ),
    ],
    [`[Terminal 1 notification: command completed with exit code 0.]\nTerminal output:\n${word}`, 'All tidy.'],
  ];
  return [{ path: 'story.md', text: specStory('story', turns) }];
}

/** As the first release stored an edit, with the diff from its result as the call's input. */
function storedVersion1(word) {
  const input = [{ type: 'diff', path: 'a', text: `@@ -1,2 +1,2 @@\n ${word}\n-x\n+y` }];
  const blocks = [
    { type: 'tool', name: 'Edit', kind: 'edit', subject: 'a', input, output: [] },
    { type: 'text', text: 'All tidy.' },
  ];
  const session = { ...emptySession('kept', 'claude-code'), turns: [{ number: 1, prompt: null, blocks }] };
  return [{ path: 'kept.json', text: JSON.stringify({ $format: 'threadpress-session', version: 1, ...session }) }];
}

/** The files of one session, by the name of their format. Each session has the reply "All tidy.". */
export const samples = {
  'claude-code': claudeCode,
  codex,
  specstory: specStoryFile,
  stored: storedVersion1,
  gemini: (word) => [
    jsonl('chats/session.jsonl', agents.gemini(word)),
    jsonl(agents.geminiSubagentPath, agents.geminiSubagent(word)),
  ],
  'copilot-cli': (word) => [jsonl('events.jsonl', agents.copilotCli(word))],
  'copilot-chat': (word) => [jsonl('chat.jsonl', agents.copilotChat(word))],
  opencode: (word) => [jsonl('sessions.jsonl', agents.openCode(word))],
  pi: (word) => [jsonl('session.jsonl', agents.pi(word))],
};

export const formatsWithoutResults = ['csm', 'cursor'];
