import { describe, expect, it } from 'vitest';
import { formats } from '../../../src/formats/index.ts';
import { agentCall } from '../../../src/formats/native/arguments.ts';
import { fileParts } from '../../../src/formats/native/numbered.ts';
import { blocksOf, jsonl, promptsOf, timeAt } from '../native-logs.ts';
import { samples } from '../planted-output.ts';
import * as logs from './logs.ts';

const { chat, chatRequest, copilotEvent, cwd, file, idOf, invocation, piMessage } = logs;

const formatOf = (file) => formats.find((format) => format.detect(file));
const read = (...files) => formatOf(files[0]).read(files);
const sessionsOf = (...files) => read(...files).sessions.map(({ session }) => session);
const sessionOf = (records, path = 'log.jsonl') => sessionsOf(jsonl(path, records))[0];
const callsOf = (session) => blocksOf(session).filter(({ type }) => type === 'tool');

describe.each([
  ['gemini', 'Gemini CLI', 'gemini-3-pro', 40],
  ['copilot-cli', 'Copilot CLI', 'claude-sonnet-4.6', 40],
  ['copilot-chat', 'Copilot', 'gpt-5', 0],
  ['opencode', 'OpenCode', 'gpt-5', 40],
  ['pi', 'Pi', 'claude-sonnet-4-5', 40],
])('%s', (format, provider, model, cacheRead) => {
  const { sessions, problems, unknownRecords } = read(...samples[format]('heat'));
  const [{ session }] = sessions;
  const callOf = (kind) => callsOf(session).find((call) => call.kind === kind);

  it('gives one session with what the person typed, and nothing injected', () => {
    expect([sessions.length, problems, unknownRecords]).toEqual([1, [], {}]);
    expect(session).toMatchObject({ format, provider, cwd, startedAt: expect.stringMatching(/^2026-03-04T09:00/) });
    expect(session.turns).toMatchObject([
      { prompt: { kind: 'text', text: 'Why is the café’s crust pale?' } },
      { prompt: { kind: 'command' } },
    ]);
    expect(blocksOf(session)[0]).toMatchObject({ type: 'thinking', text: expect.stringContaining('too low') });
    expect(blocksOf(session).filter(({ type }) => type === 'text')).toEqual([
      { type: 'text', text: 'All tidy.', model },
    ]);
    expect(JSON.stringify(session)).not.toContain('INJECTED');
  });

  it('gives each call once, with its result', () => {
    const kinds = callsOf({ turns: session.turns.slice(0, 1) }).map(({ kind }) => kind);
    expect(kinds).toEqual(['read', 'edit', 'shell', ...(format === 'pi' ? [] : ['question']), 'task', 'other']);

    expect(callOf('read').output).toMatchObject([{ type: 'code', path: file, text: 'heat' }]);
    expect(callOf('edit').input[0]).toMatchObject({ path: file, text: expect.stringMatching(/-t = 180\n\+t = 220$/) });
    expect(callOf('shell')).toMatchObject({ output: [{ text: 'heat' }], outcome: { status: 'failed', exitCode: 2 } });
    expect(callOf('task')).toMatchObject({
      output: [{ text: 'heat' }],
      subagent: { prompt: 'Check the timer', blocks: [{}] },
    });
  });

  it.skipIf(format === 'pi')('gives a question with its options and the answer', () => {
    expect(callOf('question')).toMatchObject({
      input: [{ text: 'Which flour?', options: [{ text: 'Spelt' }, { text: 'Wheat' }] }],
      output: [{ fields: [{ name: 'Which flour?', value: 'Spelt' }] }],
    });
  });

  it('counts tokens once, by model and day', () => {
    expect(session.usageByModel.filter(({ subagent }) => !subagent)).toEqual([
      { model, day: '2026-03-04', input: 60, output: 10, cacheRead, cacheWrite: 0 },
    ]);
  });

  it('takes the more complete of two copies', () => {
    const [whole, ...others] = samples[format]('heat');
    const lines = whole.text.split('\n');
    const early = { path: 'a.jsonl', text: lines.slice(0, Math.ceil(lines.length / 2) - 1).join('\n') };
    expect(sessionsOf(early, whole, ...others)).toEqual([session]);
  });
});

describe.each([
  ['gemini', { ...logs.gemini()[0], messages: [{ id: 'u', type: 'user', content: 'Go' }] }],
  ['copilot-chat', chat([chatRequest(1, 'Go', [])])],
  ['opencode', logs.openCodeSession('ses_1', [logs.openCodeMessage('user', 1, 'Go')])],
])('a JSON document of %s', (name, document) => {
  const text = JSON.stringify(document, null, 2);

  it.each([text, text.replaceAll('\n', '\r\n'), `Exporting session: ses_1\n${text}`])(
    'reads as on one line',
    (text) => {
      expect(sessionsOf({ path: 'chat.json', text })).toEqual([sessionOf([document])]);
      expect(promptsOf(sessionOf([document]))).toEqual(['Go']);
    },
  );

  it('is reported if it is cut off, and passed over if a note only quotes it', () => {
    expect(read({ path: 'chat.json', text: text.slice(0, -20) }).problems[0].message).toContain('cut off');
    expect(formatOf({ path: 'note.md', text: `\`\`\`json\n${text}\n\`\`\`` })).toBeUndefined();
  });
});

