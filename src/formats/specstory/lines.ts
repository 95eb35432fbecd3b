import type { ChecklistItem, ToolKind } from '../../model/session.ts';
import { addChecklistItem, addPart, type Draft } from './draft.ts';

/** The content of a code span. SpecStory does not always lengthen the marks around one that holds backticks. */
export function unspan(text: string): string {
  if (text.startsWith('`` ') && text.endsWith(' ``')) return text.slice(3, -3);
  return text.length > 1 && text.startsWith('`') && text.endsWith('`') ? text.slice(1, -1) : text;
}

/** What a lone code span holds. */
export const spanArgument: Partial<Record<ToolKind, string>> = {
  shell: 'command',
  read: 'path',
  edit: 'path',
  write: 'path',
  search: 'pattern',
  web: 'query',
};

const boxes: Record<string, ChecklistItem['status']> = { ' ': 'pending', x: 'done', X: 'done', '~': 'cancelled' };
const statuses = { completed: 'ok', error: 'failed', cancelled: 'cancelled', rejected: 'cancelled' } as const;

interface LineForm {
  pattern: RegExp;
  kinds?: ToolKind[];
  /** Whether it is found among the results too. */
  isAnywhere?: true;
  /** Left out for a line that says nothing that the rest does not. */
  read?: (draft: Draft, ...groups: string[]) => void;
}

const lineForms: LineForm[] = [
  { pattern: /^(?:\*\*Agent task list:\*\*|Todo List:|## Todo List)$/, kinds: ['plan'] },
  { pattern: /^(?:undefined|\*\*Chunk \d+\*\*|Lines added: \w+, lines removed: \w+)$/, kinds: ['edit', 'write'] },
  {
    pattern: /^- \[(.{1,2}?)\] (?:(?:🔥|🌡️?|❄️?) )?(.*)$/su,
    kinds: ['plan'],
    read: (draft, box, text) => addChecklistItem(draft, { text, status: boxes[box] ?? 'active' }),
  },
  {
    pattern: /^\*\*(Add|Update|Modify|Delete): `(.*)`\*\*$/,
    read(draft, action, path) {
      draft.diffPath = path;
      draft.call.path ??= path;
      if (action === 'Delete') addPart(draft, 'input', { type: 'fields', fields: [{ name: action, value: path }] });
    },
  },
  {
    pattern: /^(Status|User decision): \*\*(\w+)\*\*$/,
    isAnywhere: true,
    read(draft, name, value) {
      const status = Object.entries(statuses).find(([word]) => word === value)?.[1];
      if (status) draft.call.outcome ??= { status };
      addPart(draft, 'output', { type: 'fields', fields: [{ name, value }] });
    },
  },
  {
    pattern: /^- ([\w.-]+):$/,
    read(draft, name) {
      draft.openArgument = name;
      draft.args.push([name, '']);
    },
  },
  { pattern: /^- ([\w.-]+): (`.*`)$/s, read: ({ args }, name, value) => args.push([name, unspan(value)]) },
  { pattern: /^\* ([\w.-]+): (.*)$/s, read: ({ args }, name, value) => args.push([name, value]) },
  {
    pattern: /^(Path|Directory|Pattern|Query|URL|Command): (`.*`)$/s,
    read: ({ args }, name, value) => args.push([name.toLowerCase(), unspan(value)]),
  },
  {
    pattern: /^(?:path `([^`]*)` ?)?(?:pattern `(.*)`)?$/s,
    kinds: ['search'],
    read({ args }, path, pattern) {
      if (pattern) args.push(['pattern', pattern]);
      if (path) args.push(['path', path]);
    },
  },
  {
    pattern: /^(`.*`)$/s,
    kinds: ['shell', 'read', 'edit', 'write', 'search', 'web'],
    read: ({ args, call }, span) => args.push([spanArgument[call.kind] ?? 'input', unspan(span)]),
  },
];

/** What to do with a line of a call's body, if it has a known form. */
export function readerOfLine(line: string, kind: ToolKind, isInput: boolean): ((draft: Draft) => void) | undefined {
  const text = line.trim();
  if (!text) return undefined;

  for (const { pattern, kinds, isAnywhere, read } of lineForms) {
    const match = (isInput || isAnywhere) && (kinds?.includes(kind) ?? true) && pattern.exec(text);
    if (match) return (draft) => read?.(draft, ...match.slice(1));
  }

  return undefined;
}
