import type { ToolKind } from './session.ts';

export interface Provider {
  /** Names the provider's template in the options, and its accent in style sheets. */
  key: string;
  name: string;
  /** The accent's hue, in degrees of OKLCH. */
  hue: number;
  /** The program and arguments that resume a session when followed by its id. */
  resume?: string[];
  /** What the provider's own interface calls a kind of tool, where that differs from ours. */
  vocabulary?: Partial<Record<ToolKind, string>>;
}

// Each row is found by its name or by a spelling that sources use, in any letter case.
export const providers: (Provider & { spelling: RegExp })[] = [
  {
    key: 'claude-code',
    name: 'Claude Code',
    spelling: /^claude([ -]code)?$/i,
    hue: 45,
    resume: ['claude', '--resume'],
    vocabulary: { shell: 'Bash', plan: 'Todos', task: 'Agent' },
  },
  {
    key: 'codex',
    name: 'Codex',
    spelling: /^codex([ -]cli)?$/i,
    hue: 165,
    resume: ['codex', 'resume'],
    vocabulary: { shell: 'Run', edit: 'Patch' },
  },
  {
    key: 'cursor-cli',
    name: 'Cursor CLI',
    spelling: /^cursor[ -](cli|agent)$/i,
    hue: 285,
    resume: ['cursor-agent', '--resume'],
    vocabulary: { shell: 'Terminal', plan: 'To-dos' },
  },
  {
    key: 'cursor',
    name: 'Cursor',
    spelling: /^cursor( ?ide)?$/i,
    hue: 285,
    vocabulary: { shell: 'Terminal', plan: 'To-dos' },
  },
  { key: 'cursor-cloud', name: 'Cursor Cloud Agent', spelling: /^cursor[ -]cloud([ -]agents?)?$/i, hue: 285 },
  {
    key: 'copilot-cli',
    name: 'Copilot CLI',
    spelling: /^(github )?copilot[ -]?cli$/i,
    hue: 320,
    resume: ['copilot', '--resume'],
  },
  {
    key: 'copilot',
    name: 'Copilot',
    spelling: /^vscode$|copilot/i,
    hue: 320,
    vocabulary: { shell: 'Terminal', web: 'Fetch' },
  },
  { key: 'gemini', name: 'Gemini CLI', spelling: /^gemini([ -]cli)?$/i, hue: 255, resume: ['gemini', '--resume'] },
  { key: 'antigravity', name: 'Antigravity CLI', spelling: /^antigravity([ -]cli)?$/i, hue: 220 },
  { key: 'droid', name: 'Factory Droid', spelling: /^(factory )?droid([ -]cli)?$/i, hue: 70 },
  { key: 'deepseek', name: 'DeepSeek TUI', spelling: /^deepseek([ -]tui)?$/i, hue: 270 },
  { key: 'opencode', name: 'OpenCode', spelling: /^open ?code$/i, hue: 130, resume: ['opencode', '--session'] },
  { key: 'pi', name: 'Pi', spelling: /^pi([ -]agent)?$/i, hue: 350, resume: ['pi', '--session'] },
  { key: 'qwen', name: 'Qwen Code', spelling: /^qwen([ -]code)?$/i, hue: 300, resume: ['qwen', '--resume'] },
  { key: 'grok', name: 'Grok Build', spelling: /^grok([ -]build)?$/i, hue: 100 },
  { key: 'muse', name: 'Muse Code', spelling: /^muse([ -]code)?$/i, hue: 200 },
];

/** The row for a provider's name as any source spells it. A name that we have never seen keeps its spelling. */
export function providerOf(name: string | null): Provider {
  const known = name === null ? undefined : providers.find(({ spelling }) => spelling.test(name));
  return known ?? { key: 'default', name: name ?? 'Agent', hue: 245 };
}

/** The programs whose own logs are read, as messages name them. */
export const loggingAgents = 'Claude Code, Codex, Copilot, Cursor, Gemini CLI, OpenCode, Pi or CSM';

export const providerKeys = [...providers.map(({ key }) => key), 'default'];

const toolLabels: Record<Exclude<ToolKind, 'other'>, string> = {
  shell: 'Shell',
  read: 'Read',
  edit: 'Edit',
  write: 'Write',
  search: 'Search',
  web: 'Web',
  plan: 'Plan',
  task: 'Task',
  question: 'Question',
  approval: 'Plan for approval',
};

/** What a call is called for a reader. A tool of no known kind goes by its own name. */
export function toolLabel(provider: Provider, { kind, name }: { kind: ToolKind; name: string }): string {
  if (kind === 'other') return name.replace(/^mcp_+/, '').replace('__', ' · ');
  return provider.vocabulary?.[kind] ?? toolLabels[kind];
}
