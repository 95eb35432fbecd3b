import type { ToolCall, ToolPart } from '../../../model/session.ts';
import type { Diff } from '../../native/diffs.ts';

/** A call whose body is still being read. */
export interface CallDraft {
  call: ToolCall;
  /** The words that the summary or the body's first line has for the call. */
  caption?: string;
  /** Named arguments, however the provider spelled them. */
  args: Map<string, unknown>;
  /** Whether a label has announced a list of arguments. */
  listsArguments?: true;
  /** The argument whose value is the next fence. */
  openArgument?: string | undefined;
  /** The file of a patch that the next diff belongs to. */
  patchedFile?: Omit<Diff, 'text'>;
  /** The editor extension wrote the call, or the CLI did in the editor's form. */
  isFromEditor: boolean;
  /** What belongs with the input, though only the result holds it. */
  fromResult: { subject?: string; path?: string; input: ToolPart[] };
  /** Lines of no known form, since the last that had one. */
  loose: string[];
}

/** The chunks of one file's diff, or the fields of one result, become one part. */
export function addPart(parts: ToolPart[], part: ToolPart): void {
  const last = parts.at(-1);

  if (part.type === 'diff' && last?.type === 'diff' && last.path === part.path && last.change === part.change) {
    last.text += `${part.text.startsWith('@@') ? '' : '\n@@'}\n${part.text}`;
  } else if (part.type === 'fields' && last?.type === 'fields')
    for (const field of part.fields) last.fields.push(field);
  else parts.push(part);
}

/** A label such as `Path`, as the name of an argument. A flag such as `-C` keeps its case. */
export function argumentName(label: string): string {
  return label.startsWith('-') ? label : label.toLowerCase();
}

/** A name that comes twice keeps both values. */
export function addArgument({ args }: CallDraft, name: string, value: unknown): void {
  args.set(args.has(name) ? `${name} ${args.size + 1}` : name, value);
}

const named = new Map([
  ['lt', '<'],
  ['gt', '>'],
  ['amp', '&'],
  ['quot', '"'],
  ['apos', "'"],
]);

/** Undoes the Cursor writer's escaping, which touches ASCII punctuation only. */
export function decodeEntities(text: string): string {
  return text.replace(/&(?:([a-z]{2,4})|#0?(\d\d));/g, (entity, name?: string, code?: string) =>
    name ? (named.get(name) ?? entity) : String.fromCharCode(Number(code)),
  );
}
