import type { ToolCall, ToolPart } from '../../../model/session.ts';
import type { Side } from './sections.ts';

/** A call whose body is still being read. */
export interface Draft {
  call: ToolCall;
  /** The words that the summary or the body's first line has for the call. */
  caption?: string;
  /** Named arguments, however the provider spelled them. */
  args: Map<string, unknown>;
  /** Whether a label has announced a list of arguments. */
  listsArguments?: true;
  /** The argument whose value is the next fence. */
  openArgument?: string | undefined;
  /** The file that the next diff belongs to. */
  diffPath?: string;
  /** Lines of no known form, since the last that had one. */
  loose: string[];
}

/** The chunks of one file's diff, or the fields of one result, become one part. */
export function addPart({ call }: Draft, side: Side, part: ToolPart): void {
  const last = call[side].at(-1);

  if (part.type === 'diff' && last?.type === 'diff' && last.path === part.path) last.text += `\n${part.text}`;
  else if (part.type === 'fields' && last?.type === 'fields') for (const field of part.fields) last.fields.push(field);
  else call[side].push(part);
}

/** A name that comes twice keeps both values. */
export function addArgument({ args }: Draft, name: string, value: unknown): void {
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
