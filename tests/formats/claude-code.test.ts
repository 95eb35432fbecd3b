import { describe, expect, it } from 'vitest';
import { claudeCode } from '../../src/formats/claude-code/index.ts';
import { maxSubagentDepth } from '../../src/formats/limits.ts';
import { walkSession } from '../../src/model/walk.ts';
import {
  assistant,
  blocksOf,
  chain,
  claudeRecords,
  jsonl,
  pixel,
  promptsOf,
  result,
  sessionId,
  sidechain,
  timeAt,
  use,
  user,
} from './native-logs.ts';

const otherId = '5b1f0c52-7a0e-4c1d-9f43-2e8d6a1b7c02';
const main = (records, id = sessionId) => jsonl(`logs/${id}.jsonl`, records);
const sessionsOf = (...files) => claudeCode.read(files).sessions.map(({ session }) => session);
const read = (...records) => sessionsOf(main(chain(records)))[0];
const callOf = (...records) => blocksOf(read(user('Go'), ...records))[0];
const areLinked = (first, second) => claudeCode.detect(first).some((key) => claudeCode.detect(second).includes(key));
const spent = (id, output) =>
  assistant('Baking.', { id, usage: { input_tokens: 40, output_tokens: output, cache_read_input_tokens: 7 } });

describe('a conversation', () => {
  it('has its metadata, turns and images', () => {
    const [session] = sessionsOf(main(claudeRecords));

    expect(session).toMatchObject({
      id: sessionId,
      title: 'Pale crust',
      provider: 'Claude Code',
      models: ['claude-opus-4-7'],
      startedAt: timeAt(0),
      endedAt: timeAt(19),
      branch: 'main',
      cwd: '/work/bakery',
      pullRequestUrls: ['https://example.com/bakery/pull/7'],
    });
    expect(promptsOf(session)).toEqual(['Why is the crust pale?', '/compact', 'Now test it', 'Try 200']);
    expect(session.turns[0].prompt.images).toEqual([{ type: 'image', mediaType: 'image/gif', data: pixel }]);
    expect(session.turns[1].blocks).toEqual([{ type: 'notice', kind: 'compaction', text: 'We raised the heat.' }]);
  });

  it('leaves out injected instructions and account data', () => {
    const session = read(
      user('INJECTED', { isMeta: true }),
      user([
        { type: 'text', text: '<ide_selection>INJECTED</ide_selection>' },
        { type: 'text', text: 'Go' },
      ]),
      { type: 'attachment', attachment: { type: 'nested_memory', content: 'INJECTED' } },
      { type: 'bridge-session', ownerAccountUuid: 'INJECTED' },
      { type: 'system', subtype: 'bridge_status', content: 'INJECTED' },
      use('t', 'Bash', { command: 'ls' }),
      result('t', 'a <system-reminder>b</system-reminder> c\n<system-reminder>INJECTED</system-reminder>', {
        details: { originalFile: 'INJECTED' },
      }),
    );

    expect(JSON.stringify(session)).not.toContain('INJECTED');
    expect(promptsOf(session)).toEqual(['Go']);
    expect(blocksOf(session)[0].output[0].text).toBe('a <system-reminder>b</system-reminder> c');
  });

  it('keeps both sides of a rewind, and sees none in parallel calls', () => {
    const session = read(
      user('Start'),
      use('a', 'Bash', { command: 'ls' }),
      result('a', 'ok'),
      { ...use('b', 'Bash', { command: 'pwd' }), parentUuid: 'u1' },
      user('Use rye'),
      user('Use spelt', { parentUuid: 'u3' }),
    );

    expect(promptsOf(session)).toEqual(['Start', 'Use rye', 'Use spelt']);
    expect(blocksOf(session).filter(({ kind }) => kind === 'rewind')).toEqual([
      { type: 'notice', kind: 'rewind', text: 'Went back to before turn 2' },
    ]);
  });

  it("shows the client's own text as notices, with no model", () => {
    const session = read(user('Go'), { ...assistant('Overloaded', { model: '<synthetic>' }), isApiErrorMessage: true });
    expect(blocksOf(session)).toEqual([{ type: 'notice', kind: 'error', text: 'Overloaded' }]);
    expect(session.models).toEqual([]);
  });

  it('draws nothing for a block with no text', () => {
    const blocks = [
      { type: 'text', text: null },
      { type: 'thinking', thinking: '', signature: 'abc' },
    ];
    expect(blocksOf(read(user('Go'), ...blocks.map((block) => assistant(block))))).toEqual([]);
  });

  it('counts unknown records, and reports broken lines without quoting them', () => {
    const file = main(chain([user('Go'), { type: 'hologram' }, { type: 'hologram' }, { type: 'constructor' }]));
    const reading = claudeCode.read([{ ...file, text: `${file.text}{"type":"user","message":"PRIVATE` }]);

    expect(reading.unknownRecords).toEqual({ hologram: 2, constructor: 1 });
    expect(reading.problems).toEqual([
      { path: file.path, line: 5, message: expect.stringContaining('cut off mid-write') },
    ]);
    expect(JSON.stringify(reading)).not.toContain('PRIVATE');
  });
});

