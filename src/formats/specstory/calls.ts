import type { ToolCall } from '../../model/session.ts';
import { toolKindOf } from '../tool-kinds.ts';
import { readBody } from './body.ts';
import type { Draft } from './draft.ts';
import { decodeEntities } from './entities.ts';
import { spanArgument, unspan } from './lines.ts';
import type { Preamble } from './preamble.ts';

/** `summary` is what the folded call said, after the tool's name. */
function readCall(name: string, summary: string, body: string, isEncoded = false): ToolCall {
  const call: ToolCall = { type: 'tool', name, kind: toolKindOf(name), subject: '', input: [], output: [] };
  const args: Draft['args'] = [];
  const [, path, command] = /^(?:(?:Read|Edit) file: (.*)|Run command: (.*))$/s.exec(summary) ?? [];
  const span = summary.startsWith('`') && summary.endsWith('`') ? unspan(summary) : undefined;
  const hasCommand = body.trimStart().startsWith('```bash');

  if (span !== undefined) {
    args.push([spanArgument[call.kind] ?? 'input', span]);
  } else if (path !== undefined) {
    if (path !== 'undefined') call.path = path;
  } else if (command !== undefined) {
    if (!hasCommand) args.push(['command', command]);
  } else if (summary) {
    call.description = summary.replace(/\*\*(\d+)\*\*/g, '$1');
  }

  return readBody(call, body, args, isEncoded);
}

function splitDetails(text: string): { summary: string; body: string } {
  const inner = text
    .trim()
    .replace(/^<details>/, '')
    .replace(/<\/details>$/, '');
  const opener = /^\s*<summary>/.exec(inner)?.[0];
  const end = opener ? inner.indexOf('</summary>') : -1;

  if (!opener || end === -1) return { summary: '', body: inner };
  return { summary: inner.slice(opener.length, end).trim(), body: inner.slice(end + '</summary>'.length) };
}

const toolLine = /^Tool use: \*\*([^*\n]{1,200})\*\* ?(?:• )?/;

/** `text` is all that stands between the tags, and `trailer` any result that was written after them. */
export function readTaggedCall(name: string, text: string, trailer: string): ToolCall {
  const { summary, body } = splitDetails(text);
  const isSplit = !text.startsWith('<details>');
  const isSummaryEncoded = !isSplit && summary.includes('** • ');
  const rest = summary.replace(toolLine, '').trim();

  return readCall(name, isSummaryEncoded ? decodeEntities(rest) : rest, body + trailer, isSplit);
}

/** The early extension named no tools, so these names are ours. */
const namesBySummary: [RegExp, string][] = [
  [/^Edit file: /, 'edit_file'],
  [/^Read file: /, 'read_file'],
  [/^Listed (?:current )?directory/, 'list_dir'],
  [/^Grep search/, 'grep_search'],
  [/^Searched codebase/, 'codebase_search'],
  [/^Searched web/, 'web_search'],
  [/^Searched files/, 'file_search'],
];

function nameOf(summary: string): string | undefined {
  return namesBySummary.find(([pattern]) => pattern.test(summary))?.[1];
}

function readUnnamedCall(text: string): ToolCall | undefined {
  // A fence with prose after it is an example.
  if (text.startsWith('```bash\n') && text.endsWith('\n```')) return readCall('run_terminal_cmd', '', text);
  if (text.startsWith('```diff\n') && text.endsWith('\n```')) return readCall('edit_file', '', text);
  if (/^Read file: .*$/.test(text)) return readCall('read_file', text, '');
  if (!text.startsWith('<details>')) return undefined;

  const { summary, body } = splitDetails(text);
  const name = nameOf(summary);
  if (name) return readCall(name, summary, body);

  const named = toolLine.exec(summary)?.[1];
  return named ? readCall(named, summary.replace(toolLine, ''), body) : undefined;
}

/** The call that a block with no tool tags stands for, if any. */
export function readUntaggedCall(text: string, writer: Preamble['writer']): ToolCall | undefined {
  if (text.startsWith('**Agent task list:**')) return readCall('TodoWrite', '', text);

  const [line, name] = toolLine.exec(text) ?? [];
  if (!line || !name) return writer === 'extension' ? readUnnamedCall(text) : undefined;

  const rest = text.slice(line.length);
  if (writer === 'cli') return readCall(name, '', rest);

  const { summary, body } = /^Read file: .*$/.test(rest.trim())
    ? { summary: rest.trim(), body: '' }
    : splitDetails(rest);
  return readCall(name, summary, body);
}
