// Made-up logs with a little of everything. `word` stands only in the results of tools, `INJECTED` only in what must
// stay out, and `rye` is the argument of a tool that no reader knows.

import { hash } from 'node:crypto';
import { pixel, timeAt } from '../native-logs.ts';

export const idOf = (number) => `7c2e1d40-3b5a-4f6e-8a90-${String(number).padStart(12, '0')}`;
export const epochAt = (second) => Date.parse(timeAt(second));
export const cwd = '/work/corner-bakery';
export const file = `${cwd}/oven.py`;

const prompt = 'Why is the café’s crust pale?';
const questions = [{ question: 'Which flour?', header: 'Flour', options: [{ label: 'Spelt' }, { label: 'Wheat' }] }];
const diffWith = (word) => `--- a\n+++ b\n@@ -1,2 +1,2 @@\n ${word}\n-t = 180\n+t = 220\n`;
const timed = (records) => records.map((record, index) => ({ timestamp: timeAt(index), ...record }));

export function geminiCall(name, args, output, more = {}) {
  return { id: name, name, args, status: 'success', result: [{ functionResponse: { response: { output } } }], ...more };
}

export function geminiLog(messages, header = {}) {
  return [
    { sessionId: idOf(1), projectHash: hash('sha256', cwd), startTime: timeAt(0), ...header },
    ...timed(messages),
  ];
}

export function gemini(word = 'heat') {
  const tokens = { input: 100, cached: 40, output: 7, thoughts: 3, tool: 0 };
  const thoughts = [{ subject: 'Heat', description: 'Perhaps too low.' }];
  const step = { id: 'g1', type: 'gemini', content: '', model: 'gemini-3-pro', tokens, thoughts };
  const pasted = [{ text: '\n--- Content from referenced files ---' }, { text: 'INJECTED' }];

  const toolCalls = [
    geminiCall('read_file', { file_path: file }, `${word}\n\n--- Newly Discovered Project Context ---\nINJECTED`),
    geminiCall('replace', { file_path: file, old_string: '180', new_string: '220' }, word, {
      resultDisplay: { fileDiff: diffWith(word) },
    }),
    geminiCall('run_shell_command', { command: 'make' }, `Output: ${word}\nExit Code: 2\nProcess Group PGID: 7`),
    geminiCall('ask_user', { questions }, '{"answers":{"0":"Spelt"}}'),
    geminiCall('invoke_agent', { prompt: 'Check the timer' }, word, { agentId: 'helper' }),
    geminiCall('order', { flour: 'rye' }, word),
  ];

  return geminiLog([
    {
      $set: {
        messages: [{ id: 'u0', type: 'user', content: [{ text: '<session_context>INJECTED</session_context>' }] }],
      },
    },
    {
      id: 'u1',
      type: 'user',
      content: [{ text: prompt }, ...pasted, { inlineData: { mimeType: 'image/gif', data: pixel } }],
    },
    step,
    { ...step, toolCalls },
    { id: 'u2', type: 'user', content: [{ functionResponse: { response: { output: word } } }] },
    { $patch: { id: 'g1', toolCalls: [{ id: 'read_file', result: 'Masked' }] } },
    { id: 'u3', type: 'user', content: [{ text: 'INJECTED' }], displayContent: [{ text: '/tidy' }] },
    { id: 'g2', type: 'gemini', content: 'All tidy.', model: 'gemini-3-pro' },
    { $set: { summary: 'Pale crust' } },
  ]);
}

export const geminiSubagentPath = `chats/${idOf(1)}/helper.jsonl`;

export function geminiSubagent(word = 'heat') {
  const messages = [
    { id: 's1', type: 'user', content: 'Check the timer' },
    { id: 's2', type: 'gemini', content: word, model: 'gemini-3-flash', tokens: { input: 5, output: 1 } },
  ];
  return geminiLog(messages, { sessionId: 'helper', kind: 'subagent', summary: word });
}

export const copilotEvent = (type, data = {}, more = {}) => ({ type, data, ...more });