describe('tool calls', () => {
  it('are matched to results by id', () => {
    const calls = blocksOf(
      read(
        use('a', 'Bash', { command: 'one' }),
        use('b', 'Bash', { command: 'two' }),
        use('c', 'Bash', { command: 'three' }),
        result('b', '2'),
        result('a', 'Exit code 3\n1', { isError: true }),
      ),
    );

    expect(calls.map(({ subject, output, outcome }) => [subject, output[0]?.text, outcome])).toEqual([
      ['one', '1', { status: 'failed', exitCode: 3 }],
      ['two', '2', { status: 'ok' }],
      ['three', undefined, undefined],
    ]);
  });

  it('show a read file without its line numbers', () => {
    const { output } = callOf(
      use('t', 'Read', { file_path: 'a.py' }),
      result('t', '     9→a\n    10→\n    11\t12\tb\n\nCut short.'),
    );

    expect(output).toEqual([
      { type: 'code', path: 'a.py', firstLine: 9, text: 'a\n\n12\tb' },
      { type: 'plain', text: 'Cut short.' },
    ]);
  });

  it('show the patch that was applied, or else the edit that was asked for', () => {
    const applied = blocksOf(sessionsOf(main(claudeRecords))[0]).find(({ name }) => name === 'Edit');
    const refused = callOf(
      use('t', 'MultiEdit', {
        file_path: 'a',
        edits: [
          { old_string: 'x\ny', new_string: 'x\nz' },
          { old_string: '', new_string: 'w' },
        ],
      }),
      result('t', "The user doesn't want to proceed with this tool use.", { isError: true }),
    );

    expect(applied.input.map(({ text }) => text)).toEqual(['@@ -1,1 +1,1 @@\n-t = 180\n+t = 220']);
    expect(refused).toMatchObject({ outcome: { status: 'refused' }, input: [{ text: ' x\n-y\n+z\n@@\n+w' }] });
  });

  it('show a checklist', () => {
    const todos = [
      { content: 'Mix', status: 'completed' },
      { content: 'Bake', status: 'in_progress' },
    ];

    expect(callOf(use('t', 'TodoWrite', { todos }))).toMatchObject({
      subject: 'Bake',
      input: [
        {
          type: 'checklist',
          items: [
            { text: 'Mix', status: 'done' },
            { text: 'Bake', status: 'active' },
          ],
        },
      ],
    });
  });

  it('show any other tool as fields', () => {
    const { input } = callOf(use('t', 'mcp__shop__order', { description: 'Flour', lines: [{ kind: 'rye', bags: 2 }] }));
    expect(input[0].fields).toEqual([
      { name: 'description', value: 'Flour' },
      { name: 'lines', value: '- kind: rye\n  bags: 2' },
    ]);
  });

  it('keep a result whose call is missing', () => {
    expect(callOf(result('gone', 'Still here')).output).toEqual([{ type: 'plain', text: 'Still here' }]);
  });
});

