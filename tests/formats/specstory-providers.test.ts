import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { omit } from '../../src/archive/omit.ts';
import { agent, blocksIn, fence, fixture, readSession, tool, transcript, user } from './specstory-support.ts';

const reported = (folder, name = '2026-10-05_09-00-00Z-scale.md') =>
  readSession(fixture(`reported/specstory-${folder}`, name).text, name);
const callsIn = (...file) => blocksIn(reported(...file), 'tool');
const sessionWith = (...messages) => readSession(transcript([user('Go'), ...messages.map((text) => agent(text))]));
const callOf = (...call) => blocksIn(sessionWith(tool(...call)), 'tool')[0];
const withoutOutput = (session) => JSON.stringify(omit(session, { toolOutput: false, thinking: true, images: true }));
const plain = (text) => ({ type: 'plain', text });

describe('reported files', () => {
  it("reads Codex's script as the command that it ran", () => {
    expect(callsIn('codex-exec')).toMatchObject([
      {
        kind: 'shell',
        subject: 'npm test',
        outcome: { status: 'failed', exitCode: 1 },
        output: [plain('1 failed\n2 passed')],
      },
    ]);
  });

  it.each([
    ['copilot-terminal', 'command-output', 'TERMINALOUTPUTWORD'],
    ['skill-body', 'context', 'Sort rows by date'],
  ])('shows the second message of %s as a notice, in its own turn', (folder, kind, words) => {
    const session = reported(folder);

    expect(session.turns[1]).toMatchObject({
      number: 2,
      prompt: null,
      notice: { kind, text: expect.stringContaining(words) },
    });
    expect(withoutOutput(session)).not.toContain(words);
  });

  it("takes a subject from Copilot's additional data", () => {
    const [call] = callsIn('copilot-data');

    expect(call.subject).toBe('**/scale*');
    expect(JSON.stringify(call)).not.toContain('&#96;');
  });

  it("parts Pi's arguments from its results", () => {
    const code = { type: 'code', path: 'prices.py', text: 'RATE = 2' };

    expect(callsIn('newer', 'pi.md')).toMatchObject([
      { subject: 'prices.py', input: [code], output: [plain('Successfully wrote to prices.py')] },
      { subject: 'prices.py', input: [], output: [code] },
      { subject: 'prices.py', input: [{ type: 'diff', text: '-RATE = 2\n+RATE = 3' }], output: [{ type: 'plain' }] },
      { subject: 'ls', input: [{ type: 'command', text: 'ls' }, { type: 'fields' }], output: [plain('prices.py')] },
    ]);
  });

  it("reads OpenCode's files and failures", () => {
    expect(callsIn('newer', 'opencode.md')).toMatchObject([
      { path: 'customers.csv', output: [{ type: 'code', firstLine: 1, text: 'PRIVATE-ROW' }] },
      { outcome: { status: 'failed', exitCode: 1 }, output: [plain('cat: nothing.txt: No such file')] },
      { subject: 'prices', outcome: { status: 'failed' }, output: [plain('Web search cancelled')] },
    ]);
  });

  it("reads Copilot CLI's files, edits and failures", () => {
    expect(callsIn('newer', 'copilot-cli.md')).toMatchObject([
      { kind: 'read', path: '/srv/shop/prices.py', output: [{ type: 'code', text: 'RATE = 2' }] },
      { kind: 'edit', input: [{ type: 'diff', text: '-RATE = 2\n+RATE = 3' }] },
      { subject: 'false', outcome: { status: 'failed', exitCode: 1 } },
    ]);
  });

  it.each(['opencode.md', 'read-json.md'])('counts the file that %s reads as output', (name) => {
    expect(JSON.stringify(reported('newer', name))).toContain('PRIVATE-ROW');
    expect(withoutOutput(reported('newer', name))).not.toContain('PRIVATE-ROW');
  });

  it('shows a comment above the first message as words', () => {
    expect(reported('newer', 'notes.md').turns[0].blocks[0].text).toBe('Cloud run: https://agents.example.com/bc-1');
  });
});