it('counts records of unknown types', () => {
  const unknownIn = (records) => read(jsonl('log.jsonl', records)).unknownRecords;

  expect(unknownIn(logs.geminiLog([{ id: 'a', type: 'song' }]))).toEqual({ song: 1 });
  expect(unknownIn(logs.copilotLog([copilotEvent('user.song')]))).toEqual({ 'user.song': 1 });
  expect(unknownIn([chat([chatRequest(1, 'Go', [{ kind: 'song' }])])])).toEqual({ song: 1 });
  expect(unknownIn([logs.openCodeSession('ses_1', [{ type: 'song' }])])).toEqual({ song: 1 });
  expect(unknownIn([...logs.cursor(), { type: 'song' }])).toEqual({ song: 1 });
  expect(unknownIn(logs.piLog([{ type: 'song' }]))).toEqual({ song: 1 });
});

describe('Gemini CLI', () => {
  const ask = (id) => ({ id, type: 'user', content: id });

  it('keeps rewound turns, and joins a session that goes on in a second file', () => {
    const later = logs.geminiLog([ask('Three')], { startTime: timeAt(50) });
    const earlier = logs.geminiLog([ask('One'), { $rewindTo: 'One' }, ask('Two')]);
    const [session] = sessionsOf(jsonl('a.jsonl', later), jsonl('b.jsonl', earlier));

    expect(promptsOf(session)).toEqual(['One', 'Two', 'Three']);
    expect(blocksOf(session)).toMatchObject([{ kind: 'rewind' }]);
  });

  it('shows why a plan was turned down', () => {
    const result = 'Plan rejected. User feedback: Less salt\n\nThe plan is stored at: plan.md';
    const toolCalls = [logs.geminiCall('exit_plan_mode', { plan_path: 'plan.md' }, result)];

    expect(callsOf(sessionOf(logs.geminiLog([{ type: 'gemini', toolCalls }])))).toMatchObject([
      { kind: 'approval', outcome: { status: 'refused' }, output: [{ text: 'Less salt' }] },
    ]);
  });

  it.each([
    ['bakery', 'bakery'],
    ['ada-park', null],
    ['0'.repeat(64), null],
  ])('takes the folder name %s for the project %s', (name, project) => {
    expect(sessionOf(logs.geminiLog([ask('Go')]), `/home/ada.park/.gemini/tmp/${name}/chats/a.jsonl`).project).toBe(
      project,
    );
  });
});

describe('the tokens of a resumed Copilot CLI session', () => {
  const reply = copilotEvent('assistant.message', { content: 'Done', model: 'm', outputTokens: 10 });
  const usageOf = (...events) => sessionOf(logs.copilotLog(events)).usage;
  const shutdown = (inputTokens, outputTokens) =>
    copilotEvent('session.shutdown', { modelMetrics: { m: { usage: { inputTokens, outputTokens } } } });

  it.each([
    ['start again', [reply, shutdown(200, 10)]],
    ['are carried over', [reply, shutdown(300, 20)]],
    [
      'are recorded for each request',
      [
        reply,
        copilotEvent('session.usage_record', { usage: { model: 'm', inputTokens: 200, outputTokens: 10 } }),
        shutdown(300, 20),
      ],
    ],
  ])('add up where the totals %s', (_, secondRun) => {
    expect(usageOf(reply, shutdown(100, 10), ...secondRun)).toMatchObject({ input: 300, output: 20 });
  });
});

describe('Copilot Chat', () => {
  it('shows a stopped turn from what VS Code displayed', () => {
    const response = [
      { value: 'I will edit ' },
      { kind: 'inlineReference', inlineReference: { path: file } },
      invocation('copilot_replaceString'),
      { kind: 'textEditGroup', uri: { path: file }, edits: [[{ text: 't = 220' }]] },
      invocation('run_in_terminal', {
        isConfirmed: { type: 0 },
        toolSpecificData: { commandLine: { original: 'make' } },
      }),
    ];

    expect(blocksOf(sessionOf([chat([chatRequest(1, 'Go', response, { isCanceled: true })])]))).toMatchObject([
      { text: 'I will edit `oven.py`' },
      { kind: 'edit', path: file, input: [{ text: 't = 220' }] },
      { subject: 'make', outcome: { status: 'refused' } },
      { kind: 'interruption' },
    ]);
  });

  it('makes one session of an export and the stored chat', () => {
    const exported = jsonl('chat.json', [chat([chatRequest(1, 'Go', [])], { sessionId: undefined })]);
    const stored = jsonl('stored.jsonl', logs.copilotChat());

    expect(sessionsOf(exported)).toMatchObject([{ id: idOf(31) }]);
    expect(formatOf(stored).detect(stored)).toContain(idOf(31));
    expect(sessionsOf(exported, stored)).toMatchObject([{ id: idOf(3) }]);
  });

  it('applies no operation outside the chat', () => {
    const paths = [
      ['__proto__', 'burnt'],
      ['constructor', 'prototype', 'burnt'],
      ['requests', 4e9],
      ['requests', 'length'],
    ];
    const session = sessionOf([...logs.copilotChat(), ...paths.map((k) => ({ kind: 1, k, v: 0 }))]);

    expect(session).toEqual(sessionOf(logs.copilotChat()));
    expect({}.burnt).toBeUndefined();
  });
});

