import type { ToolCall } from '../../model/session.ts';
import { isObject, type JsonObject, parseJson } from '../json-lines.ts';
import { textOf, textParts } from '../native/parts.ts';
import { firstLine, toolCall } from '../native/tool-call.ts';
import { arrayOf, firstString, objectOf, stringOf } from '../native/values.ts';
import { toolKindOf } from '../tool-kinds.ts';
import { type Diff, diffsOfChanges, diffsOfPatch } from './patches.ts';

/** A command as the person would type it: the script alone where it was run through a shell. */
export function commandText(command: unknown): string {
  if (!Array.isArray(command)) return stringOf(command);

  const words = command.map(stringOf);
  const isScript = words.length >= 3 && /(sh|cmd|powershell)(\.exe)?$/i.test(words[0] ?? '');
  if (isScript && /^(-l?c|\/c|-command)$/i.test(words.at(-2) ?? '')) return words.at(-1) ?? '';
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

function patchCall(diffs: Diff[]): ToolCall {
  const path = diffs[0]?.path ?? '';
  const subject = firstLine(path) + (diffs.length > 1 ? ` and ${diffs.length - 1} more` : '');
  return { ...toolCall('apply_patch', {}), subject, ...(path && { path }), input: diffs };
}

function shellCall(name: string, input: JsonObject): ToolCall {
  // How long to wait and how much to return say nothing about the work.
  const { cmd, command, justification, yield_time_ms, max_output_tokens, timeout_ms, type, ...rest } = input;
  const script = commandText(cmd ?? command);
  const call = toolCall(name, { ...(script && { command: script }), description: justification, ...rest }, 'shell');

  const [program, argument] = arrayOf(command);
  if (program === 'apply_patch') return patchOrText(stringOf(argument));

  // The script may do more than patch, so it is kept beside the diffs.
  const diffs = /^(cd [^\n&]*&& )?apply_patch\b/.test(script) ? diffsOfPatch(script) : [];
  if (diffs.length > 0) return { ...patchCall(diffs), name, input: [...diffs, ...call.input] };
  return name === 'write_stdin' && !call.subject ? { ...call, subject: 'Wait for more output' } : call;
}

function patchOrText(patch: string): ToolCall {
  const diffs = diffsOfPatch(patch);
  return diffs.length > 0 ? patchCall(diffs) : { ...patchCall([]), input: textParts('plain', patch) };
}

function namedCall(name: string, given: unknown): ToolCall {
  const input = typeof given === 'string' ? parseJson(given) : given;
  const kind = toolKindOf(name);
  if (name === 'apply_patch') return patchOrText(firstString(objectOf(input).input, objectOf(input).patch, given));

  if (!isObject(input)) {
    const text = textOf(given);
    const call = { ...toolCall(name, {}), subject: firstLine(text) };
    if (name === 'exec' && text) return { ...call, input: [{ type: 'code', language: 'javascript', text }] };
    return { ...call, input: textParts(kind === 'shell' ? 'command' : 'plain', text) };
  }

  if (kind === 'shell') return shellCall(name, input);
  const { message, ...rest } = input;
  return toolCall(name, kind === 'task' && message ? { prompt: message, ...rest } : input);
}

function functionCall({ name, namespace, arguments: given, input }: JsonObject): ToolCall {
  const server = stringOf(namespace).startsWith('mcp__') ? stringOf(namespace).replace(/(__)?$/, '__') : '';
  return namedCall(server + firstString(name, 'tool'), given ?? input);
}

function webCall({ action, query }: JsonObject): ToolCall {
  const { type, queries, ...rest } = objectOf(action);
  const main = firstString(rest.query, arrayOf(queries)[0], rest.url ? '' : query);
  return toolCall('web_search', { ...rest, query: main, queries: arrayOf(queries).filter((other) => other !== main) });
}

const mcpCall = ({ server, tool, arguments: given }: JsonObject) =>
  namedCall(`mcp__${stringOf(server)}__${stringOf(tool)}`, given);
const imageCall = ({ revised_prompt }: JsonObject) => toolCall('image_generation', { prompt: revised_prompt });
const agentCall = (name: string) => (data: JsonObject) => toolCall(name, { prompt: data.prompt });

type Describe = (data: JsonObject) => ToolCall;

/** The calls that the model made, by the type of their record. */
export const requests = new Map<string, Describe>([
  ['function_call', functionCall],
  ['custom_tool_call', functionCall],
  ['local_shell_call', ({ action }) => shellCall('local_shell', objectOf(action))],
  ['web_search_call', webCall],
  ['tool_search_call', (data) => namedCall('tool_search', data.arguments)],
  ['image_generation_call', imageCall],
]);

const reportTypes: [string, Describe][] = [
  ['exec_command_end CommandExecution', ({ command }) => shellCall('exec_command', { command })],
  ['patch_apply_end FileChange', ({ changes }) => patchCall(diffsOfChanges(changes))],
  ['mcp_tool_call_end McpToolCall', (data) => mcpCall(objectOf(data.invocation ?? data))],
  ['web_search_end WebSearch', webCall],
  [
    'Extension',
    (data) => (data.action ? webCall(data) : toolCall(firstString(data.kind, 'extension'), { query: data.query })),
  ],
  ['image_generation_end ImageGeneration', imageCall],
  ['view_image_tool_call ImageView', ({ path }) => toolCall('view_image', { path })],
  ['dynamic_tool_call_response DynamicToolCall', (data) => functionCall({ ...data, name: data.tool })],
  ['CollabAgentToolCall', (data) => agentCall(firstString(data.tool, 'agent'))(data)],
  ['collab_agent_spawn_end', agentCall('spawn_agent')],
  ['collab_agent_interaction_end', agentCall('send_input')],
  ['collab_waiting_end', agentCall('wait_agent')],
  ['collab_close_end', agentCall('close_agent')],
];

/** The calls that the interface showed as done, by the type of their legacy event or paginated item. */
export const reports = new Map(
  reportTypes.flatMap(([types, describe]) => types.split(' ').map((type) => [type, describe] as const)),
);
