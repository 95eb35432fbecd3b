import type { Notice } from '../model/session.ts';
import { isObject, parseJson } from './json-lines.ts';

/**
 * What an element or a message under the person's name really holds. Beside the kinds of notice, `request` is all
 * that the person typed, `command` is a part of a slash command, `shell` is a command that the person ran, and
 * `private` is the agent's instructions or the state of the person's machine, which is never published.
 */
export type WrapperRole = Notice['kind'] | 'request' | 'command' | 'shell' | 'private';

export interface Wrapper {
  role: WrapperRole;
  /** The names of elements, with spaces between. */
  tags?: string;
  /** The opening words of a whole message. */
  opening?: RegExp;
  /**
   * Anchors are permanent, so a new row has no `place`: its message keeps the turn that it had as a prompt. The others
   * join the turn before them, or are passed over where Codex logs what its model was sent.
   */
  place?: 'joins-turn' | 'passed-over';
}

/** All that agents are known to put under the person's name, for every format. */
export const wrappers: Wrapper[] = [
  // Claude Code
  {
    role: 'context',
    tags: 'system-reminder ide_opened_file ide_selection ide_diagnostics local-command-caveat user-prompt-submit-hook',
    place: 'joins-turn',
  },
  {
    role: 'command',
    tags: 'command-name command-message command-args command-contents skill-format',
    place: 'joins-turn',
  },
  { role: 'command-output', tags: 'local-command-stdout bash-stdout bash-stderr', place: 'joins-turn' },
  { role: 'error', tags: 'local-command-stderr', place: 'joins-turn' },
  { role: 'status', tags: 'task-notification', place: 'joins-turn' },
  { role: 'shell', tags: 'bash-input', place: 'joins-turn' },
  { role: 'request', tags: 'user-memory-input', place: 'joins-turn' },
  { role: 'status', tags: 'teammate-message agent-message cross-session-message channel tick' },
  { role: 'status', opening: /^(?:Stop hook feedback:|(?:Continue from where you left off|Tool loaded)\.$)/ },
  {
    role: 'context',
    opening: /^(?:Base directory for this skill: |(?:\[Image(?:: | source: )[^\]\n]{1,1000}\]\s*){1,50}$)/,
  },

  // Codex
  {
    role: 'private',
    tags: `environment_context user_instructions permissions skill skills_instructions goal_context
      codex_internal_context recommended_plugins`,
    opening: /^# AGENTS\.md instructions/,
    place: 'passed-over',
  },
  { role: 'interruption', tags: 'turn_aborted', place: 'passed-over' },
  { role: 'status', tags: 'subagent_notification user_action', place: 'passed-over' },
  { role: 'command-output', tags: 'user_shell_command', place: 'passed-over' },
  { role: 'private', tags: 'in-app-browser-context collaboration_mode apps_instructions plugins_instructions' },
  { role: 'status', tags: 'heartbeat hook_prompt' },

  // Cursor, Copilot, Gemini and Antigravity
  { role: 'request', tags: 'user_query userRequest USER_REQUEST' },
  {
    role: 'private',
    tags: `user_info environment_info workspace_info reminderInstructions editorContext current_datetime system_reminder
      session_context ADDITIONAL_METADATA USER_SETTINGS_CHANGE`,
  },
  { role: 'status', tags: 'system_notification', opening: /^System: Please continue\.$/ },
  { role: 'compaction', tags: 'state_snapshot' },
  { role: 'command-output', opening: /^\[Terminal [\w-]{1,100} notification: / },
];

const byTag = new Map(
  wrappers.flatMap((wrapper) => wrapper.tags?.split(/\s+/).map((tag) => [tag, wrapper] as const) ?? []),
);

export function wrapperOfTag(tag: string): Wrapper | undefined {
  return byTag.get(tag);
}

export function wrapperOfMessage(text: string): Wrapper | undefined {
  return wrappers.find(({ opening }) => opening?.test(text));
}

/** Whether a text that Codex sent its model is no message at all. */
export function isPassedOver(text: string): boolean {
  const tag = /^\s*<\/?([\w-]+)[ >]/.exec(text)?.[1];
  const wrapper = tag ? wrapperOfTag(tag) : wrapperOfMessage(text.trimStart());
  return tag === 'image' || wrapper?.place === 'passed-over';
}

/** Fields that only a program has use for. */
const bookkeeping = /<(task-id|tool-use-id|output-file)>[^<]*<\/\1>\n?|<usage>[^]{0,500}?<\/usage>/g;

/** A wrapper's content as plain words. A field on one line becomes `name: value`, and other tags are dropped. */
export function wordsOfWrapper(body: string): string {
  const event = body.trimStart().startsWith('{') ? parseJson(body) : undefined;
  if (isObject(event))
    return Object.entries(event)
      .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
      .join(', ');

  const closed = new Set(Array.from(body.matchAll(/<\/([\w-]+)>/g), ([, tag]) => tag));

  return body
    .replace(bookkeeping, '')
    .replace(/<status>([^<]*)<\/status>\s?/, '$1: ')
    .replace(/<\/?(?:summary|result|note|event)>/g, '')
    .replace(/^[ \t]{0,40}<([\w-]+)>([^<\n]*)<\/\1>$/gm, '$1: $2')
    .replace(/<\/?([a-z]+[_-][\w-]+)(?: [^<>\n]*)?>\n?/gi, (markup, tag: string) => (closed.has(tag) ? '' : markup));
}
