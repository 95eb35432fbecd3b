import type { ToolCall } from '../model/session.ts';

/**
 * Improves a call with what only its result holds, and records how the agent made it. Readers change `subject`, `path`
 * and `input` in no other way once they look at a result, so that a site without tool output shows none of it.
 */
export function fillFromResult(call: ToolCall, found: Partial<Pick<ToolCall, 'subject' | 'path' | 'input'>>): void {
  const { subject, path, input } = call;

  call.requested ??= { subject, ...(path && { path }) };
  if (found.input) call.requested.input ??= input;
  Object.assign(call, found);
}