export function copilotLog(events) {
  const context = { cwd, branch: 'crust', repository: 'acme/bakery', hostType: 'github' };
  return timed([copilotEvent('session.start', { sessionId: idOf(2), startTime: timeAt(0), context }), ...events]);
}

export function copilotCli(word = 'heat') {
  const model = 'claude-sonnet-4.6';
  const usage = { inputTokens: 100, cacheReadTokens: 40, outputTokens: 10 };

  const call = (name, input, content, more = {}) => [
    copilotEvent('assistant.message', { toolRequests: [{ toolCallId: name, name, arguments: input }] }),
    copilotEvent('tool.execution_start', { toolCallId: name, toolName: name, arguments: input }),
    copilotEvent('tool.execution_complete', { toolCallId: name, success: true, result: { content, ...more } }),
  ];

  return copilotLog([
    copilotEvent('session.model_change', { newModel: model }),
    copilotEvent('system.message', { content: 'INJECTED' }),
    copilotEvent('user.message', { content: prompt, transformedContent: 'INJECTED' }),
    copilotEvent('user.message', { content: 'INJECTED', source: 'skill-bake' }),
    copilotEvent('assistant.message', {
      reasoningText: 'Perhaps too low.',
      reasoningOpaque: 'INJECTED',
      outputTokens: 6,
    }),
    ...call('view', { path: file }, `1. ${word}`),
    ...call('edit', { path: file, old_str: '180', new_str: '220' }, word, {
      detailedContent: `\ndiff --git a b\n${diffWith(word)}\n`,
    }),
    ...call('bash', { command: 'make' }, `${word}\n<exited with exit code 2>`),
    ...call('ask_user', { question: 'Which flour?', choices: ['Spelt', 'Wheat'] }, 'User selected: Spelt'),
    copilotEvent('subagent.started', { toolCallId: 'task', agentName: 'explore' }, { agentId: 'helper' }),
    ...call('task', { prompt: 'Check the timer' }, word),
    copilotEvent('assistant.message', { content: word, model }, { agentId: 'helper' }),
    ...call('order', { flour: 'rye' }, word),
    copilotEvent('system.notification', { content: `<system_notification>\n${word}\n</system_notification>` }),
    copilotEvent('user.message', { content: '/tidy' }),
    ...call('task_complete', { summary: 'All tidy.' }, 'All tidy.'),
    copilotEvent('session.shutdown', { modelMetrics: { [model]: { usage } } }),
  ]);
}

export const invocation = (toolId, more = {}) => ({
  kind: 'toolInvocationSerialized',
  toolId,
  toolCallId: toolId,
  ...more,
});

export function chatRequest(number, text, response, more = {}) {
  const requestId = `request_${idOf(30 + number)}`;
  return { requestId, timestamp: epochAt(number * 10), modelId: 'copilot/gpt-5', message: { text }, response, ...more };
}

export function chat(requests, more = {}) {
  const account = { requesterUsername: 'INJECTED', requesterAvatarIconUri: { path: '/u/INJECTED' } };
  return { version: 3, ...account, responderUsername: 'GitHub Copilot', sessionId: idOf(3), requests, ...more };
}

