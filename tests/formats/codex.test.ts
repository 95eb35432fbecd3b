import { describe, expect, it } from 'vitest';
import { codex } from '../../src/formats/codex/index.ts';
import {
  blocksOf,
  call,
  codexRecords,
  event,
  item,
  jsonl,
  output,
  pixel,
  promptsOf,
  response,
  rollout,
  said,
  threadId,
  timeAt,
  tokens,
} from './native-logs.ts';

const childId = '019c0000-2000-7000-8000-000000000002';
const file = (records, path = 'rollout.jsonl') => jsonl(path, records);
const sessionsOf = (...files) => codex.read(files).sessions.map(({ session }) => session);
const read = (...records) => sessionsOf(file(rollout(records)))[0];
const ask = (message) => event('user_message', { message });
const answer = (message) => event('agent_message', { message });

describe('a conversation', () => {
  const [session] = sessionsOf(file(codexRecords));

  it('has its metadata, and its tokens counted once', () => {
    expect(session).toMatchObject({
      id: threadId,
      title: 'Pale crust',
      provider: 'Codex',
      models: ['gpt-5.4'],
      startedAt: timeAt(0),
      branch: 'crust',
      cwd: '/work/bakery',
      repositoryUrl: 'https://example.com/bakery.git',
      usage: { input: 48, cacheRead: 32, output: 8, cacheWrite: 0 },
    });
  });

  it('shows each thing once, in either history mode', () => {
    expect(promptsOf(session)).toEqual(['Why is the café’s crust pale?', 'Now test it']);
    expect(session.turns.map(({ blocks }) => blocks.map((block) => block.name ?? block.kind ?? block.text))).toEqual([
      ['Perhaps the heat.', 'apply_patch', 'Raised it.', 'compaction'],
      ['shell', 'mcp__shop__order', 'Too hot.'],
    ]);
  });

  it('leaves out injected instructions', () => {
    expect(JSON.stringify(session)).not.toContain('INJECTED');
    expect(
      promptsOf(read(ask('# Context from my IDE setup:\n\n## Open tabs:\n- a\n\n## My request for Codex:\nGo\n'))),
    ).toEqual(['Go']);
  });

  it("takes prompts from the model's side only once it is clear that there are no events", () => {
    const opening = [event('task_started'), said('user', '# AGENTS.md instructions for /work'), said('user', 'Go')];

    expect(read(...opening)).toBeUndefined();
    expect(promptsOf(read(...opening, said('assistant', 'Done')))).toEqual(['Go']);
  });

  it('keeps what the person repeats', () => {
    expect(promptsOf(read(ask('Again'), answer('Yes'), ask('Again')))).toEqual(['Again', 'Again']);
  });

  it("takes an attached image's bytes from the model's copy", () => {
    const content = [
      { type: 'input_text', text: '<image name=a>' },
      { type: 'input_image', image_url: `data:image/gif;base64,${pixel}` },
    ];
    const { turns } = read(
      response('message', { role: 'user', content }),
      event('user_message', { message: 'See', local_images: ['a.gif'] }),
    );
    expect(turns[0].prompt).toEqual({
      kind: 'text',
      text: 'See',
      images: [{ type: 'image', mediaType: 'image/gif', data: pixel }],
    });
  });

  it('marks interruptions and rollbacks, and keeps what was withdrawn', () => {
    const withdrawn = read(
      ask('Rye'),
      event('turn_aborted', { reason: 'interrupted' }),
      event('thread_rolled_back', { num_turns: 1 }),
      ask('Spelt'),
    );
    expect(promptsOf(withdrawn)).toEqual(['Rye', 'Spelt']);
    expect(blocksOf(withdrawn).map(({ kind }) => kind)).toEqual(['interruption', 'rewind']);
  });

  it("shows the person's own shell command as a prompt", () => {
    const { turns } = read(
      event('exec_command_end', { source: 'user_shell', command: ['zsh', '-lc', 'ls'], aggregated_output: 'a\n' }),
    );
    expect(turns).toMatchObject([
      { prompt: { kind: 'shell', text: 'ls' }, blocks: [{ kind: 'command-output', text: 'a' }] },
    ]);
  });

  it('counts unknown records', () => {
    const { unknownRecords } = codex.read([
      file([...codexRecords, event('hologram'), item('Hologram'), { type: 'aura', payload: {} }]),
    ]);
    expect(unknownRecords).toEqual({ hologram: 1, Hologram: 1, aura: 1 });
  });

  it('is read from the old format', () => {
    const items = [
      said('user', '<environment_context>\n<cwd>/work/mill</cwd>'),
      said('user', 'Go'),
      call('c', 'shell', { command: ['echo', 'a b'] }),
      output('c', '{"output":"a b","metadata":{"exit_code":0}}'),
      said('assistant', 'Done'),
    ];
    const old = file([
      { id: threadId, timestamp: timeAt(0) },
      { record_type: 'state' },
      ...items.map(({ payload }) => payload),
    ]);

    expect(codex.detect(old)).toEqual([threadId]);
    expect(sessionsOf(old)).toMatchObject([
      {
        startedAt: timeAt(0),
        cwd: '/work/mill',
        turns: [
          { prompt: { text: 'Go' }, blocks: [{ subject: "echo 'a b'", output: [{ text: 'a b' }] }, { text: 'Done' }] },
        ],
      },
    ]);
  });
});