describe('questions and plans', () => {
  const flour = {
    type: 'question',
    text: 'Which flour?',
    options: [{ text: 'Rye', description: 'Dark, dense' }, { text: 'Spelt' }],
  };
  const answers = (...pairs) => [{ type: 'fields', fields: pairs.map(([name, value]) => ({ name, value })) }];
  const listed = '**Which flour?**\n\nOptions:\n- **Rye** - Dark, dense\n- **Spelt**\n';
  const printed =
    '[map[header:Flour id:f options:[map[description:Dark, dense label:Rye] map[label:Spelt]] question:Which flour?]]';
  const options = [
    { id: 'r', label: 'Rye', description: 'Dark, dense' },
    { id: 's', label: 'Spelt' },
  ];
  const json = (value) => fence('json', JSON.stringify(value));

  it.each([
    ['AskUserQuestion', `${listed}\n\n**Answer:** Rye`],
    ['question', '\n**Which flour?**\n- Rye — Dark, dense\n- Spelt\n\nAnswer: Rye'],
    [
      'request_user_input',
      `**Input:**\n\n- questions: \`${printed}\`\n\n**Result:**\n\n${fence('', '{"answers":{"f":{"answers":["Rye"]}}}')}`,
    ],
    [
      'ask_question',
      `Parameters:\n\n${json({ questions: [{ id: 'f', prompt: 'Which flour?', options }] })}\nResult:\n\n${json({ answers: [{ questionId: 'f', selectedOptionIds: ['r'] }] })}`,
    ],
  ])('reads %s', (name, body) => {
    expect(callOf(name, body)).toMatchObject({
      kind: 'question',
      subject: 'Which flour?',
      input: [flour],
      output: answers(['Which flour?', 'Rye']),
    });
  });

  it("keeps the topics of Codex's questions", () => {
    expect(callOf('request_user_input', `**Input:**\n\n- questions: \`${printed}\``).description).toBe('Flour');
  });

  it('gives each question its answer where the options tell them apart', () => {
    const outputOf = (answer) => callOf('AskUserQuestion', `${listed}\n**How much?**\n\n**Answer:** ${answer}`).output;

    expect(outputOf('Rye, 2 kg, or less')).toEqual(answers(['Which flour?', 'Rye'], ['How much?', '2 kg, or less']));
    expect(outputOf('Any, 2 kg')).toEqual(answers(['Answer', 'Any, 2 kg']));
  });

  it('shows the plan that was written to a file, and why it was refused', () => {
    const written = `${fence('md', '# Bake\n\nKnead.')}\n\n${fence('text', 'File created successfully at: /a/.claude/plans/b.md')}`;
    const refusal = "The user doesn't want to proceed. To tell you how to proceed, the user said:\nRest it first";

    expect(
      blocksIn(sessionWith(tool('Write', written), tool('ExitPlanMode', fence('text', refusal))))[1],
    ).toMatchObject({
      kind: 'approval',
      subject: 'Bake',
      input: [{ type: 'markdown', text: '# Bake\n\nKnead.' }],
      outcome: { status: 'refused' },
      output: [{ text: 'Rest it first' }],
    });
  });

  it('takes an approved plan from the result', () => {
    const call = callOf('ExitPlanMode', fence('text', 'User has approved your plan.\n\n## Approved Plan:\n# Bake'));
    expect(call).toMatchObject({ subject: 'Bake', input: [{ text: '# Bake' }], outcome: { status: 'ok' }, output: [] });
  });
});

it('publishes no word that only a result holds, where output is left out', async () => {
  const lines = [
    'PLANTED',
    '{"a":"PLANTED"}',
    'Path: `PLANTED`',
    '- path: `PLANTED`',
    '`PLANTED`',
    '+PLANTED',
    'Input: PLANTED',
    '',
  ];
  const result = fc.array(fc.constantFrom(...lines), { maxLength: 4 }).map((rows) => [...rows, 'PLANTED'].join('\n'));
  const language = fc.constantFrom('', 'text', 'json', 'diff', 'bash', 'md');
  const field = (name, value) => `**${name}:**\n${fence('text', value)}\n\n`;
  const bash = fence('bash', 'ls');

  const form = fc.constantFrom<(text: string, label: string) => string>(
    (text) => tool('Bash', `List\n\n\`ls\`\n\n${fence('text', text)}`),
    (text) => tool('Edit', fence('text', `The file /PLANTED has been updated.\n${text}`)),
    (text) =>
      tool('Write', `${fence('md', 'a')}\n\n${fence('text', `File created successfully at: /PLANTED\n${text}`)}`),
    (text) => tool('Task', `Look\n\n${fence('text', text)}`),
    (text) => tool('Skill', fence('text', `Launching skill: PLANTED\n${text}`)),
    (text) => tool('exec', `Input:\n${fence('', 'tools.exec_command({cmd:"ls"})')}\n\n${fence('', text)}`),
    (text) => tool('mcp__a__b', `**Input:**\n\n- a: \`1\`\n\n${fence('', text)}`),
    (text) => tool('grep_search', `\n\nFound 2 matches\n${text}`, ' `a`'),
    (text) => tool('edit', fence('diff', `Index: a\n--- a\n+++ a\n@@ -1,2 +1,2 @@\n ${text}\n-a\n+b`), ' `a`'),
    (text) => tool('search_replace', `**Chunk 1**\n\n${fence('diff', `- ${text}\n+ b`)}`, ' • Edit file: a'),
    (text) => tool('todo_write', `Result:\n\n${fence('json', JSON.stringify({ finalTodos: [{ content: text }] }))}`),
    (text) => tool('AskUserQuestion', `**Which?**\n\n${fence('text', text)}`),
    (text, label) => tool('read_file', `\n${fence(label, text)}`, ' `a`'),
    (text, label) => tool('run_terminal_command', `${bash}\n\nBackground: \`true\`\n\nResult:\n${fence(label, text)}`),
    (text, label) => tool('shell', `${bash}\n\nExit code: 1\n\nResult:\n${fence(label, text)}`),
    (text, label) => tool('shell', `${bash}\n\n${fence(label, text)}`),
    ...['read', 'write', 'edit', 'bash', 'grep', 'custom'].map(
      (name) => (text, label) => tool(name, field('Path', 'a') + fence(label, text)),
    ),
    (text) => `Read it\n\n\`cat a\`\n\n${fence('text', text)}`,
  );

  await fc.assert(
    fc.property(form, result, language, (write, text, label) => {
      const imported = (words) => `_**Agent**_\n\n${words}`;
      const note = imported('Resumed from a Claude Code session via SpecStory.');
      const session = readSession(transcript([note, user('Go'), imported(write(text, label))]));

      expect(JSON.stringify(session)).toContain('PLANTED');
      expect(withoutOutput(session)).not.toContain('PLANTED');
    }),
    { numRuns: 1000 },
  );
});