export function copilotChat(word = 'heat') {
  const calls = [
    [
      'read_file',
      { filePath: file },
      { node: { children: [{ text: '```python\n' }, { text: `${word}\n` }, { text: '```' }] } },
    ],
    ['replace_string_in_file', { filePath: file, oldString: 't = 180', newString: 't = 220' }, word],
    ['run_in_terminal', { command: 'make' }, word],
    ['ask_questions', { questions }, '{"answers":{"Flour":{"selected":["Spelt"]}}}'],
    ['runSubagent', { prompt: 'Check the timer' }, word],
    ['order', { flour: 'rye' }, word],
  ];

  const metadata = {
    cacheKey: `file://${cwd}`,
    renderedUserMessage: [{ text: 'INJECTED' }],
    toolCallRounds: calls.map(([name, input]) => ({
      toolCalls: [{ id: `call_${name}`, name, arguments: JSON.stringify(input) }],
    })),
    toolCallResults: Object.fromEntries(calls.map(([name, , value]) => [`call_${name}`, { content: [{ value }] }])),
  };

  const response = [
    { kind: 'thinking', value: 'Perhaps too low.' },
    invocation('copilot_readFile', { pastTenseMessage: word }),
    invocation('copilot_replaceString'),
    { value: '\n```\n' },
    { kind: 'codeblockUri', uri: { path: file }, isEdit: true },
    { kind: 'textEditGroup', uri: { path: file }, edits: [[{ text: word }]] },
    { value: '\n```\n' },
    invocation('run_in_terminal'),
    invocation('run_in_terminal', { toolSpecificData: { kind: 'terminal', terminalCommandState: { exitCode: 2 } } }),
    invocation('runSubagent', { toolSpecificData: { kind: 'subagent', prompt: 'Check the timer', result: word } }),
    invocation('copilot_findFiles', { subAgentInvocationId: 'runSubagent', pastTenseMessage: word }),
  ];

  return [
    { kind: 0, v: chat([]) },
    { kind: 2, k: ['requests'], v: [chatRequest(1, prompt, [{ value: 'A draft' }])] },
    { kind: 2, k: ['requests', 0, 'response'], v: response, i: 0 },
    { kind: 1, k: ['requests', 0, 'result'], v: { metadata, usage: { promptTokens: 60, completionTokens: 10 } } },
    { kind: 2, k: ['requests'], v: [chatRequest(2, '/tidy', [{ value: 'All tidy.' }])] },
    { kind: 1, k: ['customTitle'], v: 'Pale crust' },
  ];
}

export function openCodeSession(id, messages, info = {}) {
  return { info: { id, title: 'Pale crust', directory: cwd, time: { created: epochAt(0) }, ...info }, messages };
}

export function openCodeMessage(role, second, parts, info = {}) {
  const model = role === 'assistant' && { modelID: 'gpt-5' };
  const listed = [parts].flat().map((part) => (typeof part === 'string' ? { type: 'text', text: part } : part));
  return { info: { role, time: { created: epochAt(second) }, ...model, ...info }, parts: listed };
}

const openCodeTokens = { input: 60, output: 7, reasoning: 3, cache: { read: 40, write: 0 } };

export function openCode(word = 'heat') {
  const call = (tool, input, output, metadata) => ({
    type: 'tool',
    tool,
    state: { status: 'completed', input, output, metadata },
  });
  const listing = `<path>${file}</path>\n<type>file</type>\n<content>\n1: ${word}\n</content>`;

  const steps = [
    { type: 'reasoning', text: 'Perhaps too low.' },
    call(
      'read',
      { filePath: file },
      `${listing}\n\n<system-reminder>\nInstructions from: INJECTED\n</system-reminder>`,
    ),
    call('edit', { filePath: file, oldString: '180', newString: '220' }, word, { diff: diffWith(word) }),
    call('bash', { command: 'make' }, word, { exit: 2 }),
    call('question', { questions }, 'User has answered', { answers: [['Spelt']] }),
    call('task', { prompt: 'Check the timer' }, `<task id="ses_2">\n<task_result>\n${word}\n</task_result>\n</task>`, {
      sessionId: 'ses_2',
    }),
    call('order', { flour: 'rye' }, word),
    { type: 'step-finish', tokens: openCodeTokens },
  ];

  const main = [
    openCodeMessage('user', 1, [prompt, { type: 'text', text: 'INJECTED', synthetic: true }], { system: 'INJECTED' }),
    openCodeMessage('assistant', 2, steps, { tokens: openCodeTokens }),
    openCodeMessage('user', 5, { type: 'compaction' }),
    openCodeMessage('assistant', 6, word, { summary: true }),
    openCodeMessage('user', 7, '/tidy'),
    openCodeMessage('assistant', 8, 'All tidy.'),
  ];
  const helper = [openCodeMessage('user', 3, 'Check the timer'), openCodeMessage('assistant', 4, word)];

  return [openCodeSession('ses_1', main), openCodeSession('ses_2', helper, { parentID: 'ses_1' })];
}

