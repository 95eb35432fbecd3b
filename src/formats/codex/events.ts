import type { JsonObject } from '../json-lines.ts';
import { textOf } from '../native/parts.ts';
import { type ThreadEntry, notice, notices } from '../native/thread.ts';
import { toolCall } from '../native/tool-call.ts';
import { countOf, firstString, objectOf, objectsOf, stringOf } from '../native/values.ts';
import { commandText } from './arguments.ts';
import { findingText } from './directives.ts';

type ReadEvent = (data: JsonObject) => ThreadEntry[];

function reviewFinding({ title, body, code_location }: JsonObject): string {
  const { absolute_file_path: path, line_range: lines } = objectOf(code_location);
  const place = stringOf(path) && `${stringOf(path)}:${countOf(objectOf(lines).start)}`;
  return findingText(stringOf(title), place, stringOf(body));
}

const review: ReadEvent = ({ review_output }) => {
  const { overall_explanation, findings } = objectOf(review_output);
  const text = textOf([stringOf(overall_explanation), ...objectsOf(findings).map(reviewFinding)]);
  return text ? [{ type: 'text', text }] : [];
};

const reviewRequest: ReadEvent = ({ target, user_facing_hint }) => [
  { kind: 'command', text: `/review ${firstString(objectOf(target).instructions, user_facing_hint)}`.trim() },
];

const rollback: ReadEvent = ({ num_turns }) => {
  const count = countOf(num_turns);
  return [
    notice('rewind', count ? `Went back ${count} ${count === 1 ? 'turn' : 'turns'}` : 'Went back to an earlier turn'),
  ];
};

const ownCommand: ReadEvent = ({ source, command, aggregated_output }) =>
  source === 'user_shell'
    ? [{ kind: 'shell', text: commandText(command) }, ...notices('command-output', stringOf(aggregated_output))]
    : [];

const status: ReadEvent = ({ message }) => notices('status', stringOf(message));

/** What is neither a message nor a tool call, by its side and type. */
export const events = new Map<string, ReadEvent>([
  ['log compacted', ({ message }) => [notice('compaction', textOf(message))]],
  ['model agent_message', ({ content }) => notices('status', textOf(content).replace(/\nPayload:$/, ''))],
  ['shown error', ({ message }) => notices('error', stringOf(message))],
  ['shown task_complete', ({ error }) => notices('error', stringOf(objectOf(error).message))],
  ['shown warning', status],
  ['shown undo_completed', status],
  ['shown turn_aborted', ({ reason }) => [notice('interruption', reason === 'interrupted' ? '' : stringOf(reason))]],
  ['shown thread_rolled_back', rollback],
  [
    'shown thread_goal_updated',
    ({ goal }) => notices('status', stringOf(objectOf(goal).objective).replace(/^(?=.)/s, 'Goal: ')),
  ],
  ['shown guardian_assessment', ({ rationale }) => notices('status', stringOf(rationale))],
  ['shown entered_review_mode', reviewRequest],
  ['shown EnteredReviewMode', reviewRequest],
  ['shown exited_review_mode', review],
  ['shown ExitedReviewMode', review],
  ['shown exec_command_end', ownCommand],
  ['shown CommandExecution', ownCommand],
  ['shown Plan', ({ text }) => [toolCall('Plan', { plan: stringOf(text) }, 'approval')]],
]);
