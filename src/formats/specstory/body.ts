import type { ToolCall, ToolPart } from '../../model/session.ts';
import { isObject, parseJson } from '../json-lines.ts';
import { trimBlankLines } from '../user-text.ts';
import { applyArguments } from './arguments.ts';
import { addPart, type Draft } from './draft.ts';
import { decodeEntities } from './entities.ts';
import { readerOfLine } from './lines.ts';
import { readResult } from './results.ts';
import { sectionsOf, type Section, type Side } from './sections.ts';

type Fence = Extract<Section, { type: 'fence' }>;

/** Text of no known form is kept, as Markdown where it plainly is that, and otherwise with its line breaks. */
function flushLoose(draft: Draft, side: Side): void {
  const text = trimBlankLines(draft.loose.splice(0).join('\n'));
  if (!text) return;

  const { call } = draft;
  const isFirst = side === 'input' && call.input.length === 0 && call.description === undefined;

  if (isFirst && !text.includes('\n')) call.description = text.trim();
  else addPart(draft, side, { type: /^(?:Directory: )?\*\*|^\|.*\|\n\|-/.test(text) ? 'markdown' : 'plain', text });
}

function diffPart({ call, diffPath }: Draft, text: string): ToolPart {
  const path = diffPath ?? call.path;
  const place = path ? { path } : {};

  // Gemini labels the new text a diff.
  if (call.name === 'replace' && !text.startsWith('@@')) return { type: 'code', text, ...place };

  // Cursor puts a space after each line's mark.
  const isSpaced = !diffPath && /^(?:edit_file|search_replace)/.test(call.name) && !/^[-+ ][^ \n]/m.test(text);
  return { type: 'diff', text: isSpaced ? text.replace(/(?<=^|\n)([-+ ]) /g, '$1') : text, ...place };
}

function readFence(draft: Draft, { language, side, text: written }: Fence, isEncoded: boolean): void {
  const { call, args, openArgument } = draft;
  const isCommand = side === 'input' && call.kind === 'shell' && /^(bash|sh|shell)$/.test(language);
  const unescaped = written.replaceAll('\\```', '```');
  const text = isEncoded && !isCommand && language !== 'json' ? decodeEntities(unescaped) : unescaped;
  const json = language === 'json' && side === 'input' && call.kind !== 'write' ? parseJson(text) : undefined;

  if (openArgument) args.splice(-1, 1, [openArgument, text]);
  else if (isCommand) addPart(draft, side, { type: 'command', text });
  else if (isObject(json)) draft.args = args.concat(Object.entries(json));
  else if (language === 'diff' && call.kind !== 'shell') addPart(draft, side, diffPart(draft, text));
  else if (side === 'input' || !/^(text)?$/.test(language))
    addPart(draft, side, { type: 'code', text, ...(language && { language }) });
  else for (const part of readResult(call, text)) addPart(draft, side, part);

  draft.openArgument = undefined;
}

/** Fills in a call from its body. Each provider has its own form, and all are made of the same few sections. */
export function readBody(call: ToolCall, body: string, args: Draft['args'], isEncoded = false): ToolCall {
  const draft: Draft = { call, args, loose: [] };
  let side: Side = 'input';

  for (const section of sectionsOf(body, call.kind)) {
    if (section.type === 'line') {
      const read = readerOfLine(section.text, call.kind, section.side === 'input');
      if (read) flushLoose(draft, section.side);
      if (read) read(draft);
      else draft.loose.push(section.text);
    } else {
      flushLoose(draft, side);
      if (section.type === 'fence') readFence(draft, section, isEncoded);
      else if (section.name === 'Error') call.outcome = { status: 'failed' };
    }

    side = section.side;
  }

  flushLoose(draft, call.kind === 'task' ? side : 'output');
  applyArguments(call, draft.args);
  return call;
}