it('reads the records of OpenCode 2', () => {
  expect(sessionOf([logs.openCodeVersion2()])).toMatchObject({
    cwd,
    models: ['gpt-5'],
    usage: { input: 60, output: 10 },
    turns: [
      {
        blocks: [
          { output: [{ text: 't = 180', firstLine: 4 }] },
          { output: [{ text: 'burnt' }], outcome: { exitCode: 2 } },
          {},
        ],
      },
      { prompt: { kind: 'shell', text: 'ls' }, blocks: [{ text: 'oven.py' }] },
    ],
  });
});

it("reads a Cursor transcript and its subagent's, and finds the project's folder among the calls", () => {
  const folder = `.cursor/projects/work-corner-bakery/agent-transcripts/${idOf(5)}`;
  const helper = [
    logs.cursorMessage('user', '<user_query>Check the timer</user_query>'),
    logs.cursorMessage('assistant', 'Fine'),
  ];
  const [session] = sessionsOf(
    jsonl(`${folder}/${idOf(5)}.jsonl`, logs.cursor()),
    jsonl(`${folder}/subagents/${idOf(50)}.jsonl`, helper),
  );

  expect(session).toMatchObject({ id: idOf(5), provider: 'Cursor', cwd, startedAt: timeAt(0) });
  expect(promptsOf(session)).toEqual(['Why is the café’s crust pale?', '/tidy']);
  expect(blocksOf(session)).toMatchObject([
    { kind: 'read', path: file },
    { input: [{ type: 'diff', text: '-t = 180\n+t = 220' }] },
    { subagent: { blocks: [{ text: 'Fine' }] } },
    { name: 'order' },
    { text: 'All tidy.' },
  ]);
});

describe('Pi', () => {
  const reply = (text) => piMessage('assistant', [{ type: 'text', text }], { usage: { output: 5 } });
  const opening = [piMessage('user', 'One'), reply('Done')];

  it('shows each branch, after a notice', () => {
    const session = sessionOf(
      logs.piLog([...opening, piMessage('user', 'Two'), { ...piMessage('user', 'Again'), parentId: 'e1' }]),
    );
    expect(session.turns).toMatchObject([
      { blocks: [{ text: 'Done' }] },
      { blocks: [{ kind: 'rewind' }] },
      { prompt: { text: 'Again' } },
    ]);
  });

  it('leaves to the original the turns and tokens that a fork copied', () => {
    const header = { id: idOf(7), timestamp: timeAt(50), parentSession: `/logs/2026_${idOf(6)}.jsonl` };
    const fork = logs.piLog([...opening, piMessage('user', 'Two'), reply('Forked')], header);

    expect(sessionsOf(jsonl('a.jsonl', fork), jsonl('b.jsonl', logs.piLog(opening)))).toMatchObject([
      { id: idOf(6), usage: { output: 5 } },
      { id: idOf(7), usage: { output: 5 }, continues: [idOf(6)], turns: [{ number: 2 }] },
    ]);
  });
});

it('gives a diff for each file of a patch or of a list of replacements', () => {
  const replacements = ['a', 'b', 'a'].map((filePath) => ({ filePath, oldString: 'x', newString: 'y' }));

  expect(agentCall('multi_replace_string_in_file', { replacements }).input).toEqual([
    { type: 'diff', path: 'a', text: '-x\n+y\n@@\n-x\n+y' },
    { type: 'diff', path: 'b', text: '-x\n+y' },
  ]);
  expect(agentCall('ApplyPatch', '*** Begin Patch\n*** Add File: a\n+y\n*** End Patch').input).toEqual([
    { type: 'diff', path: 'a', change: 'created', text: '+y' },
  ]);
});

it("does not take a file's own list for line numbers", () => {
  const text = '1. Knead\n2. Bake\n\nServes four.';
  expect(fileParts(text, 'a.md', /^(\d+)\. /)).toEqual([{ type: 'code', path: 'a.md', text }]);
});
