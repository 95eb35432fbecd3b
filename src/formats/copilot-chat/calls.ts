import type { Outcome, ToolCall } from '../../model/session.ts';
import { pathOfUri, withoutSlashBeforeDrive } from '../folders.ts';
import type { JsonObject } from '../json-lines.ts';
import { agentCall, argumentsOf } from '../native/arguments.ts';
import { answerParts } from '../native/questions.ts';
import { completeFileCall } from '../native/results.ts';
import { firstLine } from '../native/tool-call.ts';
import { arrayOf, firstString, integerOf, objectOf, objectsOf, stringOf } from '../native/values.ts';
import { toolKindOf } from '../tool-kinds.ts';

// A call is recorded twice. VS Code keeps an invocation, which is what it showed, and Copilot keeps the model's request
// and the result. A turn that was stopped has invocations only.

/** A call as Copilot recorded it. */
export interface ModelCall {
  request: JsonObject;
  result: unknown;
}

/** Text is either a string or Markdown in an object. */
export function textOf(text: unknown): string {
  return firstString(text, objectOf(text).value);
}

export function pathOf(uri: unknown): string {
  return withoutSlashBeforeDrive(stringOf(objectOf(uri).path));
}

/** A result is a list of strings, and of trees with the text in their leaves. */
function resultText(result: unknown): string {
  const pending = objectsOf(objectOf(result).content)
    .map(({ value }) => objectOf(value).node ?? value)
    .reverse();
  const texts: string[] = [];

  while (pending.length > 0) {
    const node = pending.pop();
    const { text, lineBreakBefore, children } = objectOf(node);
    const own = firstString(node, text);
    const startsLine =
      (lineBreakBefore === true || node === own || /^<\w/.test(own)) && texts.at(-1)?.endsWith('\n') === false;

    if (own) texts.push(startsLine ? `\n${own}` : own);
    for (const child of arrayOf(children).toReversed()) pending.push(child);
  }

  return texts.join('');
}

/** What an invocation shows of the arguments. */
function shownArguments({ toolSpecificData, resultDetails, invocationMessage }: JsonObject): unknown {
  const { commandLine, command, rawInput, todoList, prompt, description } = objectOf(toolSpecificData);
  const [uri] = Object.values(objectOf(objectOf(invocationMessage).uris));
  const shown = {
    command: objectOf(commandLine).original ?? command,
    todoList,
    prompt,
    description,
    path: pathOf(uri),
  };
  return rawInput ?? objectOf(resultDetails).input ?? shown;
}

const refusals = new Map<unknown, Outcome['status']>([
  [false, 'refused'],
  [0, 'refused'],
  [5, 'cancelled'],
]);

const failure = /^(?:ERROR(?: while calling tool|:)|String replacement failed|Applying patch failed)/;

/** A file that was read comes in a fence, in some versions below a line that names it. */
function unfenced(text: string): string {
  return /^(?:File: .*?)?(`{3,20})[\w+#-]*\n([^]*)\n\1\s*$/.exec(text)?.[2] ?? text;
}

export function readCall(
  invocation: JsonObject,
  { request, result }: ModelCall = { request: {}, result: null },
): ToolCall {
  const name = firstString(request.name, invocation.toolId, 'tool');
  const input = argumentsOf(request.arguments ?? shownArguments(invocation));

  // One tool is given a sketch of the new text, which another model turns into an edit.
  const { code, ...rest } = input;
  const isSketch = toolKindOf(name) === 'edit' && typeof code === 'string';
  const call = agentCall(name, isSketch ? rest : input);
  if (isSketch) call.input.unshift({ type: 'code', ...(call.path && { path: call.path }), text: code });

  const message = textOf(invocation.invocationMessage).replace(/\[\]\(([^()\s]{1,2000})\)/g, (_, uri: string) =>
    pathOfUri(uri),
  );
  call.subject ||= firstLine(message);

  const shown = objectOf(invocation.toolSpecificData);
  const { isError, output } = objectOf(invocation.resultDetails);
  const embedded = objectsOf(output).map(({ isText, value }) => (isText ? stringOf(value) : ''));
  const text = firstString(
    resultText(result),
    objectOf(shown.terminalCommandOutput).text,
    shown.result,
    embedded.join('\n').trim(),
  );
  const exitCode = integerOf(objectOf(shown.terminalCommandState).exitCode);

  const { isConfirmed } = invocation;
  const hasFailed = isError === true || Boolean(exitCode) || failure.test(text);
  const isDone = Boolean(result ?? invocation.pastTenseMessage) || text !== '' || exitCode === 0;
  const status =
    refusals.get(objectOf(isConfirmed).type ?? isConfirmed) ?? (hasFailed ? 'failed' : isDone ? 'ok' : undefined);

  call.output = call.kind === 'question' ? answerParts(input, text) : [];
  const printed = call.output.length > 0 ? '' : call.kind === 'read' ? unfenced(text) : text;
  completeFileCall(call, { text: printed, status, exitCode });
  return call;
}

/** The two records of a call share an id only in newer versions. Otherwise calls of one kind are paired in order. */
export function pairCalls(invocations: JsonObject[], calls: ModelCall[]): Map<JsonObject, ModelCall | undefined> {
  const byId = new Map(calls.map((call) => [stringOf(call.request.id).split('__vscode')[0], call]));
  const named = ({ toolCallId }: JsonObject) => byId.get(stringOf(toolCallId).split('__vscode')[0]);

  const taken = new Set(invocations.map(named));
  const open = calls.filter((call) => !taken.has(call)).reverse();
  const byKind = Map.groupBy(open, ({ request }) => toolKindOf(stringOf(request.name)));
  const next = ({ toolId }: JsonObject) => byKind.get(toolKindOf(stringOf(toolId)))?.pop();

  return new Map(invocations.map((invocation) => [invocation, named(invocation) ?? next(invocation)]));
}
