/** One conversation with a coding agent, whatever file it came from. Plain data: it survives JSON unchanged. */
export interface Session {
  /** A reader gives the agent's own id; the archive makes it safe as a folder name and in a URL. */
  id: string;
  /** The agent's own id, where `id` had to differ from it. */
  agentId?: string;
  /** The format that the session was first read from, such as `specstory`. */
  format: string;
  /** A reader gives the source's own title or `''`; the archive derives the rest after redaction. */
  title: string;
  /** A display name, such as `Claude Code`. */
  provider: string | null;
  /** As recorded, distinct, in order of first use. */
  models: string[];
  /** ISO 8601 in UTC, as are all times. */
  startedAt: string | null;
  endedAt: string | null;
  /** The source gave a wall-clock time with no zone. It is stored as if it were UTC, and shown unconverted. */
  zoneUnknown?: boolean;
  project: string | null;
  author: string | null;
  branch: string | null;
  /** The folder that the agent ran in. */
  cwd?: string;
  /** The source does not record `cwd`. It was worked out from the calls, and so perhaps from their output. */
  cwdInferred?: boolean;
  repositoryUrl?: string;
  pullRequestUrls?: string[];
  /** The command line of a one-shot session. */
  command?: string;
  /** What was piped into that command. The prompt shows it too. */
  stdin?: string;
  tags: Record<string, string>;
  /** Subagents included. */
  usage?: Usage;
  /** The same tokens as `usage`, a row for each model and day, where the source records that much. */
  usageByModel?: ModelUsage[];
  /** The ids of earlier sessions that this one resumes, forks or continues. */
  continues?: string[];
  /** The ids of later sessions that the source names as this one's continuation. */
  continuedBy?: string[];
  /** The team's note, set with `threadpress edit`. */
  note?: string;
  pinned?: boolean;
  /**
   * Anchors that no longer name anything, each with the anchor that now shows its content. The target is `t3` or
   * `t3-5`, or `<id>#t3` in another session. An anchor below a moved one keeps its last numbers.
   */
  movedAnchors?: Record<string, string>;
  turns: Turn[];
}

/** Tokens, each counted in exactly one field. */
export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface ModelUsage extends Usage {
  model: string | null;
  /** `YYYY-MM-DD` in UTC. */
  day: string | null;
  /** A subagent or an advisor used these tokens. */
  subagent?: boolean;
}

/** A prompt and all that follows until the next one. */
export interface Turn {
  /** From 1. It names the turn's anchor. */
  number: number;
  at?: string;
  /** Null where the agent, or a notice, speaks first. */
  prompt: Prompt | null;
  /** An injected message that opened the turn. It is drawn where the prompt would be, and has the turn's anchor. */
  notice?: Notice;
  /** The team took the turn out with `threadpress hide`. */
  hidden?: boolean;
  /** The turn's share of the session's `usageByModel`. */
  usage?: ModelUsage[];
  /** A block's position names its anchor, so a block that is left out keeps its place as `Omitted`. */
  blocks: Block[];
}

export interface Prompt {
  /** `text` is typed words, `command` is like `/review src`, and `shell` is a command that the person ran. */
  kind: 'text' | 'command' | 'shell';
  text: string;
  images?: Image[];
}

export type Block = Reply | Thinking | ToolCall | Subagent | Image | Notice | Omitted;

export interface Reply {
  type: 'text';
  /** Markdown. */
  text: string;
  model?: string;
}

export interface Thinking {
  type: 'thinking';
  /** Markdown. */
  text: string;
}

/**
 * `plan` is a to-do list. `question` and `approval` are addressed to the person, so they are part of the conversation.
 * A question has `question` parts as input, and the answers as output: `fields` named by their questions, or text.
 * An approval has the plan as `markdown` input, an outcome of `ok` or `refused`, and any feedback as output.
 */
export type ToolKind =
  'shell' | 'read' | 'edit' | 'write' | 'search' | 'web' | 'plan' | 'task' | 'question' | 'approval' | 'other';

export interface ToolCall {
  type: 'tool';
  /** As recorded, such as `Bash` or `mcp__github__get_issue`. */
  name: string;
  kind: ToolKind;
  /**
   * One whole line that says what the call was about: a path, a pattern, a command's first line. Readers never
   * shorten it, since half a secret would pass redaction.
   */
  subject: string;
  /** The agent's own words on why it made the call. */
  description?: string;
  /** The file that was read, edited or written. */
  path?: string;
  input: ToolPart[];
  output: ToolPart[];
  /** Set where `subject`, `path` or `input` shows something that only the call's result held. */
  requested?: ToolRequest;
  /** Only where the source says. */
  outcome?: Outcome;
  /** The work that this call delegated. */
  subagent?: Subagent;
}

/** A call as the agent made it, with nothing from its result. It is what remains when tool output is left out. */
export interface ToolRequest {
  subject: string;
  path?: string;
  /** Absent where it is the same as the call's. */
  input?: ToolPart[];
}

export interface Outcome {
  /** `refused` means that the person declined the call. */
  status: 'ok' | 'failed' | 'cancelled' | 'refused';
  exitCode?: number;
}

export type ToolPart =
  | { type: 'command'; text: string }
  /** A file's content, with no line numbers in the text. `firstLine` is set where the source numbered it. */
  | { type: 'code'; text: string; path?: string; language?: string; firstLine?: number }
  /** Lines that start with `+`, `-`, a space or `@@`. Hunk headers may be missing or carry no numbers. */
  | { type: 'diff'; text: string; path?: string; change?: 'created' | 'deleted'; movedFrom?: string }
  /** Preformatted text. The only place where terminal colour codes survive redaction. */
  | { type: 'plain'; text: string }
  | { type: 'markdown'; text: string }
  | { type: 'checklist'; items: ChecklistItem[] }
  | { type: 'fields'; fields: Field[] }
  | { type: 'question'; text: string; options: QuestionOption[] }
  | Image;

export interface QuestionOption {
  text: string;
  description?: string;
}

export interface ChecklistItem {
  text: string;
  status: 'pending' | 'active' | 'done' | 'cancelled';
}

export interface Field {
  name: string;
  value: string;
}

/** It stands as a block of its own only where no call can be found for it. */
export interface Subagent {
  type: 'subagent';
  name?: string;
  model?: string;
  /** Markdown. */
  prompt: string | null;
  blocks: Block[];
}

export interface Image {
  type: 'image';
  mediaType: string;
  /** Base64. Null where images are not published, or the source holds only a path. */
  data: string | null;
}

export interface Notice {
  type: 'notice';
  kind: 'context' | 'compaction' | 'interruption' | 'command-output' | 'rewind' | 'error' | 'status';
  /** Plain text, except that a compaction summary is Markdown. May be empty. */
  text: string;
}

/** Holds the place of a block that the options leave out. Nothing is drawn for it. */
export interface Omitted {
  type: 'omitted';
}

/** A session with nothing known but its id and format. */
export function emptySession(id: string, format: string): Session {
  return {
    id,
    format,
    title: '',
    provider: null,
    models: [],
    startedAt: null,
    endedAt: null,
    project: null,
    author: null,
    branch: null,
    tags: {},
    turns: [],
  };
}