describe('subagents', () => {
  const task = (id, prompt) => use(id, 'Task', { prompt, subagent_type: 'Explore' });
  const work = (agentId, prompt) => sidechain(agentId, [user(prompt), assistant(`By ${agentId}`)]);
  const repliesUnder = (session) => blocksOf(session).map((block) => block.subagent?.blocks[0].text);

  it.each(['logs', `logs/${sessionId}/subagents`, `logs/${sessionId}/subagents/deeper`])(
    'in %s nest by agent id',
    (folder) => {
      const parent = main(
        chain([user('Go'), task('a', 'Look'), task('b', 'Look'), result('b', 'ok', { details: { agentId: 'x' } })]),
      );
      const child = jsonl(`${folder}/agent-x.jsonl`, work('x', 'Look'));

      expect(areLinked(parent, child)).toBe(true);
      expect(repliesUnder(sessionsOf(parent, child)[0])).toEqual([undefined, 'By x']);
    },
  );

  it('nest by the call that their meta file names', () => {
    const child = jsonl('logs/agent-x.jsonl', work('x', 'Other words'));
    const meta = { path: 'logs/agent-x.meta.json', text: '{"agentType":"Baker","toolUseId":"a"}' };
    const [{ session, paths }] = claudeCode.read([main(chain([user('Go'), task('a', 'Look')])), child, meta]).sessions;

    expect(areLinked(child, meta)).toBe(true);
    expect(paths).toHaveLength(3);
    expect(blocksOf(session)[0].subagent).toMatchObject({ name: 'Baker', prompt: 'Other words' });
  });

  it('are untangled from the main file in version 1', () => {
    const [one, two] = [work('one', 'Rye'), work('two', 'Spelt')].map((side) =>
      side.map(({ agentId, ...record }) => record),
    );
    const records = [...chain([user('Go'), task('a', 'Spelt'), task('b', 'Rye')]), one[0], two[0], one[1], two[1]];
    expect(repliesUnder(sessionsOf(main(records))[0])).toEqual(['By two', 'By one']);
  });

  it('keep their work when the parent is absent, unless it is a warm-up', () => {
    const [session] = sessionsOf(jsonl('agent-x.jsonl', work('x', 'Look')));

    expect(session.id).toBe(sessionId);
    expect(blocksOf(session)).toMatchObject([{ type: 'subagent', prompt: 'Look', blocks: [{ text: 'By x' }] }]);
    expect(sessionsOf(jsonl('agent-x.jsonl', work('x', 'Warmup')))).toEqual([]);
    expect(sessionsOf(jsonl('agent-x.jsonl', sidechain('x', [assistant('Ready.')])))).toEqual([]);
  });

  it('with no call stand where they began, however the turn grows', () => {
    const records = chain([user('One'), assistant('a'), assistant('b'), user('Two')]);
    const typesOf = (count) => {
      const [session] = sessionsOf(main(records.slice(0, count)), jsonl('agent-x.jsonl', work('x', 'Look')));
      return session.turns[0].blocks.map(({ type }) => type);
    };

    expect(typesOf(2)).toEqual(['text', 'subagent']);
    expect(typesOf(4)).toEqual(['text', 'subagent', 'text']);
  });

  it('with no prompt nest under the one call that is still running', () => {
    const child = jsonl('agent-x.jsonl', sidechain('x', [assistant('By x'), use('t', 'Bash', {})], { start: 5 }));
    const under = (...calls) => repliesUnder(sessionsOf(main(chain([user('Go'), ...calls])), child)[0]);

    expect(under(task('a', 'Look'))).toEqual(['By x']);
    expect(under(task('a', 'Look'), task('b', 'Count'))).toEqual([undefined, undefined, undefined]);
  });

  it('that speak before the main agent stay first', () => {
    const [session] = sessionsOf(
      main(chain([assistant('a')], { start: 9 })),
      jsonl('agent-x.jsonl', work('x', 'Look')),
    );
    expect(session.turns[0].blocks.map(({ type }) => type)).toEqual(['subagent', 'text']);
  });

  it('lose nothing and stay shallow when they call each other in a long ring', () => {
    const count = 200;
    const ring = Array.from({ length: count }, (_, index) =>
      sidechain(`x${index}`, [
        user(`Job ${index}`, { parentUuid: `x${index}-1` }),
        task(`t${index}`, `Job ${(index + 1) % count}`),
      ]),
    );
    const placed = [...walkSession(sessionsOf(main(ring.flat()))[0])];

    expect(placed.filter(({ block }) => block.type === 'tool')).toHaveLength(count);
    expect(Math.max(...placed.map(({ anchor }) => anchor.split('-').length - 2))).toBe(maxSubagentDepth);
  });
});

