// What the components in components/ draw. A view is plain data, so it is made in a worker thread and cached as JSON.
// Every `Html` field is safe for `set:html`. Every other string is transcript text.
import { hastToHtml } from 'satteri';
import type { Outcome, Prompt, ToolKind } from '../model/session.ts';
import type { TimeStyle } from '../model/times.ts';
import type { IconName } from './icons.ts';
import { type HtmlContent, nodesOf } from './tree.ts';

/** Six times as fast as hast-util-to-html, but not for browsers. */
export function serialise(content: HtmlContent): string {
  const nodes = nodesOf(content);
  return nodes.length > 0 ? hastToHtml(nodes) : '';
}

/** A tree that becomes HTML in `finishTurns`, by which time its code has been highlighted. */
export type PendingHtml = () => string;

export function pendingHtml(content: HtmlContent): PendingHtml {
  return () => serialise(content);
}

function finish(view: object): void {
  for (const [key, value] of Object.entries(view)) {
    if (typeof value === 'function') Reflect.set(view, key, value());
    else if (value && typeof value === 'object') finish(value);
  }
}

/** Changes the views in place. */
export function finishTurns(turns: TurnView<PendingHtml>[]): TurnView[] {
  finish(turns);
  return turns as unknown as TurnView[];
}

export interface Linked {
  /** The anchor, such as `t3-5`. An embed has none, since one page may show several sessions. */
  id?: string | undefined;
  /** The permalink, which ends in the anchor. */
  href: string;
}

export interface TimeView {
  /** ISO 8601, in UTC. */
  at: string;
  format?: TimeStyle;
  zoneUnknown?: boolean | undefined;
}

export interface TurnView<Html = string> extends Linked {
  number: number;
  prompt: PromptView<Html> | null;
  /** The injected message that opened the turn, or a line saying that the turn is hidden. */
  notice?: Html | undefined;
  blocks: BlockView<Html>[];
}

export interface PromptView<Html = string> {
  kind: Prompt['kind'];
  time?: TimeView | undefined;
  body: Html;
}

export interface SubagentView<Html = string> {
  /** Its name and model, for display. Empty where it only groups other subagents. */
  label: string;
  model?: string | undefined;
  prompt: PromptView<Html> | null;
  blocks: BlockView<Html>[];
}

/** The one line of a tool call, which says what happened without being opened. */
export interface ToolLine<Html = string> {
  /** As recorded, such as `Bash`. */
  name: string;
  kind: ToolKind;
  label: string;
  subject: string;
  subjectKind: 'code' | 'path' | 'words';
  status?: Outcome['status'] | undefined;
  /** Such as the exit code, or the lines added and removed. */
  resultHtml: Html;
}

export type LinkedBlockView<Html = string> = Linked &
  (
    | { type: 'text'; model?: string | undefined; body: Html }
    | { type: 'thinking'; excerpt: string; body: Html }
    | { type: 'tool'; line: ToolLine<Html>; input: Html; subagent?: SubagentView<Html> | undefined; output: Html }
    | { type: 'subagent'; excerpt: string; subagent: SubagentView<Html> }
    /** `body` is the whole element. */
    | { type: 'image' | 'notice' | 'exchange'; body: Html }
  );

/** A run is a long stretch of steps, folded into one line. */
export type BlockView<Html = string> =
  LinkedBlockView<Html> | { type: 'run'; summary: Html; blocks: LinkedBlockView<Html>[] };

export interface Chip {
  text: string;
  icon?: IconName | undefined;
  href?: string | undefined;
  title?: string | undefined;
  /** A provider's key, for its accent. */
  provider?: string | undefined;
}

export interface HeaderView {
  title: string;
  time?: TimeView | undefined;
  /** Such as `18 min` and `3 prompts`. */
  facts: { text: string; title?: string }[];
  chips: Chip[];
  /** The team's note. */
  note?: string | undefined;
}
