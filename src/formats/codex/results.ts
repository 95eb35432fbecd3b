import type { Outcome, ToolCall } from '../../model/session.ts';
import { isObject, type JsonObject, parseJson } from '../json-lines.ts';
import { contentsOf, imageFrom, imagesIn, outline, textsIn } from '../native/parts.ts';
import { answerParts } from '../native/questions.ts';
import { completeCall, splitRunReport, stoppedStatus, type ToolResult } from '../native/results.ts';
import { firstString, integerOf, objectOf, objectsOf, stringOf } from '../native/values.ts';
import { scriptResult } from './code-mode.ts';

type Result = ToolResult & Required<Pick<ToolResult, 'images'>>;

/** The JavaScript of a request in code mode, or else nothing. */
export function scriptOf({ name, input }: JsonObject): string {
  return name === 'exec' ? stringOf(input).trim() : '';
}

function contentResult(content: unknown): Result {
  const contents = contentsOf(content);
  return { text: textsIn(contents).join('\n'), images: imagesIn(contents) };
}

/** What the model was told: plain text, text under header lines, or text wrapped in JSON. */
function responseResult({ output, tools }: JsonObject): Result {
  const result = contentResult(output ?? objectsOf(tools).map(({ name }) => name));
  if (result.text.startsWith('Script ')) return { ...result, ...scriptResult(result.text) };

  const wrapped = result.text.startsWith('{"output"') ? objectOf(parseJson(result.text)) : {};

  if (typeof wrapped.output === 'string' && isObject(wrapped.metadata)) {
    return { ...result, text: wrapped.output, exitCode: integerOf(wrapped.metadata.exit_code) };
  }

  const run = splitRunReport(result.text);
  return run ? { ...result, text: run.output, exitCode: run.exitCode } : result;
}

function mcpResultOf({ result }: JsonObject): JsonObject {
  return objectOf(objectOf(result).Ok ?? result);
}

function errorOf({ result, error }: JsonObject): string {
  return firstString(objectOf(result).Err, error, objectOf(error).message);
}

/** What the interface showed. */
function reportResult(report: JsonObject): Result {
  const { content, structuredContent } = mcpResultOf(report);
  const result = contentResult(content ?? report.content_items);
  const streams = [report.stdout, report.stderr].map(stringOf).filter(Boolean).join('\n');
  const hits = objectsOf(report.results).map(({ title, url, snippet }) =>
    [title, url, snippet].map(stringOf).filter(Boolean).join('\n'),
  );
  const data = structuredContent ?? report.agent_statuses ?? report.agents_states;

  const texts = [
    report.aggregated_output,
    streams,
    report.formatted_output,
    result.text,
    errorOf(report),
    hits.join('\n\n'),
  ];
  return {
    text: firstString(...texts) || (Object.keys(data ?? {}).length > 0 ? outline(data) : ''),
    images: stringOf(report.result) ? [imageFrom(stringOf(report.result))] : result.images,
    exitCode: integerOf(report.exit_code),
  };
}

const failure = /^(apply_patch verification failed|failed to parse function arguments|unsupported call|\w+ failed: )/;

function statusOf(report: JsonObject, { text, exitCode }: Result): Outcome['status'] | undefined {
  if (report.status === 'declined') return 'refused';
  if (report.status === 'interrupted') return 'cancelled';
  if (exitCode !== undefined) return exitCode === 0 ? 'ok' : 'failed';
  if (report.status === 'failed' || report.success === false || mcpResultOf(report).isError || errorOf(report))
    return 'failed';
  if (report.status === 'completed' || report.success === true || isObject(report.result)) return 'ok';
  return stoppedStatus(text) ?? (failure.test(text) ? 'failed' : undefined);
}

/** Completes a call from the output that the model got and the report that the interface showed. */
export function addResult(call: ToolCall, request: JsonObject, response: JsonObject, report: JsonObject): void {
  const told = responseResult(response);
  const shown = reportResult(report);

  // The model gets a command's output cut short, or only as far as it had run.
  const result: Result = {
    text: shown.text.length > told.text.length ? shown.text : told.text,
    images: shown.images.length > 0 ? shown.images : told.images,
    exitCode: shown.exitCode ?? told.exitCode,
  };

  const asked = call.kind === 'question' && objectOf(parseJson(stringOf(request.arguments)));
  call.output = asked ? answerParts(asked, told.text) : [];

  if (call.output.length > 0) call.outcome = { status: 'ok' };
  else completeCall(call, { ...result, status: told.status ?? statusOf(report, result) });
}
