import { describe, expect, it } from 'vitest';
import { agent, blocksIn, fence, fixture, readSession, tool, transcript, user } from './specstory-support.ts';

const sessionIn = (name) => readSession(fixture('specstory', name).text, name);
const callsIn = (name) => blocksIn(sessionIn(name), 'tool');
const callOf = (...call) => blocksIn(readSession(transcript([user('Go'), agent(tool(...call))])), 'tool')[0];
const plain = (text) => ({ type: 'plain', text });
const command = (text) => ({ type: 'command', text });

describe('Claude Code', () => {
  it('parts a command from its description and its output, whatever fences that holds', () => {
    expect(callsIn('2026-06-03_10-00-00Z-why-does-this-recipe.md')[1]).toEqual({
      type: 'tool',
      name: 'Bash',
      kind: 'shell',
      subject: 'tail -n 3 GUIDE.md',
      description: 'Show the end of the guide',
      input: [command('tail -n 3 GUIDE.md')],
      output: [plain('bake --proof 2h\n```\nEnjoy the loaf.')],
    });
  });

  it('keeps a command of several lines whole, fenced or in a code span', () => {
    const script = 'cat <<EOF\n```\ncode\n```\nEOF';

    expect(callOf('Bash', `${fence('bash', script)}\n\n${fence('text', 'ok')}`).input).toEqual([command(script)]);
    expect(callOf('Bash', `Two\n\n\`echo "a\n\nb"\`\n\n${fence('', 'a')}`).input).toEqual([command('echo "a\n\nb"')]);
  });

  it('takes the numbers out of a file, and keeps what follows it', () => {
    const call = callOf(
      'Read',
      ` \`./a.py\`\n\n${fence('text', '     7→def a():\n     8→\n     9→\treturn 1\n\nTruncated.')}`,
    );

    expect(call.output).toEqual([
      { type: 'code', path: './a.py', firstLine: 7, text: 'def a():\n\n\treturn 1' },
      plain('Truncated.'),
    ]);
  });

  it('finds where a written file ends, and its path in the result', () => {
    const content = `# Use\n\n${fence('sh', 'make')}\n\n${fence('text', 'built')}`;
    const call = callOf(
      'Write',
      `${fence('md', content)}\n\n${fence('text', 'File created successfully at: /a b/USE.md')}`,
    );

    expect(call).toMatchObject({
      path: '/a b/USE.md',
      subject: '/a b/USE.md',
      input: [{ type: 'code', text: content }],
    });
  });

  it.each([
    ['fine', undefined],
    ['exit: 1', undefined],
    ['the log says\nExit code 3', undefined],
    ['Exit code 2\nno such file', { status: 'failed', exitCode: 2 }],
    ['<tool_use_error>Bad input</tool_use_error>', { status: 'failed' }],
    ["The user doesn't want to proceed with this tool use.", { status: 'refused' }],
  ])('gives an outcome only where the output states one: %j', (output, outcome) => {
    expect(callOf('Bash', `\`ls\`\n\n${fence('text', output)}`).outcome).toEqual(outcome);
  });

  it('reads a checklist, with the result that follows its closing tag', () => {
    expect(callsIn('2025-12-06_19-04-39Z-tidy-the-loom-settings.md')[0]).toMatchObject({
      input: [{ type: 'checklist', items: [{ text: 'Find unused settings', status: 'active' }] }],
      output: [plain('Task list saved.')],
    });
  });

  it('works out the folder from a file that is read and then edited', () => {
    const read = (path) => agent(tool('Read', ` \`${path}\``));
    const edit = agent(tool('Edit', fence('text', 'The file /srv/app/docs/README.md has been updated.')));

    expect(readSession(transcript([user('Go'), read('./README.md'), read('./docs/README.md'), edit])).cwd).toBe(
      '/srv/app',
    );
    expect(readSession(transcript([user('Go'), edit])).cwd).toBeUndefined();
  });
});

