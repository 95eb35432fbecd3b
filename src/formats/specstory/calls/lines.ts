import type { Outcome, ToolKind } from '../../../model/session.ts';
import { arrayOf } from '../../native/values.ts';
import { addArgument, addPart, argumentName, type CallDraft } from './draft.ts';
import { noteExit } from './results.ts';
import type { CallSide } from './sections.ts';

/** The content of a code span. SpecStory does not always lengthen the backticks around one that holds backticks. */
export function unspan(span: string): string {
  return span.startsWith('`` ') && span.endsWith(' ``') ? span.slice(3, -3) : span.slice(1, -1);
}

const spanNames: Partial<Record<ToolKind, string>> = {
  shell: 'command',
  read: 'path',
  edit: 'path',
  write: 'path',
  search: 'pattern',
};

export function mainArgumentName({ call }: CallDraft, value: string): string {
  return spanNames[call.kind] ?? (/^https?:/.test(value) ? 'url' : 'query');
}

/** A lone code span holds a call's main argument. */
function addMainArgument(draft: CallDraft, span: string): void {
  addArgument(draft, mainArgumentName(draft, unspan(span)), unspan(span));
}

const boxes: Record<string, string> = { ' ': 'pending', x: 'completed', X: 'completed', '~': 'cancelled' };
const statuses = new Map<string, Outcome['status']>([
  ['completed', 'ok'],
  ['error', 'failed'],
  ['cancelled', 'cancelled'],
  ['rejected', 'refused'],
]);

interface LineForm {
  pattern: RegExp;
  /** Where the form is found. Without this, anywhere in a call's input. */
  when?: (draft: CallDraft) => boolean | undefined;
  isInOutputToo?: true;
  /** Left out for a line that says nothing that the rest does not. */
  read?: (draft: CallDraft, ...groups: string[]) => void;
}

function ofKind(...kinds: ToolKind[]): (draft: CallDraft) => boolean {
  return ({ call }) => kinds.includes(call.kind);
}

const inList = ({ listsArguments }: CallDraft) => listsArguments;

const lineForms: LineForm[] = [
  { pattern: /^(?:\*\*Agent task list:\*\*|Todo List:|## Todo List)$/, when: ofKind('plan') },
  { pattern: /^(?:undefined|\*\*Chunk \d+\*\*|Lines added: \w+, lines removed: \w+)$/, when: ofKind('edit', 'write') },
  {
    pattern: /^- \[(.{1,2}?)\] (?:(?:🔥|🌡️?|❄️?) )?(.*)$/s,
    when: ofKind('plan'),
    read({ args }, box, content) {
      const todos = arrayOf(args.get('todos'));
      todos.push({ content, status: boxes[box] ?? 'in_progress' });
      args.set('todos', todos);
    },
  },
  {
    pattern: /^\*\*(Add|Update|Modify|Delete): `(.*)`\*\*$/,
    read(draft, action, path) {
      draft.patchedFile = { type: 'diff', path, ...(action === 'Add' && { change: 'created' }) };
      draft.call.path ??= path;
      if (action === 'Delete') draft.call.input.push({ type: 'diff', path, change: 'deleted', text: '' });
    },
  },
  {
    pattern: /^(Status|User decision): \*\*(\w+)\*\*$/,
    isInOutputToo: true,
    read(draft, name, value) {
      const { call } = draft;

      // A plan that was shown is complete, whether or not it was approved.
      const status = call.kind === 'approval' && value === 'completed' ? undefined : statuses.get(value);
      if (status) call.outcome ??= { status };
      if (call.kind !== 'question') addPart(call.output, { type: 'fields', fields: [{ name, value }] });
    },
  },
  {
    pattern: /^Exit code: (-?\d{1,9})$/,
    when: ({ call, loose }) => call.kind === 'shell' && loose.length < 4 && !loose.join('').trim(),
    isInOutputToo: true,
    read: ({ call }, code) => noteExit(call, code),
  },
  { pattern: /^Read file .*, lines \d+-\d+$/, when: ofKind('read'), isInOutputToo: true },
  { pattern: /^- ([\w.-]+):$/, when: inList, read: (draft, name) => (draft.openArgument = name) },
  {
    pattern: /^- ([\w.-]+): (`.*`)$/s,
    when: inList,
    read: (draft, name, span) => addArgument(draft, name, unspan(span)),
  },
  { pattern: /^\* ([\w.-]+): (.*)$/s, when: inList, read: addArgument },
  {
    pattern: /^((?:[A-Z][\w ()]{0,30})|-\w): (`.*`)$/s,
    read: (draft, name, span) => addArgument(draft, argumentName(name), unspan(span)),
  },
  {
    pattern: /^(?:path `([^`]*)` ?)?(?:pattern `(.*)`)?$/s,
    when: ofKind('search'),
    read(draft, path, pattern) {
      if (pattern) addArgument(draft, 'pattern', pattern);
      if (path) addArgument(draft, 'path', path);
    },
  },
  { pattern: /^(`.*`)$/s, when: ofKind('shell', 'read', 'edit', 'write', 'search', 'web'), read: addMainArgument },
];

/** What to do with a line of a call's body, if it has a known form. */
export function readerOfLine(draft: CallDraft, line: string, side: CallSide): (() => void) | undefined {
  const text = line.trim();
  if (!text) return undefined;

  for (const { pattern, when, isInOutputToo, read } of lineForms) {
    const match = (side === 'input' || isInOutputToo) && (!when || when(draft)) && pattern.exec(text);
    if (match) return () => read?.(draft, ...match.slice(1));
  }

  return undefined;
}