describe('tool calls', () => {
  it.each([
    [
      'Chunk ID: 1\nWall time: 1 seconds\nProcess exited with code 1\nOriginal token count: 2\nOutput:\nno',
      'no',
      { status: 'failed', exitCode: 1 },
    ],
    ['Wall time: 1 seconds\nProcess running with session ID 4\nOutput:\nso far', 'so far', undefined],
    ['Input:\n1\nOutput:\n2', 'Input:\n1\nOutput:\n2', undefined],
    ['exec command rejected by user', 'exec command rejected by user', { status: 'refused' }],
    [[{ type: 'input_text', text: 'in parts' }], 'in parts', undefined],
  ])('read the output %j', (given, text, outcome) => {
    const [block] = blocksOf(read(call('c', 'exec_command', { cmd: 'make' }), output('c', given)));
    expect([block.input, block.output, block.outcome]).toEqual([
      [{ type: 'command', text: 'make' }],
      [{ type: 'plain', text }],
      outcome,
    ]);
  });

  const patch =
    '*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@\n-x\n+y\n*** Add File: c\n+z\n*** Delete File: d\n*** End Patch';

  it.each([
    response('custom_tool_call', { name: 'apply_patch', input: patch }),
    call('c', 'apply_patch', { input: patch }),
    call('c', 'shell', { command: ['apply_patch', patch] }),
    call('c', 'shell_command', { command: `apply_patch <<'END'\n${patch}\nEND` }),
  ])('find the diffs of a patch, however it was sent (%#)', (record) => {
    const [block] = blocksOf(read(record));

    expect(block).toMatchObject({ kind: 'edit', subject: 'b and 2 more' });
    expect(block.input.slice(0, 3)).toEqual([
      { type: 'diff', path: 'b', movedFrom: 'a', text: '@@\n-x\n+y' },
      { type: 'diff', path: 'c', change: 'created', text: '+z' },
      { type: 'diff', path: 'd', change: 'deleted', text: '' },
    ]);
  });

  it('prefer the diff that has line numbers', () => {
    expect(blocksOf(sessionsOf(file(codexRecords))[0])[1].input).toEqual([
      { type: 'diff', path: '/work/bakery/oven.py', text: '@@ -2 +2 @@\n-  t = 180\n+  t = 220' },
    ]);
  });

  it('are shown once when request and report share no id', () => {
    const action = { type: 'search', query: 'rye' };
    const blocks = blocksOf(
      read(
        event('web_search_end', { call_id: 'w', action }),
        response('web_search_call', { action }),
        call('c', 'exec_command', { cmd: 'ls' }),
        item('CommandExecution', { id: 'other', command: ['bash', '-lc', 'ls'], exit_code: 0 }),
        call('d', 'exec_command', { cmd: 'ls' }),
      ),
    );

    expect(blocks.map(({ subject, outcome }) => [subject, outcome?.status])).toEqual([
      ['rye', undefined],
      ['ls', 'ok'],
      ['ls', undefined],
    ]);
  });

  it('take an exit code of minus zero as zero', () => {
    const { path, text } = file(rollout([item('CommandExecution', { command: 'ls', exit_code: 7 })]));
    const [session] = sessionsOf({ path, text: text.replace('"exit_code":7', '"exit_code":-0') });
    expect(blocksOf(session)[0].outcome).toEqual({ status: 'ok', exitCode: 0 });
  });

  it('keep arguments that do not parse', () => {
    const [block] = blocksOf(read(response('function_call', { name: 'order', arguments: '{"flour": ' })));
    expect(block.input).toEqual([{ type: 'plain', text: '{"flour":' }]);
  });
});