describe('other providers', () => {
  it("reads Codex's exit code, and puts its report below the output", () => {
    const [call] = callsIn('2026-03-30_01-20-14+0800.md');

    expect(call).toMatchObject({ subject: 'sort < stock.csv', outcome: { status: 'ok', exitCode: 0 } });
    expect(call.output.map(({ type }) => type)).toEqual(['plain', 'fields']);
    expect(call.output[0].text).toMatch(/^烏龍/);
  });

  it('takes the folder from `pwd`', () => {
    expect(readSession(transcript([agent(tool('exec_command', fence('', '/srv/tea'), ' `pwd`'))])).cwd).toBe(
      '/srv/tea',
    );
  });

  it('gives each file of a patch its own diff', () => {
    const body = `**Add: \`a\`**\n\n${fence('diff', '+1')}\n\n**Delete: \`b\`**\n\n**Update: \`c\`**\n\n${fence('diff', '*** Move to: d\n- 2')}`;

    expect(callOf('apply_patch', body).input).toEqual([
      { type: 'diff', path: 'a', change: 'created', text: '+1' },
      { type: 'diff', path: 'b', change: 'deleted', text: '' },
      { type: 'diff', path: 'd', movedFrom: 'c', text: '- 2' },
    ]);
  });

  it("decodes Cursor's diffs and output once, and its commands never", () => {
    const [edit, shell] = callsIn('2026-01-03_12-46Z-温室の温度グラフ.md');
    const diff = '@@ -4,1 +4,1 @@\n-return <Dot />;\n+return <Dot hot={t > 30} />;';

    expect(edit.input).toEqual([{ type: 'diff', path: 'src/Chart.tsx', text: diff }]);
    expect(shell.input).toEqual([command('node <<EOF\nconsole.log(29 < 30)\nEOF')]);

    const split = tool('run_terminal_cmd', `${fence('bash', 'echo &lt;')}\n\n${fence('', '&amp;lt;')}`).replace(
      '><',
      '>\n<',
    );
    const [call] = blocksIn(readSession(transcript([agent(split)])));
    expect(call).toMatchObject({ input: [command('echo &lt;')], output: [plain('&lt;')] });
  });

  it("reads Cursor's JSON, to-dos and status", () => {
    const result = JSON.stringify({ finalTodos: [{ content: 'Ring', status: 'completed' }] });
    const call = callOf(
      'todo_write',
      `Parameters:\n\n${fence('json', '{}')}\nResult:\n\n${fence('json', result)}\nStatus: **completed**`,
    );

    expect(call.input).toEqual([{ type: 'checklist', items: [{ text: 'Ring', status: 'done' }] }]);
    expect(call.outcome).toEqual({ status: 'ok' });
  });

  it('marks a cancelled Cursor call', () => {
    const outcomes = callsIn('2026-04-09_17-40-06Z-bell-schedule-cleanup.md').map(({ outcome }) => outcome);
    expect(outcomes).toEqual([undefined, undefined, { status: 'cancelled' }]);
  });

  it("shows Gemini's new text as code, since it is no diff", () => {
    const [edit, shell] = callsIn('2025-12-02_23-39-10Z-rename-the-orchard-key.md');

    expect(edit).toMatchObject({
      path: '/srv/orchard/config.ini',
      input: [{ type: 'code' }],
      output: [plain('Changed one place.')],
    });
    expect(shell.outcome).toEqual({ status: 'ok', exitCode: 0 });
  });

  it("reads Copilot's arguments, fenced ones included", () => {
    const list = '[map[description:By month. id:1 status:in-progress title:Sort]]';

    expect(
      callOf('create_file', `**Input:**\n\n- content:\n\n${fence('', 'a: 1')}\n\n- filePath: \`c:\\a.yml\``).input,
    ).toEqual([{ type: 'code', path: 'c:\\a.yml', text: 'a: 1' }]);
    expect(callOf('manage_todo_list', `**Input:**\n\n- todoList: \`${list}\``).input).toEqual([
      { type: 'checklist', items: [{ text: 'Sort: By month.', status: 'active' }] },
    ]);
  });

  it('keeps the lines of a body with no fence, as output', () => {
    const output = '  12 a.txt\nError: b.txt is missing\n* c: 3';
    const call = callOf('Bash', `{"command": "wc -l *"}\n${output}`);

    expect(call).toMatchObject({ input: [command('wc -l *')], output: [plain(output)] });
    expect(call.outcome).toBeUndefined();
  });

  it("reads the extension's named blocks, and leaves a rule in their output alone", () => {
    const blocks = [
      'Tool use: **read_file**\n\nRead file: a.js',
      `Tool use: **run_terminal_cmd**\n\n${fence('bash', 'cat a.md')}\n\n${fence('', 'a\n\n---\n\nb')}`,
      'Tool use: **grep**\n\n<details>\n<summary>Grep for "a" • 1 match</summary>\n\n| Line |\n|--|\n| 1 |\n\n</details>',
    ];
    const session = readSession(
      `<!-- Generated by SpecStory -->\n\n# A\n\n_**Assistant**_\n\n${blocks.join('\n\n---\n\n')}`,
    );

    expect(blocksIn(session)).toMatchObject([
      { name: 'read_file', path: 'a.js' },
      { subject: 'cat a.md', output: [plain('a\n\n---\n\nb')] },
      { subject: 'Grep for "a" • 1 match', output: [{ type: 'markdown' }] },
    ]);
  });
});

