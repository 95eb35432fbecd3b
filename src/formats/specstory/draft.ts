import type { ChecklistItem, ToolCall, ToolPart } from '../../model/session.ts';
import type { Side } from './sections.ts';

/** A call whose body is still being read. */
export interface Draft {
  call: ToolCall;
  /** Named arguments, however the provider spelled them. */
  args: [name: string, value: unknown][];
  /** The argument whose value is the next fence. */
  openArgument?: string | undefined;
  /** The file that the next diff belongs to. */
  diffPath?: string;
  /** Lines of no known form, since the last that had one. */
  loose: string[];
}

export function addPart({ call }: Draft, side: Side, part: ToolPart): void {
  const last = call[side].at(-1);

  if (part.type === 'diff' && last?.type === 'diff' && last.path === part.path) last.text += `\n${part.text}`;
  else call[side].push(part);
}

export function addChecklistItem(draft: Draft, item: ChecklistItem): void {
  const last = draft.call.input.at(-1);

  if (last?.type === 'checklist') last.items.push(item);
  else addPart(draft, 'input', { type: 'checklist', items: [item] });
}
