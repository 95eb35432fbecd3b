import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scriptCall, scriptResult } from '../../src/formats/codex/code-mode.ts';
import { withoutDirectives } from '../../src/formats/codex/directives.ts';
import { formats } from '../../src/formats/index.ts';
import { shellCall, specStory } from '../support/transcripts.ts';
import * as log from './native-logs.ts';

const { blocksOf, call, chain, event, item, jsonl, output, response, result, rollout, use, user } = log;
const blocksIn = (...files) =>
  blocksOf(formats.find((format) => format.detect(files[0])).read(files).sessions[0].session);
const claudeLog = (...records) => jsonl(`${log.sessionId}.jsonl`, chain([user('Go'), ...records]));
const claudeCall = (...records) => blocksIn(claudeLog(...records))[0];
const codexBlocks = (...records) => blocksIn(jsonl('rollout.jsonl', rollout(records)));

describe('a question', () => {
  const questions = [
    { id: 'flour', question: 'Which "flour"?', options: [{ label: 'Rye', description: 'Dark' }, { label: 'Spelt' }] },
    { id: 'size', question: 'How much?' },
  ];
  const fields = [
    { name: 'Which "flour"?', value: 'Rye' },
    { name: 'How much?', value: '2 kg' },
  ];
  const ask = use('t', 'AskUserQuestion', { questions });
  const sentence =
    'User has answered your questions: "Which "flour"?"="Rye", "How much?"="2 kg". You can now continue.';
  const answers = { flour: { answers: ['Rye'] }, size: { answers: ['2 kg'] } };

  it.each([
    ['a sentence', claudeCall(ask, result('t', sentence))],
    [
      'details',
      claudeCall(ask, result('t', '', { details: { answers: { 'Which "flour"?': 'Rye', 'How much?': '2 kg' } } })),
    ],
    ['JSON', codexBlocks(call('c', 'request_user_input', { questions }), output('c', JSON.stringify({ answers })))[0]],
  ])('has its options, and its answers from %s', (_, block) => {
    expect(block).toMatchObject({ kind: 'question', subject: 'Which "flour"?', outcome: { status: 'ok' } });
    expect(block.input[0].options).toEqual([{ text: 'Rye', description: 'Dark' }, { text: 'Spelt' }]);
    expect(block.output).toEqual([{ type: 'fields', fields }]);
  });
});

describe('a plan', () => {
  const refusal = "The user doesn't want to proceed with this tool use.";

  it.each([
    ['User has approved your plan. Start now.', 'ok', []],
    [`${refusal} STOP what you are doing.`, 'refused', []],
    [`${refusal} The user provided the following reason for the rejection:  Use rye`, 'refused', ['Use rye']],
  ])('answered with %j is %s', (text, status, feedback) => {
    const block = claudeCall(
      use('t', 'ExitPlanMode', { plan: '# Bake\n\nMix.' }),
      result('t', text, { isError: status !== 'ok' }),
    );

    expect(block).toMatchObject({
      kind: 'approval',
      subject: 'Bake',
      input: [{ type: 'markdown' }],
      outcome: { status },
    });
    expect(block.output.map((part) => part.text)).toEqual(feedback);
  });

  it("of Codex's is put up for approval too", () => {
    expect(codexBlocks(item('Plan', { text: '# Bake' }))).toMatchObject([{ kind: 'approval', subject: 'Bake' }]);
  });
});

describe('a file that a command prints', () => {
  const outputOf = (command, text) =>
    codexBlocks(call('c', 'exec_command', { cmd: command }), output('c', text))[0].output;

  it.each([
    ['cat src/a.py', 'x\ny', { path: 'src/a.py' }],
    ["cd app && sed -n '4,5p' 'my file.py'", 'x\ny', { path: 'my file.py', firstLine: 4 }],
    ['sed -n 4,6p a.py', '\nx\ny', { path: 'a.py' }],
    ["nl -ba a.py | sed -n '4,5p'", '     4\tx\n     5\ty', { path: 'a.py', firstLine: 4 }],
    ['head -n 2 a.py', 'x\ny', { path: 'a.py' }],
  ])('with %s is code', (command, text, facts) => {
    expect(outputOf(command, text)).toEqual([{ type: 'code', text: 'x\ny', ...facts }]);
  });

  it.each([
    ['cat a.py b.py', 'x'],
    ['cat *.py', 'x'],
    ['cat a.py | wc -l', '2'],
    ['cat a.py && ls', 'x'],
    ['cat a.py', 'cat: a.py: No such file or directory'],
  ])('but the output of %s, %j, is not', (command, text) => {
    expect(outputOf(command, text)).toEqual([{ type: 'plain', text }]);
  });

  it('is code in SpecStory too', () => {
    const [block] = blocksIn({ path: 'a.md', text: specStory('a', [['Go', shellCall('cat a.py', 'x')]]) });
    expect(block.output).toEqual([{ type: 'code', path: 'a.py', text: 'x' }]);
  });
});