describe('where a call ends', () => {
  const list = tool('Bash', `\`ls\`\n\n${fence('text', 'a')}`);

  it('lets prose follow it under the same header', () => {
    const session = readSession(transcript([user('One'), agent(`${list}\n\nThere is one.`), user('Two'), agent(list)]));
    expect(session.turns.map(({ blocks }) => blocks.map(({ type }) => type))).toEqual([['tool', 'text'], ['tool']]);
  });

  it('does not pair a quoted opener with a stray closer in a later turn', () => {
    const quote = (text) => tool('Bash', `\`cat old.md\`\n\n${fence('text', text)}`);
    const head = agent(quote(`a\n\n${list.split('\n')[0]}`), '09:00:01');
    const tail = agent(quote('</details></tool-use>'), '09:05:00');

    expect(readSession(transcript([user('One'), head, user('Two'), tail])).turns).toHaveLength(2);
  });

  it('keeps a call that was cut off mid-write', () => {
    const text = transcript([user('One'), agent(list)]);
    expect(blocksIn(readSession(text.slice(0, text.lastIndexOf('\n```'))))).toMatchObject([{ output: [plain('a')] }]);
  });
});

describe('subagents', () => {
  const task = (result) => agent(tool('Task', `Look\n\n${fence('text', result)}`));
  const ask = (text) => `_**Agent - sidechain (2026-06-02 09:00:01Z)**_\n\n${text}`;
  const say = (text) => `_**Agent - sidechain (haiku 2026-06-02 09:00:02Z)**_\n\n${text}`;
  const words = ({ prompt, blocks }) => [prompt, ...blocks.map(({ text }) => text)];

  it.each(['2025-08-05_14-00-09Z-audit-the-kiln-notes.md', '2026-06-02_09-00-00Z-where-is-the-toll.md'])(
    'nests a sidechain under its call in %s',
    (name) => {
      expect(callsIn(name)[0].subagent).toMatchObject({ prompt: expect.any(String), blocks: [{ name: 'Read' }] });
    },
  );

  it('credits the steps of two that run at once to neither, and each answer to its own', () => {
    const messages = [
      task('North'),
      ask('A'),
      say('a1'),
      task('South'),
      ask('B'),
      say('either'),
      say('North'),
      say('b2'),
      say('South'),
    ];
    const { blocks } = readSession(transcript([user('Go'), ...messages])).turns[0];

    expect(blocks.map((block) => words(block.subagent ?? block))).toEqual([
      ['A', 'a1', 'North'],
      ['B', 'b2', 'South'],
      [null, 'either'],
    ]);
  });

  it('lets one with no call stand alone, even after a call of an earlier turn', () => {
    const { turns } = readSession(transcript([user('One'), task('x'), user('Two'), ask('A'), say('a')]));
    expect(turns[1].blocks.map(words)).toEqual([['A', 'a']]);
  });
});

it("keeps a notification's ids below its words", () => {
  const text = '<task-notification>\n<task-id>a1</task-id>\n<summary>Done</summary>\n</task-notification>';
  expect(blocksIn(readSession(transcript([user(text)])))[0].text).toMatch(/^Done\s+task-id: a1$/);
});