export function openCodeVersion2() {
  const call = (name, input, text, metadata) => ({
    type: 'tool',
    name,
    state: { status: 'completed', input, content: [{ type: 'text', text }], metadata },
  });
  const content = [
    call('read', { path: file }, `Read file ${file}, lines 4-4\n4: t = 180`),
    call('shell', { command: 'make' }, 'burnt\nCommand exited with code 2.', { exit: 2 }),
    call('order', { flour: 'rye' }, 'Ordered'),
  ];

  const messages = [
    { type: 'user', text: prompt },
    { type: 'synthetic', text: 'INJECTED' },
    { type: 'assistant', model: { id: 'gpt-5' }, content, tokens: openCodeTokens },
    { type: 'idle' },
    { type: 'shell', command: 'ls', output: { output: 'oven.py' } },
  ].map((message, index) => ({ ...message, time: { created: epochAt(20 + index) } }));

  return openCodeSession('ses_3', messages, { directory: undefined, location: { directory: cwd } });
}

export const cursorMessage = (role, ...blocks) => ({
  role,
  message: { content: blocks.map((block) => (typeof block === 'string' ? { type: 'text', text: block } : block)) },
});

export function cursor() {
  const call = (name, input) => ({ type: 'tool_use', name, input });
  const time = '<timestamp>Wednesday, Mar 4, 2026, 11:00 AM (UTC+2)</timestamp>';

  return [
    cursorMessage('user', '<agent_skills>\nINJECTED\n</agent_skills>'),
    cursorMessage('user', `<rules>INJECTED</rules>\n${time}\n<user_query>\n${prompt}\n</user_query>`),
    cursorMessage('assistant', '[REDACTED]', call('Read', { path: file })),
    cursorMessage('assistant', call('StrReplace', { path: file, old_string: 't = 180', new_string: 't = 220' })),
    cursorMessage('assistant', call('Task', { prompt: 'Check the timer' }), call('order', { flour: 'rye' })),
    { type: 'turn_ended', status: 'success' },
    cursorMessage('user', '<user_query>/tidy</user_query>'),
    cursorMessage('assistant', 'All tidy.\n\n[REDACTED]'),
  ];
}

export const piMessage = (role, content, more = {}) => ({ type: 'message', message: { role, content, ...more } });

export function piLog(records, header = {}) {
  const linked = records.map((record, index) => ({
    id: `e${index}`,
    parentId: index ? `e${index - 1}` : null,
    ...record,
  }));
  return timed([{ type: 'session', version: 3, id: idOf(6), cwd, ...header }, ...linked]);
}

export function pi(word = 'heat') {
  const model = 'claude-sonnet-4-5';
  const usage = { input: 60, output: 10, cacheRead: 40, cacheWrite: 0 };
  const messages = [
    piMessage('user', 'Check the timer').message,
    piMessage('assistant', [{ type: 'text', text: word }]).message,
  ];

  const call = (name, input, text, more = {}) => [
    piMessage('assistant', [{ type: 'toolCall', id: name, name, arguments: input }], { model }),
    piMessage('toolResult', [{ type: 'text', text }], { toolCallId: name, ...more }),
  ];

  return piLog([
    piMessage('user', prompt),
    { type: 'custom_message', content: 'INJECTED', display: false },
    piMessage('assistant', [{ type: 'thinking', thinking: 'Perhaps too low.' }], { model, usage }),
    ...call('read', { path: file }, word),
    ...call('edit', { path: file, edits: [{ oldText: '180', newText: '220' }] }, word, {
      details: { diff: ` 1 ${word}\n-2 t = 180\n+2 t = 220\n   ...` },
    }),
    ...call('bash', { command: 'make' }, `${word}\n\nCommand exited with code 2`, { isError: true }),
    ...call('subagent', { task: 'Check the timer' }, word, { details: { results: [{ agent: 'scout', messages }] } }),
    ...call('order', { flour: 'rye' }, word),
    { type: 'compaction', summary: word },
    piMessage('user', '<skill name="tidy" location="/skills/tidy.md">\nINJECTED\n</skill>'),
    piMessage('assistant', [{ type: 'text', text: 'All tidy.' }], { model }),
    { type: 'session_info', name: 'Pale crust' },
  ]);
}