describe('tokens', () => {
  it('count once for a response, at its largest, and include subagents', () => {
    const parent = main(chain([user('Go'), spent('m1', 2), spent('m2', '10'), spent('m1', 55)]));
    const child = jsonl('agent-x.jsonl', sidechain('x', [user('Look'), spent('m3', 100)]));
    expect(sessionsOf(parent, child)[0].usage).toEqual({ input: 120, output: 165, cacheRead: 21, cacheWrite: 0 });
  });

  it.each([sessionId, otherId])('count once across a resumed copy whose records bear %s', (borne) => {
    const earlier = [user('Go'), spent('m1', 5)];
    const original = main(chain(earlier));
    const resumed = main(chain([...earlier, user('More'), spent('m2', 7)], { sessionId: borne }), otherId);

    expect(areLinked(original, resumed)).toBe(true);
    expect(sessionsOf(resumed, original).map(({ id, turns, usage }) => [id, turns.length, usage.output])).toEqual([
      [sessionId, 1, 5],
      [otherId, 1, 7],
    ]);
  });

  it('link a copy that starts at a compaction', () => {
    const records = chain([user('Go'), user('So far', { isCompactSummary: true }), ...Array(20).fill(assistant('a'))]);
    const copy = records.slice(1, 3).map((record) => ({ ...record, sessionId: otherId }));
    expect(areLinked(main(records), main(copy, otherId))).toBe(true);
  });
});

describe('files', () => {
  it('make one session when they are copies', () => {
    const older = jsonl(`backup/${sessionId}.jsonl`, claudeRecords.slice(0, 5));
    const whole = main(claudeRecords);
    expect(claudeCode.read([older, whole]).sessions).toEqual([
      { session: sessionsOf(whole)[0], paths: [whole.path, older.path] },
    ]);
  });

  it('give a summary to the session that holds its leaf', () => {
    const owner = main(chain([user('Go'), assistant('Done')]));
    const summary = { type: 'summary', summary: 'Rye trial', leafUuid: 'u1' };
    const holder = main([summary, ...chain([user('Else')], { prefix: 'v', sessionId: otherId })], otherId);

    expect(areLinked(owner, holder)).toBe(true);
    expect(
      sessionsOf(owner, holder)
        .map(({ title }) => title)
        .sort(),
    ).toEqual(['', 'Rye trial']);
  });

  it('prefer the last title that the person gave', () => {
    const titles = [
      { type: 'custom-title', customTitle: 'Old' },
      { type: 'custom-title', customTitle: 'New' },
    ];
    expect(read(user('Go'), ...titles, { type: 'ai-title', aiTitle: 'Made' }).title).toBe('New');
  });

  it('of bookkeeping alone are detected and give no session', () => {
    const file = main([{ type: 'file-history-snapshot', snapshot: {} }]);
    expect(claudeCode.detect(file)).toContain(sessionId);
    expect(claudeCode.read([file])).toEqual({ sessions: [], problems: [], unknownRecords: {} });
  });

  it.each([
    ['a list of prompts', '{"display":"Go","sessionId":"a"}\n'],
    ['a note that quotes a record', `# Notes\n\`\`\`\n${main(claudeRecords).text}`],
    ['a transcript whose prompt is a record', `_**User**_\n\n${main(claudeRecords).text}`],
  ])('such as %s are not detected', (_, text) => {
    expect(claudeCode.detect({ path: 'a', text })).toBeUndefined();
  });
});
