import type { ToolCall } from '../../../model/session.ts';
import { stringOf } from '../../native/values.ts';
import { toolKindOf } from '../../tool-kinds.ts';
import { finishCall } from './arguments.ts';
import { readBody } from './body.ts';
import { addArgument, decodeEntities, type CallDraft } from './draft.ts';
import { mainArgumentName, unspan } from './lines.ts';
import type { Preamble } from '../file/preamble.ts';

/** The summary's code span is the main argument, unless the body gives that too: then it repeats or describes it. */
function addSummaryArgument(draft: CallDraft, span: string): void {
  const [pattern = '', folder] = draft.call.kind === 'search' ? span.split(/(?<=`) in (?=`)/) : [span];
  const value = unspan(pattern);
  const name = mainArgumentName(draft, value);

  if (folder && !draft.args.has('path')) addArgument(draft, 'path', unspan(folder));
  if (draft.args.values().some((given) => given === value) || stringOf(draft.args.get(name)).includes(value)) return;

  if (draft.args.has(name) && draft.caption === undefined) draft.caption = value;
  else addArgument(draft, name, value);
}

/** `summary` is what the folded call said, after the tool's name. `split` tags hold escaped text. */
function readCall(name: string, summary: string, body: string, form: 'cli' | 'editor' | 'split' = 'editor'): ToolCall {
  const call: ToolCall = { type: 'tool', name, kind: toolKindOf(name), subject: '', input: [], output: [] };
  const draft: CallDraft = {
    call,
    args: new Map(),
    isFromEditor: form !== 'cli',
    fromResult: { input: [] },
    loose: [],
  };
  const [, span, path, command] = /^(?:(`.*`)|(?:Read|Edit) file: (.*)|Run command: (.*))$/s.exec(summary) ?? [];

  if (path && path !== 'undefined') call.path = path;
  else if (!span && !path && !command && summary) draft.caption = summary.replace(/^— |\*\*(\d+)\*\*/g, '$1');

  readBody(draft, body, { isEncoded: form === 'split', hasMainArgument: span !== undefined });
  if (span) addSummaryArgument(draft, span);
  if (command && !stringOf(draft.args.get('command')).includes(command)) addArgument(draft, 'command', command);
  return finishCall(draft);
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

  return readCall(
    name,
    isSummaryEncoded ? decodeEntities(rest) : rest,
    body + trailer,
    isSplit ? 'split' : isSummaryEncoded ? 'editor' : 'cli',
  );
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
  const fence = text.endsWith('\n```') && /^```(\w+)\s/.exec(text)?.[1];
  if (fence === 'bash') return readCall('run_terminal_cmd', '', text);
  if (fence === 'diff') return readCall('edit_file', '', text);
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
  if (writer === 'cli') return readCall(name, '', rest, 'cli');

  const { summary, body } = /^Read file: .*$/.test(rest.trim())
    ? { summary: rest.trim(), body: '' }
    : splitDetails(rest);
  return readCall(name, summary, body);
}

/** An imported call has lost its tags and its name, so these go by the form of its body. */
const namesByBody: [RegExp, string][] = [
  [/^ `[^\n]*`\n/, 'Read'],
  [/^ (?:path|pattern) `/, 'Grep'],
  [/^\*\*[^\n]*\*\*[^\n]*\n\nOptions:\n/, 'AskUserQuestion'],
  [/^(?:[^\n]*\n\n?)?(?:`[^`]|```bash\n)/, 'Bash'],
  [/^```text\n(?:The file |<tool_use_error>(?:String to replace|File has ))/, 'Edit'],
  [/^```\w*\n[^]*\n```text\n(?:File created|The file) /, 'Write'],
];

/** The call that an imported reply stands for. It is one if it ends in a result. */
export function readImportedCall(text: string): ToolCall | undefined {
  const hasResult = text.endsWith('```')
    ? /(?:^|\n)```text\n/.test(text)
    : /\n\nOptions:\n[^]*\n\*\*Answer:/.test(text.slice(0, 20_000));
  return hasResult
    ? readCall(namesByBody.find(([pattern]) => pattern.test(text))?.[1] ?? 'tool', '', text, 'cli')
    : undefined;
}