describe('threads in several files', () => {
  const history = [event('task_started', { turn_id: '019c0000-1001-7000-8000-000000000000' }), ask('Go'), tokens(5, 5)];
  const own = [
    event('task_started', { turn_id: '019c0000-2001-7000-8000-000000000000' }),
    ask('Count'),
    answer('Nine'),
    tokens(5, 5),
    tokens(7, 2),
  ];
  const parent = file(
    rollout([
      ...history,
      call('c', 'spawn_agent', { message: 'Count' }),
      output('c', JSON.stringify({ agent_id: childId })),
    ]),
  );
  const source = { subagent: { thread_spawn: { parent_thread_id: threadId } } };
  const child = (meta) => file(rollout([...history, ...own], { id: childId, start: 10, ...meta }), 'child.jsonl');

  it.each([{ forked_from_id: threadId }, { subagent_history_start_ordinal: 4 }])(
    'nest a subagent without what it inherited (%j)',
    (meta) => {
      const subagent = child({ source, agent_nickname: 'Miller', ...meta });
      const sessions = sessionsOf(subagent, parent);

      expect(codex.detect(subagent)).toEqual([childId, threadId]);
      expect(sessions.map(({ usage }) => usage.output)).toEqual([7]);
      expect(blocksOf(sessions[0])[0].subagent).toEqual({
        type: 'subagent',
        name: 'Miller',
        prompt: 'Count',
        blocks: [{ type: 'text', text: 'Nine' }],
      });
    },
  );

  it.each([{}, { source }])('give a fork or an orphan its own session, with only its own tokens (%#)', (meta) => {
    const [session] = sessionsOf(child({ forked_from_id: threadId, ...meta }));
    expect([session.id, promptsOf(session), session.usage.output]).toEqual([childId, ['Go', 'Count'], 2]);
  });

  it("survive being each other's parent", () => {
    const sessions = sessionsOf(file(rollout([ask('One')], { parent_thread_id: childId })), child({ source }));
    expect(sessions).toMatchObject([{ turns: [{ prompt: { text: 'One' }, blocks: [{ type: 'subagent' }] }] }]);
  });

  it('read copies once, and a revert after what it withdrew', () => {
    const first = rollout([ask('One'), ask('Two')]);
    const revert = rollout([ask('Three')], {
      start: 30,
      history_base: { thread_id: threadId, end_ordinal_exclusive: 2 },
    });
    const [session] = sessionsOf(
      file(revert, 'a_b.jsonl'),
      file(first.slice(0, 2), 'a.jsonl.zst'),
      file(first, 'a.jsonl'),
    );

    expect(promptsOf(session)).toEqual(['One', 'Two', 'Three']);
    expect(session.turns.map(({ blocks }) => blocks.map(({ kind }) => kind))).toEqual([[], ['rewind'], []]);
  });
});

it.each([
  ['the list of prompts', { session_id: 'a', ts: 1, text: 'Go' }],
  ['the output of codex exec', { type: 'thread.started', thread_id: 'a' }],
  ['a CSM record', { id: 'csm_1', timestamp: timeAt(0), input: 'Go', output: 'Done' }],
])('does not detect %s', (_, record) => {
  expect(codex.detect(file([record, record]))).toBeUndefined();
});
