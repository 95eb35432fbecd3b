import type { ToolCall, ToolPart } from '../../model/session.ts';
import { partText } from '../../model/walk.ts';
import type { Context } from '../context.ts';
import { h, joined, stack, type HtmlContent } from '../tree.ts';
import { pendingHtml } from '../views.ts';
import { renderToolLine } from './line.ts';
import { renderPart } from './parts.ts';

/** Whatever is known of the call that neither its line nor its input shows. A fold is never left empty. */
function renderAbout(call: ToolCall, shown: string[], isAlone: boolean): HtmlContent {
  const input = call.input.map(partText).join('\n');
  const isNew = (text: string) => !shown.includes(text) && !input.includes(text);
  const names = [...new Set([call.subject, call.path ?? ''])].filter(isNew);

  const notes = [
    (isAlone || !shown.includes(call.name)) && h('b', {}, call.name),
    call.description && isNew(call.description) && call.description,
    ...names.map((name) => h('code', {}, name)),
    call.outcome?.exitCode === 0 && 'exit 0',
    isAlone && 'no input or output to show',
  ];
  return notes.some(Boolean) && h('p', { className: 'about' }, joined(notes, ' · '));
}

/** A call's line, and what its fold holds before and after the work of its subagent. */
export function renderCall(call: ToolCall, context: Context) {
  const line = renderToolLine(call, context);
  const render = (part: ToolPart) => renderPart(part, call, context);

  // What a subagent hands back is usually its last reply over again.
  const last = call.subagent?.blocks.at(-1);
  const isRepeat = (part: ToolPart) => last?.type === 'text' && partText(part).trim() === last.text.trim();
  const input = call.input.map(render);
  const output = call.output.filter((part) => !isRepeat(part)).map(render);
  const about = renderAbout(call, [line.label, line.subject], !call.subagent && ![...input, ...output].some(Boolean));

  return {
    line,
    input: pendingHtml(stack(about, input)),
    output: pendingHtml(output.map((part) => part && ['\n', part])),
  };
}