it('takes a missing subject from the files that the result names', () => {
  const told = output('c', 'Success. Updated the following files:\nM a.js\nA b.js');
  expect(codexBlocks(call('c', 'apply_patch', {}), told)).toMatchObject([{ subject: 'a.js and 1 more', path: 'a.js' }]);
});

describe('output that Claude Code saved beside its log', () => {
  const stub = (name) =>
    `<persisted-output>\nOutput too large (1MB). Full output saved to: C:\\logs\\${log.sessionId}\\tool-results\\${name}\n\nPreview (first 2KB):\nThe\n</persisted-output>`;
  const main = (name) => claudeLog(use('t', 'Bash', { command: 'make' }), result('t', stub(name)));

  it.each([
    ['a.txt', 'The whole'],
    ['a.json', '[{"type":"text","text":"The whole"}]'],
  ])('is read from %s', (name, text) => {
    const [block] = blocksIn(main(name), { path: `copy/${log.sessionId}/tool-results/${name}`, text });
    expect(block.output).toEqual([{ type: 'plain', text: 'The whole' }]);
  });

  it('leaves its preview once the file is gone', () => {
    expect(blocksIn(main('a.txt'))[0].output[0].text).toMatch(/^Output too large[^<]*\nThe$/);
  });
});

describe('a script in code mode', () => {
  const shown = (script) => scriptCall(script).input.map((part) => (part.type === 'code' ? 'script' : part.text));

  it.each([
    [
      'await Promise.all([tools.exec_command({cmd:`ls`}), tools.exec_command({"cmd":\'pwd\', tty: null})])',
      ['ls', 'pwd'],
    ],
    ['const cmd = "ls"; // tools.exec_command({cmd:"no"})\ntools.exec_command({cmd})', ['ls']],
    ['if (ready) tools.exec_command({cmd:"ls"})', ['ls', 'script']],
    ['tools.exec_command({cmd:"rm " + name})', ['script']],
    ['tools.exec_command({cmd:`rm ${name}`})', ['script']],
    ['tools.exec_command({cmd:"git sta\n...', ['git sta', 'script']],
    ['text(1 + 1)', ['script']],
  ])('%j shows %j', (script, parts) => expect(shown(script)).toEqual(parts));

  it('is one call whatever it holds', async () => {
    const scrap = fc.constantFrom(
      ...'tools .exec_command( .apply_patch( { } [ ] cmd : , "a" ` ${ " const = / \\ )'.split(' '),
    );
    await fc.assert(
      fc.property(fc.array(scrap, { maxLength: 30 }), (scraps) => {
        expect(scriptCall(scraps.join(' '))).toMatchObject({ type: 'tool', name: 'exec' });
      }),
    );
  });

  it('does not repeat a call that is reported on its own', () => {
    const blocks = codexBlocks(
      response('custom_tool_call', { call_id: 'c', name: 'exec', input: 'tools.exec_command({cmd:"ls"})' }),
      item('CommandExecution', { id: 'inner', command: 'ls', exit_code: 0 }),
      output('c', 'Script completed\nWall time 1 seconds\nOutput:\n'),
      event('agent_message', { message: 'Done' }),
    );
    expect(blocks.map(({ kind }) => kind)).toEqual(['other', 'shell', undefined]);
  });

  it('has the output and the exit code that it printed', () => {
    const printed = '{"status":"fulfilled","value":{"exit_code":1,"output":"1 failed\\n"}}';
    expect(scriptResult(`Script completed\nWall time 1 seconds\nOutput:\n${printed}`)).toEqual({
      text: '1 failed',
      exitCode: 1,
    });
  });
});

describe('a directive', () => {
  it('that is unknown is shown as words', () => {
    expect(withoutDirectives('::git-push{cwd="/srv/shop" branch="a \\"b\\""}')).toBe(
      '*git push* (cwd: /srv/shop, branch: a "b")',
    );
  });

  it.each([
    '```\n::git-push{a="b"}\n```',
    'Write `::git-push{a="b"}`.',
    'Use p::before{} or a :hover{}.',
    'std::vector{size=1}',
  ])('is not found in %j', (text) => expect(withoutDirectives(text)).toBe(text));
});
