import type { Block, Image, Notice, Prompt, ToolCall, Usage } from '../../model/session.ts';
import { trimBlankLines } from '../user-text.ts';

// A reader turns each agent's records into a `Thread`, and `conversationOf` makes a session of the threads.

export type ThreadEntry = Prompt | Block;

export interface TimedEntry {
  entry: ThreadEntry;
  at: string | null;
  /** The same in every copy of the entry, and in nothing else. Only for logs that repeat their history. */
  key?: string;
}

/** The tokens of one request to a model. */
export interface RequestUsage extends Usage {
  model: string | null;
  at: string | null;
  /** Another model used them on the agent's behalf, such as an advisor. */
  isDelegated?: boolean;
}

/** What one agent said and did, in the order of its log. */
export interface Thread {
  entries: TimedEntry[];
  models: Set<string>;
  requests: RequestUsage[];
}

export interface SubagentThread extends Thread {
  name: string;
  /** The call that started this subagent alone. */
  call: ToolCall | undefined;
  /** A call that runs any number of subagents, this one among them. */
  workflow?: ToolCall | undefined;
  /** It is not published, and only holds its place among the blocks. */
  isWithheld?: boolean;
}

export function emptyThread(): Thread {
  return { entries: [], models: new Set(), requests: [] };
}

export function isPrompt(entry: ThreadEntry): entry is Prompt {
  return !('type' in entry);
}

/** What tells an entry from others of its time, for its key. */
export function wordsOf(entry: ThreadEntry): string {
  if ('text' in entry) return `${isPrompt(entry) ? 'prompt' : entry.type} ${entry.text}`;
  return entry.type === 'tool' ? `${entry.name} ${entry.subject}` : entry.type;
}

export function notice(kind: Notice['kind'], text: string): Notice {
  return { type: 'notice', kind, text };
}

/** For a notice that says nothing without its text. */
export function notices(kind: Notice['kind'], text: string): Notice[] {
  return text.trim() ? [notice(kind, text.trimEnd())] : [];
}

/** What the person sent, unless it is empty. */
export function prompts(text: string, images: Image[] = []): Prompt[] {
  const typed = trimBlankLines(text);
  const kind = /^\/[a-z][\w:-]{0,80}(?:\s|$)/i.test(typed) ? 'command' : 'text';
  return typed || images.length > 0 ? [{ kind, text: typed, ...(images.length > 0 && { images }) }] : [];
}

/** A command that the person ran, and what it printed. */
export function shellPrompts(command: string, output: string): ThreadEntry[] {
  return command.trim() ? [{ kind: 'shell', text: command.trim() }, ...notices('command-output', output)] : [];
}

export function replies(text: string, model = ''): Block[] {
  return text.trim() ? [{ type: 'text', text: trimBlankLines(text), ...(model && { model }) }] : [];
}

export function thoughts(text: string): Block[] {
  return text.trim() ? [{ type: 'thinking', text: trimBlankLines(text) }] : [];
}

/** `model` wrote the entries, and counts as used only if there are any. */
export function addEntries(thread: Thread, entries: ThreadEntry[], at: string | null, model = ''): void {
  for (const entry of entries) thread.entries.push({ entry, at });
  if (model && entries.some((entry) => isPrompt(entry) || entry.type !== 'notice')) thread.models.add(model);
}

export function promptsOf({ entries }: Thread): Prompt[] {
  return entries.map(({ entry }) => entry).filter(isPrompt);
}

export function callsOf({ entries }: Thread): ToolCall[] {
  return entries.flatMap(({ entry }) => (!isPrompt(entry) && entry.type === 'tool' ? [entry] : []));
}
