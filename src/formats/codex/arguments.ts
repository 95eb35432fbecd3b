import type { ToolCall } from '../../model/session.ts';
import { isObject, type JsonObject, parseJson } from '../json-lines.ts';
import { diffsOfPatch } from '../native/diffs.ts';
import { textOf, textParts } from '../native/parts.ts';
import { firstLine, patchCall, toolCall } from '../native/tool-call.ts';
import { arrayOf, firstString, stringOf } from '../native/values.ts';
import { toolKindOf } from '../tool-kinds.ts';

/** A command as the person would type it: the script alone where it was run through a shell. */
export function commandText(command: unknown): string {
  if (!Array.isArray(command)) return stringOf(command);

  const words = command.map(stringOf);
  const isScript = words.length >= 3 && /(sh|cmd|powershell)(\.exe)?$/i.test(words[0] ?? '');
  if (isScript && /^(-l?c|\/c|-command)$/i.test(words.at(-2) ?? '')) return words.at(-1) ?? '';
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

export function shellCall(name: string, input: JsonObject): ToolCall {
  // How long to wait and how much to return say nothing about the work.
  const { cmd, command, justification, yield_time_ms, max_output_tokens, timeout_ms, type, ...rest } = input;
  const script = commandText(cmd ?? command);
  const call = toolCall(name, { ...(script && { command: script }), description: justification, ...rest }, 'shell');

  const [program, argument] = arrayOf(command);
  if (program === 'apply_patch') return patchOrText(stringOf(argument));

  // The script may do more than patch, so it is kept beside the diffs.
  const diffs = /^(cd [^\n&]*&& )?apply_patch\b/.test(script) ? diffsOfPatch(script) : [];
  if (diffs.length > 0) return { ...patchCall(name, diffs), input: [...diffs, ...call.input] };
  return name === 'write_stdin' && !call.subject ? { ...call, subject: 'Wait for more output' } : call;
}

function patchOrText(patch: string): ToolCall {
  const call = patchCall('apply_patch', diffsOfPatch(patch));
  return call.input.length > 0 ? call : { ...call, input: textParts('plain', patch) };
}

/** Messages between agents may be logged as Fernet tokens, which only the API can read. */
export function isEncrypted(value: unknown): boolean {
  return /^gAAAAA[\w-]{60,}={0,2}$/.test(stringOf(value));
}

/** A call of one of Codex's tools, from arguments that are an object, its JSON, or free text. */
export function namedCall(name: string, given: unknown): ToolCall {
  const input = typeof given === 'string' ? parseJson(given) : given;
  const kind = toolKindOf(name);
  if (name === 'apply_patch')
    return patchOrText(
      isObject(input) ? firstString(input.input, input.patch, ...Object.values(input).slice(0, 1)) : stringOf(given),
    );

  if (!isObject(input)) {
    const text = textOf(given);
    const parts = textParts(kind === 'shell' ? 'command' : 'plain', text);
    return { ...toolCall(name, {}), subject: firstLine(text), input: parts };
  }

  if (kind === 'shell') return shellCall(name, input);

  const { message, ...rest } = input;
  if (isEncrypted(message)) return toolCall(name, rest);
  return toolCall(name, kind === 'task' && message ? { prompt: message, ...rest } : input);
}
