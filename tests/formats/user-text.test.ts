import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitUserText } from '../../src/formats/user-text.ts';

const split = (text) => splitUserText(text).map((piece) => [piece.kind, piece.text]);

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
])('sorts %j', (text, pieces) => {
  expect(split(text)).toEqual(pieces);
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
