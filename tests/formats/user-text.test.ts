import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitUserText, turnOpening, withoutWrappers } from '../../src/formats/user-text.ts';

const split = (text) => splitUserText(text).map((part) => [part.kind, part.text]);

it.each([
  [
    '<command-name>/review</command-name>\n  <command-message>review</command-message>\n  <command-args>src</command-args>',
    [['command', '/review src']],
  ],
  ['<command-message>init is working…</command-message>\n<command-name>init</command-name>', [['command', '/init']]],
  ['<local-command-stdout>Set model</local-command-stdout>', [['command-output', 'Set model']]],
  ['<local-command-stdout>(no content)</local-command-stdout>', []],
  ['<bash-input> ls</bash-input>', [['shell', 'ls']]],
  ['<bash-stdout></bash-stdout><bash-stderr>  no\n</bash-stderr>', [['command-output', '  no']]],
  [
    '<ide_opened_file>a.py</ide_opened_file>\nFix it',
    [
      ['text', 'Fix it'],
      ['context', 'a.py'],
    ],
  ],
  [
    'One\n<system-reminder>Hush</system-reminder>\nTwo',
    [
      ['text', 'One\n\nTwo'],
      ['context', 'Hush'],
    ],
  ],
  [
    '<task-notification>\n<task-id>7</task-id>\n<status>completed</status>\n<summary>Baked</summary>\n</task-notification>',
    [['status', 'completed: Baked']],
  ],
  ['[Request interrupted by user for tool use]', [['interruption', 'Request interrupted by user for tool use']]],
  [
    '[Request interrupted by user]\nUse rye',
    [
      ['interruption', 'Request interrupted by user'],
      ['text', 'Use rye'],
    ],
  ],
  [
    'This session is being continued from a previous conversation.',
    [['compaction', 'This session is being continued from a previous conversation.']],
  ],
])('sorts %j', (text, parts) => {
  expect(split(text)).toEqual(parts);
});

it.each([
  '<div>Real markup</div>',
  'What is <system-reminder>this</system-reminder> for?',
  'I saw this:\n<command-name>/clear</command-name>',
  '```\n<system-reminder>quoted</system-reminder>\n```',
  '<bash-input>never closed',
  '    indented code',
])('leaves %j as it was typed', (text) => {
  expect(split(text)).toEqual([['text', text]]);
});

it('loses no word, however tags are mixed in', async () => {
  const tags = ['system-reminder', 'bash-input', 'bash-stdout', 'ide_selection', 'task-notification'];
  const mark = fc.constantFrom('\n', '\n```\n', ' ', ...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]));

  await fc.assert(
    fc.property(fc.array(fc.array(mark, { maxLength: 3 })), (gaps) => {
      const kept = JSON.stringify(split(gaps.map((gap, index) => `${gap.join('')}w${index}w`).join('')));
      for (const index of gaps.keys()) expect(kept).toContain(`w${index}w`);
    }),
  );
});

function opened(text) {
  const { prompt, notice } = turnOpening({ kind: 'text', text });
  return [prompt?.text ?? null, ...(notice ? [notice.kind, notice.text] : [])];
}

it.each([
  ['<pasted_content id="a4">\nTypeError\n</pasted_content id="a4">\n\nWhy?', ['TypeError\n\nWhy?']],
  ['<timestamp>Monday</timestamp>\n<user_query>\nFix it\n</user_query>', ['Fix it']],
  ['<context>\nToday\n</context>\n<userRequest>Fix it</userRequest>', ['Fix it']],
  [
    '<in-app-browser-context source="ui">\n- Current URL: https://example.com\n</in-app-browser-context>\n\n## My request:\nGo',
    ['Go'],
  ],
  ['# In app browser:\n- Current URL: https://example.com\n\n## My request for Codex:\nGo', ['Go']],
  [
    '# Diff comments:\n\n## Comment 1\nFile: a.js\nLines: 4\nComment:\nRename it\n\n## My request for Codex:\n',
    ['Rename it\n\n`a.js:4`'],
  ],
  [
    'Another Claude session sent a message:\n<teammate-message teammate_id="a">\nTwelve.\n</teammate-message>',
    [null, 'status', 'Twelve.'],
  ],
  ['<teammate-message>\n{"type":"idle","from":"a"}\n</teammate-message>', [null, 'status', 'type: idle, from: a']],
  ['<environment_context>\n<cwd>/srv</cwd>\n</environment_context>', [null, 'context', '']],
  ['Base directory for this skill: /a\n\nSort.', [null, 'context', 'Base directory for this skill: /a\n\nSort.']],
  [
    '<never_seen a="1">\n<inner_part>\nRain\n</inner_part>\n<wind>3</wind>\n</never_seen>',
    [null, 'context', 'Rain\nwind: 3'],
  ],
  ['<weather-report>Rain</weather-report>\nFix it', ['Fix it', 'context', 'Rain']],
  ['Fix it\n\n<weather_report>\nRain\n</weather_report>', ['Fix it', 'context', 'Rain']],
])('opens a turn with %j', (text, opening) => {
  expect(opened(text)).toEqual(opening);
});

it.each([
  '<div>\nReal markup\n</div>\nWhy is it blank?',
  '<my-card>\n<p>Hello</p>\n</my-card>\nWhy is it blank?',
  '<my-card>Hello</my-card> is blank',
  'Parse this:\n<line_item>Tea</line_item>',
  'Look\n```\n<line_item>Tea</line_item>\n```',
  `${'[Image: a] '.repeat(60)}Why?`,
  '# Notes:\n\nSort them',
  'What is <user_query>this</user_query> for?',
])('keeps %j as the prompt', (text) => {
  expect(opened(text)).toEqual([text]);
});

it('drops the usage of a task from its notification', () => {
  const usage = '<usage><tool_uses>2</tool_uses></usage>';
  expect(split(`<task-notification>\n<result>Done</result>\n${usage}\n</task-notification>`)).toEqual([
    ['status', 'Done'],
  ]);
});

it('loses no word of an unknown wrapper, or around one', async () => {
  const mark = fc.constantFrom('\n', ' ', ':', ...['a_b', 'c-d', 'div'].flatMap((tag) => [`<${tag}>`, `</${tag}>`]));

  await fc.assert(
    fc.property(fc.array(fc.array(mark, { maxLength: 3 })), fc.array(mark, { maxLength: 2 }), (gaps, end) => {
      const kept = withoutWrappers(gaps.map((gap, index) => `${gap.join('')}w${index}w`).join('') + end.join(''));
      for (const index of gaps.keys()) expect(kept).toContain(`w${index}w`);
    }),
  );
});
