import type { ToolCall } from '../../model/session.ts';
import type { JsonObject } from '../json-lines.ts';
import { type Diff, hunksOf, wholeDiff } from '../native/diffs.ts';
import { patchCall, toolCall } from '../native/tool-call.ts';
import { arrayOf, firstString, objectOf, stringOf } from '../native/values.ts';
import { fillFromResult } from '../provenance.ts';
import { isEncrypted, namedCall, shellCall } from './arguments.ts';

function functionCall({ name, namespace, arguments: given, input }: JsonObject): ToolCall {
  const server = stringOf(namespace).startsWith('mcp__') ? stringOf(namespace).replace(/(__)?$/, '__') : '';
  return namedCall(server + firstString(name, 'tool'), given ?? input);
}

function appliedDiff([path, value]: [string, unknown]): Diff {
  const { type, content, unified_diff, move_path } = objectOf(value);
  const text = hunksOf(stringOf(unified_diff)) || wholeDiff(type === 'delete' ? '-' : '+', stringOf(content));

  if (stringOf(move_path)) return { type: 'diff', path: stringOf(move_path), movedFrom: path, text };
  if (type !== 'add' && type !== 'delete') return { type: 'diff', path, text };
  return { type: 'diff', path, change: type === 'add' ? 'created' : 'deleted', text };
}

/** The patch as it was applied has lines that the model never wrote. Of its request, only the files are known. */
function appliedPatchCall({ changes }: JsonObject): ToolCall {
  const diffs = Object.entries(objectOf(changes)).map(appliedDiff);
  const call = patchCall(
    'apply_patch',
    diffs.map((diff) => ({ ...diff, text: '' })),
  );
  fillFromResult(call, { input: diffs });
  return call;
}

function webCall({ action, query }: JsonObject): ToolCall {
  const { type, queries, ...rest } = objectOf(action);
  const main = firstString(rest.query, arrayOf(queries)[0], rest.url ? '' : query);
  return toolCall('web_search', { ...rest, query: main, queries: arrayOf(queries).filter((other) => other !== main) });
}

const mcpCall = ({ server, tool, arguments: given }: JsonObject) =>
  namedCall(`mcp__${stringOf(server)}__${stringOf(tool)}`, given);
const imageCall = ({ revised_prompt }: JsonObject) => toolCall('image_generation', { prompt: revised_prompt });
const agentCall =
  (name: string) =>
  ({ prompt }: JsonObject) =>
    toolCall(name, isEncrypted(prompt) ? {} : { prompt });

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
  ['patch_apply_end FileChange', appliedPatchCall],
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
