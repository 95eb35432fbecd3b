import type { Image, Outcome, ToolCall } from '../../model/session.ts';
import type { JsonObject } from '../json-lines.ts';
import { agentCall } from '../native/arguments.ts';
import { type Diff, fileDiff } from '../native/diffs.ts';
import { imageFrom } from '../native/parts.ts';
import { answerParts } from '../native/questions.ts';
import { completeFileCall, showAppliedDiffs, stoppedStatus } from '../native/results.ts';
import { firstString, integerOf, objectOf, objectsOf, stringOf } from '../native/values.ts';

export function imagesOf(files: JsonObject[]): Image[] {
  return files
    .filter(({ mime }) => stringOf(mime).startsWith('image/'))
    .map(({ url, data, uri, mime }) => imageFrom(firstString(url, data, uri), stringOf(mime)));
}

/** What stands around a result's own text. A file that was read may be followed by the instructions for its folder. */
const wrappings: Partial<Record<ToolCall['kind'], [opening: RegExp, closing: RegExp]>> = {
  read: [
    /^(?:<path>.*\n<type>.*\n<(?:content|entries)>\n?|<file>\n|Read file .*\n)/,
    /\n<\/(?:content|entries|file)>(?=$|\n\n<system-reminder>)|\n\n<system-reminder>\nInstructions from: /,
  ],
  task: [
    /^(?:task_id: .*\n\n|<(?:task|subagent) .*>\n?)(?:<task_result>\n)?/,
    /\n?<\/(?:task_result>(?:\n<\/task>)?|subagent>)$|\n\n<task_metadata>/,
  ],
  shell: [/^\(no output\)$/, /\n?Command exited with code -?\d+\.$/],
};

function unwrapped({ kind, name }: ToolCall, text: string): string {
  // A skill's text is instructions.
  if (name === 'skill') return '';

  const [opening, closing] = wrappings[kind] ?? [];
  return opening && closing ? (text.replace(opening, '').split(closing, 1)[0] ?? '') : text;
}

function appliedDiffs(call: ToolCall, { files, diff }: JsonObject): Diff[] {
  const asked = call.input.filter((part) => part.type === 'diff');
  const patches = objectsOf(files).map((file) => firstString(file.patch, file.diff));
  if (patches.length === 0) return asked.length > 1 ? [] : [{ ...asked[0], ...fileDiff(call.path, stringOf(diff)) }];

  // A patch's files are reported in the order that they were given in.
  if (patches.length !== asked.length) return [];
  return asked.map((part, index) => ({ ...part, ...fileDiff(part.path, patches[index] || part.text) }));
}

function failureOf(message: string): Outcome['status'] {
  return stoppedStatus(message) ?? (/^Tool execution (?:aborted|interrupted)/.test(message) ? 'cancelled' : 'failed');
}

export function readCall(part: JsonObject): ToolCall {
  const state = objectOf(part.state);
  const metadata = objectOf(state.metadata);
  const call = agentCall(firstString(part.tool, part.name, 'tool'), state.input);

  if (state.status === 'error') {
    const text = firstString(state.error, objectOf(state.error).message);
    completeFileCall(call, { text, status: failureOf(text) });
  }
  if (state.status !== 'completed') return call;

  const content = objectsOf(state.content);
  const output = firstString(state.output, content.flatMap(({ text }) => stringOf(text) || []).join('\n'));
  const images = imagesOf([...objectsOf(state.attachments), ...content]);
  const exitCode = integerOf(metadata.exit);

  // The result of writing a to-do list is the list again.
  call.output = call.kind === 'question' ? answerParts(objectOf(state.input), metadata) : [];
  const text = call.output.length > 0 || call.name === 'todowrite' ? '' : unwrapped(call, output);

  completeFileCall(call, { text, images, exitCode, status: exitCode ? 'failed' : 'ok' }, /^(\d{1,9})[:|](?: |$)/);
  showAppliedDiffs(call, appliedDiffs(call, metadata));
  return call;
}
