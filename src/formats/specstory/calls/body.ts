import type { ToolPart } from '../../../model/session.ts';
import { isObject, parseJson } from '../../json-lines.ts';
import { trimBlankLines } from '../../user-text.ts';
import { addArgument, addPart, decodeEntities, type Draft } from './draft.ts';
import { readerOfLine } from './lines.ts';
import { readJsonResult, readResult } from './results.ts';
import { sectionsOf, type Section, type Side } from './sections.ts';

type Fence = Extract<Section, { type: 'fence' }>;

/** Text of no known form is kept, as Markdown where it plainly is that, and otherwise with its line breaks. */
function flushLoose(draft: Draft, side: Side): void {
  const text = trimBlankLines(draft.loose.splice(0).join('\n'));
  if (!text) return;

  const isFirst = side === 'input' && draft.call.input.length === 0 && draft.caption === undefined;
  const isMarkdown = /^(?:Directory: )?\*\*|(?:^|\n)\|.*\|\n\|-/.test(text);

  if (isFirst && !text.includes('\n')) draft.caption = text.trim().replace(/^\*(Called tool)\*/, '$1');
  else addPart(draft, side, { type: isMarkdown ? 'markdown' : 'plain', text });
}

/** An argument that is named but given no fence. */
function flushArgument(draft: Draft): void {
  if (draft.openArgument) draft.loose.unshift(`${draft.openArgument}:`);
  draft.openArgument = undefined;
}

function diffPart({ call, diffPath }: Draft, text: string): ToolPart {
  if (diffPath) return { type: 'diff', text, path: diffPath };

  // Gemini labels the new text a diff.
  if (call.name === 'replace' && !text.startsWith('@@')) return { type: 'code', text };

  // Cursor puts a space after each line's mark.
  const isSpaced = /^(?:edit_file|search_replace|write$)/.test(call.name) && !/^[-+ ][^ \n]/m.test(text);
  return { type: 'diff', text: isSpaced ? text.replace(/(?<=^|\n)([-+ ]) /g, '$1') : text };
}

function addArguments(draft: Draft, json: string): boolean {
  const args = parseJson(json);
  if (isObject(args)) for (const [name, value] of Object.entries(args)) addArgument(draft, name, value);
  return isObject(args);
}

function inputParts(draft: Draft, { language, text }: Fence): ToolPart[] {
  const { kind } = draft.call;
  const isFile = kind === 'write' && !draft.listsArguments;
  const name = draft.openArgument ?? (kind === 'shell' && /^(bash|sh|shell)$/.test(language) ? 'command' : undefined);
  draft.openArgument = undefined;

  if (name) addArgument(draft, name, text);
  if (name || !text.trim() || (language === 'json' && !isFile && addArguments(draft, text))) return [];

  return [language === 'diff' ? diffPart(draft, text) : { type: 'code', text, ...(language && { language }) }];
}

function outputParts(draft: Draft, { language, text }: Fence): ToolPart[] {
  if (language === '' || language === 'text') return readResult(draft.call, text);
  if (language === 'diff') return [diffPart(draft, text)];

  const json = language === 'json' && draft.call.kind !== 'read' ? parseJson(text) : undefined;
  return isObject(json) ? readJsonResult(draft, json) : [{ type: 'code', text, language }];
}

function readFence(draft: Draft, fence: Fence, isEncoded: boolean): void {
  const unescaped = fence.text.replaceAll('\\```', '```');
  const text = isEncoded && /^(diff|text|)$/.test(fence.language) ? decodeEntities(unescaped) : unescaped;
  const partsOf = fence.side === 'input' ? inputParts : outputParts;

  for (const part of partsOf(draft, { ...fence, text })) addPart(draft, fence.side, part);
}

/** Each provider has its own form of body, and all are made of the same few sections. */
export function readBody(draft: Draft, body: string, isEncoded: boolean): void {
  const { call } = draft;
  let side: Side = 'input';

  // A body with no fences opens with a line of JSON.
  const opening = /^\s*\{.*/.exec(body)?.[0];
  const rest = opening && addArguments(draft, opening) ? body.slice(opening.length) : body;

  for (const section of sectionsOf(rest, call.kind)) {
    const read = section.type === 'line' ? readerOfLine(draft, section.text, section.side) : undefined;

    if (section.type === 'line' && !read) {
      draft.loose.push(section.text);
      continue;
    }

    if (section.type !== 'fence' || section.side === 'output') flushArgument(draft);
    flushLoose(draft, side);
    side = section.side;

    if (section.type === 'fence') readFence(draft, section, isEncoded);
    else if (section.type === 'line') read?.();
    else if (section.side === 'input') draft.listsArguments = true;
    else if (section.name === 'Error') call.outcome = { status: 'failed' };
  }

  // A call that has not returned has only its description. Other text at the end is taken for a result.
  flushArgument(draft);
  flushLoose(draft, call.kind === 'task' ? side : 'output');
}
