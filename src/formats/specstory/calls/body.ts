import type { ToolPart } from '../../../model/session.ts';
import { isObject, parseJson } from '../../json-lines.ts';
import { trimBlankLines } from '../../user-text.ts';
import { diffPart, isRequestedDiff } from './diffs.ts';
import { addArgument, addPart, argumentName, decodeEntities, type CallDraft } from './draft.ts';
import { readerOfLine } from './lines.ts';
import { joinedAnswerParts, readListedQuestions } from './questions.ts';
import { readFileResult, readJsonResult, readResult } from './results.ts';
import { sectionsOf, type Section, type CallSide } from './sections.ts';

type Fence = Extract<Section, { type: 'fence' }>;

/** Text of no known form is kept, as Markdown where it plainly is that, and otherwise with its line breaks. */
function flushLoose(draft: CallDraft, side: CallSide): void {
  const text = trimBlankLines(draft.loose.splice(0).join('\n'));
  if (!text) return;

  const isFirst = side === 'input' && draft.call.input.length === 0 && draft.caption === undefined;
  const isMarkdown = /^(?:Directory: )?\*\*|(?:^|\n)\|.*\|\n\|-/.test(text);

  if (isFirst && !text.includes('\n')) draft.caption = text.trim().replace(/^\*(Called tool)\*/, '$1');
  else addPart(draft.call[side], { type: isMarkdown ? 'markdown' : 'plain', text });
}

/** An argument that is named but given no fence. */
function flushArgument(draft: CallDraft): void {
  if (draft.openArgument) draft.loose.unshift(`${draft.openArgument}:`);
  draft.openArgument = undefined;
}

function addArguments(draft: CallDraft, json: string): boolean {
  const args = parseJson(json);
  if (isObject(args)) for (const [name, value] of Object.entries(args)) addArgument(draft, name, value);
  return isObject(args);
}

function inputParts(draft: CallDraft, { language, text }: Fence): ToolPart[] {
  const { kind, name: tool } = draft.call;
  const isFile = kind === 'write' && !draft.listsArguments;
  const isCommand = kind === 'shell' && /^(bash|sh|shell)$/.test(language);
  const name = draft.openArgument ?? (isCommand ? 'command' : tool === 'exec' ? 'script' : undefined);
  draft.openArgument = undefined;

  if (name) addArgument(draft, name, text);
  if (name || !text.trim() || (language === 'json' && !isFile && addArguments(draft, text))) return [];

  return [language === 'diff' ? diffPart(draft, text) : { type: 'code', text, ...(language && { language }) }];
}

function outputParts(draft: CallDraft, { language, text }: Fence): ToolPart[] {
  if (language === '' || language === 'text') return readResult(draft, text);
  if (draft.call.kind === 'read') return readFileResult(text, language);

  const json = language === 'json' ? parseJson(text) : undefined;
  if (isObject(json)) return readJsonResult(draft, json);
  return [
    language === 'diff' && draft.call.input.length === 0 ? diffPart(draft, text) : { type: 'code', text, language },
  ];
}

/** The editor escapes diffs and output in full, and only backticks in JSON. */
function decoded({ language, text }: Fence): string {
  if (language === 'json') return text.replaceAll('&#96;', '`');
  return /^(diff|text|)$/.test(language) ? decodeEntities(text) : text;
}

function readFence(draft: CallDraft, fence: Fence, isEncoded: boolean): void {
  const { call, fromResult } = draft;
  const text = (isEncoded ? decoded(fence) : fence.text).replaceAll('\\```', '```');
  const isInput = fence.side === 'input';

  const isMadeByTool = isInput && fence.language === 'diff' && !draft.openArgument && !isRequestedDiff(draft, text);
  const parts = isMadeByTool ? fromResult.input : call[fence.side];
  for (const part of (isInput ? inputParts : outputParts)(draft, { ...fence, text })) addPart(parts, part);
}

/** Text that stands between the input and the output is input only as a call's one line of description, or its prompt. */
function sideOfLoose({ call, loose }: CallDraft, before: CallSide, after: CallSide): CallSide {
  if (before === after) return before;
  if (before === 'output') return 'output';
  return call.kind === 'task' || !loose.join('\n').trim().includes('\n') ? 'input' : 'output';
}

/** Takes what comes before the sections, and returns the rest: a line of JSON, or questions and their answer. */
function readOpening(draft: CallDraft, body: string, hasSummary: boolean): string {
  const json = hasSummary ? undefined : /^\s*\{.*/.exec(body)?.[0];
  if (json && addArguments(draft, json)) return body.slice(json.length);

  const listed = draft.call.kind === 'question' ? readListedQuestions(body) : undefined;
  if (!listed) return body;

  const { questions, rest } = listed;
  const answer = /^\*{0,2}Answers?:\*{0,2}([^]*)/.exec(rest)?.[1];
  addArgument(draft, 'questions', questions);
  if (!answer?.trim()) return rest;

  draft.call.output = joinedAnswerParts({ questions }, answer);
  return '';
}

/** Each provider has its own form of body, and all are made of the same few sections. */
export function readBody(draft: CallDraft, body: string, form: { isEncoded: boolean; hasMainArgument: boolean }): void {
  const { call } = draft;
  const hasBareResults = form.hasMainArgument && (call.kind === 'search' || call.kind === 'read');
  let side: CallSide = 'input';

  for (const section of sectionsOf(readOpening(draft, body, form.hasMainArgument), call.kind, hasBareResults)) {
    const read = section.type === 'line' ? readerOfLine(draft, section.text, section.side) : undefined;

    if (section.type === 'line' && !read) {
      draft.loose.push(section.text);
      if (section.side === 'output') side = 'output';
      continue;
    }

    if (section.type !== 'fence' || section.side === 'output') flushArgument(draft);
    flushLoose(draft, sideOfLoose(draft, side, section.side));
    side = section.side;

    if (section.type === 'fence') readFence(draft, section, form.isEncoded);
    else if (section.type === 'line') read?.();
    else if (section.type === 'field') {
      if (side === 'input' && !/^Edit \d+$/.test(section.name)) draft.openArgument = argumentName(section.name);
    } else if (side === 'input') draft.listsArguments = true;
    else if (section.name === 'Error') call.outcome = { status: 'failed' };
  }

  // A call that has not returned has only its description. Other text at the end is taken for a result.
  flushArgument(draft);
  const isDescription = call.kind === 'task' && draft.args.size === 0;
  flushLoose(draft, isDescription ? side : 'output');
}
